package dev.abovo.compiler;

import dev.abovo.components.Component;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One component as a plan declares it, with its parameters substituted and its type looked up.
 *
 * @param rules the text of all that decides what it does: its settings, and each file of DML once that is loaded
 */
record Declared(
        Position position,
        PlanScope scope,
        Component component,
        Map<String, Setting> settings,
        Map<String, String> rules) {

    static Declared read(String label, Setting.Entry entry, PlanScope scope) {
        Substitution substitution = new Substitution(scope.parameters(), scope.plan(), new LinkedHashMap<>());
        Setting type = entry.value().map(List.of()).get("type");
        if (type == null) throw entry.position().error("'type' is missing");
        Component component = Catalogue.named(substitution.apply(type));
        Map<String, Setting> settings = entry.value().map(PlanKeys.of(component));
        settings.replaceAll((key, value) -> component.takesVerbatim(key, value) ? value : substitution.apply(value));
        Map<String, String> spelt = new TreeMap<>();
        settings.forEach((key, value) -> spelt.put(key, spell(value)));
        spelt.remove("max-core");
        substitution.loaded().put("the component " + label, spelt.toString());
        Sources sources = scope.parameters().sources();
        settings.computeIfPresent("path", (_, path) -> sources.anchored(path));
        settings.computeIfPresent(
                "layout",
                (_, layout) -> layout.source() == null || layout.text().strip().matches("[-+]?\\d+")
                        ? layout
                        : sources.anchored(layout));
        return new Declared(entry.position(), scope, component, settings, substitution.loaded());
    }

    private static String spell(Setting setting) {
        if (setting.source() != null) return setting.text().length() + ":" + setting.text();
        StringJoiner text = new StringJoiner(",", "[", "]");
        if (setting.items() != null) {
            for (Setting item : setting.list()) text.add(spell(item));
        } else {
            setting.map(List.of()).forEach((key, value) -> text.add(key + "=" + spell(value)));
        }
        return text.toString();
    }

    @Nullable
    Setting givenPhase() {
        Setting given = settings.get("phase");
        return given == null || given.isEmpty() ? null : given;
    }

    /** The phase that it is in, unless it has no {@link #givenPhase} and needs a component in a later one. */
    int statedPhase() {
        Setting given = givenPhase();
        int first = scope.firstPhase();
        return given == null ? first : first + (int) given.number(0, PlanCompiler.MAX_PHASE - first);
    }

    /** The labels of the components that feed it. */
    List<String> producers() {
        return in().stream()
                .filter(port -> port.source() != null)
                .map(Declared::labelOf)
                .toList();
    }

    /** The ports that feed it. */
    List<Setting> in() {
        return ports(settings.get("in"));
    }

    static List<Setting> ports(@Nullable Setting in) {
        return in == null || in.isEmpty() ? List.of() : in.list();
    }

    void feedFrom(List<Setting> ports) {
        if (!ports.isEmpty()) settings.put("in", new Setting(position, null, ports, null));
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
