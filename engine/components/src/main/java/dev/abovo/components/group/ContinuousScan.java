package dev.abovo.components.group;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.continuous.KeptStates;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.recovery.JobName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link Scan} of unsorted input whose groups go on from one compute point, or one job, to the next. */
public final class ContinuousScan implements Component {
    @Override
    public Declaration declaration() {
        List<String> keys = new ArrayList<>(new Scan().declaration().keys());
        keys.removeAll(List.of("sorted-input", "check-sort"));
        keys.addAll(List.of("state", "state-version"));
        return new Declaration("continuous-scan", Inputs.ONE, Node.Role.HOLDS, keys);
    }

    @Override
    public Blueprint plan(Definition definition) {
        GroupRules rules = GroupRules.plan(definition, "scan");
        Setting transform = definition.required("transform");
        if (rules.sorted())
            throw transform.position().error("a continuous-scan groups by its key, and cannot use key_change");
        Path folder = Path.of(definition.required("state").text());
        Setting version = definition.optional("state-version");
        StringBuilder layout =
                new StringBuilder(rules.key().isWithinPartition() ? definition.depth() + " partitions " : "");
        for (KeyField part : rules.key().fields())
            layout.append(definition
                            .input()
                            .format()
                            .field(part.field())
                            .type()
                            .kind()
                            .word())
                    .append(' ');
        KeptStates.Meaning meaning = new KeptStates.Meaning(
                layout + "" + rules.key() + " " + rules.fold().words(),
                version != null
                        ? version.text()
                        : JobName.digest(transform.dmlOrFile(".xfr").text()));
        return wiring -> new ResumedGroups(
                new GroupStages(wiring, rules),
                wiring.lasting(KeptStates.class, () -> new KeptStates(wiring, folder, meaning)));
    }
}
