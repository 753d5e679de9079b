package dev.abovo.runner.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Publication;
import java.util.function.Function;

/** A file that is claimed at once, and later replaced atomically. */
public final class WholeFile implements AutoCloseable {
    private final Publication publication = new Publication(Disk.REAL);
    private final Grant grant = new Ledger(0).grant(0);
    private final Output output;

    public WholeFile(String path) {
        output = publication.open(path, grant, 0, Output.Mode.REPLACE);
    }

    /** An observer that writes such a file from the outcome alone. */
    public static Observer of(String path, Function<Outcome, String> content) {
        WholeFile file = new WholeFile(path);
        return new Observer() {
            @Override
            public void ended(Outcome outcome) {
                file.publish(content.apply(outcome));
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    public void publish(String text) {
        output.append(text.getBytes(UTF_8));
        publication.publish(true);
    }

    @Override
    public void close() {
        publication.close();
        grant.close();
    }
}
