package dev.abovo.compiler;

import dev.abovo.components.Component;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One component as a plan declares it, with its parameters substituted and its type looked up. */
record Declared(Position position, Component component, Map<String, Setting> settings) {
    static Declared read(String label, Setting.Entry entry, Substitution substitution) {
        for (int at = 0; at < label.length(); at++) {
            char c = label.charAt(at);
            if (!Character.isLetterOrDigit(c) && "_- ".indexOf(c) < 0)
                throw entry.position().error("a label has only letters, digits, blanks, _ and -");
        }
        Setting body = substitution.apply(entry.value());
        Setting type = body.map(List.of()).get("type");
        if (type == null) throw entry.position().error("'type' is missing");
        Component component = Catalogue.named(type);
        List<String> keys = new ArrayList<>(List.of("type", "max-core"));
        if (component.declaration().inputs() != Component.Inputs.NONE) keys.add("in");
        keys.addAll(component.declaration().keys());
        return new Declared(entry.position(), component, body.map(keys));
    }

    /** The ports that feed it. */
    List<Setting> in() {
        Setting in = settings.get("in");
        return in == null || in.isEmpty() ? List.of() : in.list();
    }

    static String labelOf(Setting port) {
        int dot = port.text().indexOf('.');
        return dot < 0 ? port.text() : port.text().substring(0, dot);
    }

    static String portOf(Setting port) {
        int dot = port.text().indexOf('.');
        return dot < 0 ? "out" : port.text().substring(dot + 1);
    }
}
