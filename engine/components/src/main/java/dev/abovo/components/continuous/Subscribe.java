package dev.abovo.components.continuous;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.dataset.FileInput;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Feeds a continuous job from a queue or a landing zone, a compute point at a time. */
final class Subscribe implements Component {
    enum Until {
        STOPPED,
        DRAINED,
        END_MARKER
    }

    private static final long DEFAULT_SETTLE_NANOS = 2_000_000_000;
    private static final List<String> COMMON_KEYS = List.of("format", "multiline", "every", "until");
    private static final List<String> QUEUE_KEYS = List.of("queue", "subscriber");

    private static List<String> zoneKeys() {
        List<String> keys = new ArrayList<>(List.of("landing-zone", "settle", "keep-files"));
        keys.addAll(FileInput.KEYS);
        keys.removeAll(List.of("path", "partitioned", "allow-missing"));
        keys.removeAll(COMMON_KEYS);
        return keys;
    }

    @Override
    public Declaration declaration() {
        List<String> keys = zoneKeys();
        keys.addAll(QUEUE_KEYS);
        keys.addAll(COMMON_KEYS);
        return new Declaration("subscribe", Inputs.NONE, Node.Role.READS, keys);
    }

    @Override
    public Blueprint plan(Definition definition) {
        boolean fromZone = definition.optional("landing-zone") != null;
        if (!fromZone && definition.optional("queue") == null)
            throw definition.position().error("give a 'queue' and a 'subscriber', or a 'landing-zone'");
        for (String key : fromZone ? QUEUE_KEYS : zoneKeys()) {
            if (definition.optional(key) != null)
                throw definition
                        .required(key)
                        .position()
                        .error("'" + key + "' does not go with a " + (fromZone ? "landing zone" : "queue"));
        }
        Cadence cadence = Cadence.of(definition.optional("every"));
        return fromZone ? ofZone(definition, cadence) : ofQueue(definition, cadence);
    }

    private static Blueprint ofQueue(Definition definition, Cadence cadence) {
        definition.port("out", Flow.of(definition.format()));
        String queue = definition.required("queue").text();
        String subscriber = DurableQueue.subscriberName(definition.required("subscriber"));
        Until until = Until.valueOf(definition
                .choice("until", "stopped", "drained", "end-marker")
                .toUpperCase(Locale.ROOT)
                .replace('-', '_'));
        return wiring -> wiring.lasting(QueueFeed.class, () -> new QueueFeed(wiring, queue, subscriber, cadence, until))
                .operator();
    }

    private static Blueprint ofZone(Definition definition, Cadence cadence) {
        if (cadence.records() > 0)
            throw definition
                    .required("every")
                    .position()
                    .error(
                            "a file is committed whole, so give file or a time; to count records, publish them to a queue first");
        boolean untilDrained = definition.choice("until", "stopped", "drained").equals("drained");
        Setting given = definition.required("landing-zone");
        LandingZone.Place place = LandingZone.Place.of(given.text());
        Setting settle = definition.optional("settle");
        LandingZone.Settings settings = new LandingZone.Settings(
                place,
                settle == null ? DEFAULT_SETTLE_NANOS : Cadence.nanos(settle),
                definition.flag("keep-files", true));
        definition.required("format");
        definition.imply(
                "path",
                place.folder()
                        .resolve(LandingZone.IN_PROGRESS)
                        .resolve(place.glob())
                        .toString(),
                given.position());
        definition.imply("allow-missing", "true", given.position());
        Blueprint reader = FileInput.plan(definition);
        return wiring -> wiring.lasting(
                        LandingZone.class, () -> new LandingZone(wiring, settings, cadence, untilDrained))
                .operator(reader.build(wiring));
    }
}
