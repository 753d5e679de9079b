package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import java.util.List;

/** The components of this package. */
public final class DatasetComponents {
    private DatasetComponents() {}

    public static List<Component> all() {
        return List.of(
                new InputFile(),
                new OutputFile(false),
                new OutputFile(true),
                new Compress(),
                new Uncompress(),
                new ReadXml(),
                new WriteXml());
    }
}
