package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.Map;

/** Reads records from files, multifiles, pipes or standard input. */
public final class InputFile implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("input-file", Inputs.NONE, Node.Role.READS, FileInput.KEYS);
    }

    @Override
    public int statedDepth(Map<String, Setting> settings) {
        return Datasets.depthOf(settings.get("path"));
    }

    @Override
    public Blueprint plan(Definition definition) {
        return FileInput.plan(definition);
    }
}
