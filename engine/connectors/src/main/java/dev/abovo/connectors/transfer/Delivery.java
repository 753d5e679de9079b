package dev.abovo.connectors.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.connectors.Spool;
import dev.abovo.memory.Disk;
import dev.abovo.runtime.Participant;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * An upload under a temporary name, and its renaming when the phase commits.
 *
 * <p>The receiver may take a file away at once, so its absence proves nothing. A note in the work folder therefore says
 * that the renaming has begun: if a rerun finds the note but no temporary file, the file was delivered.
 */
final class Delivery implements Participant {
    private final Wiring wiring;
    private final Site site;
    private final Disk disk;
    private final String temporary;
    private final Path note;
    private boolean delivered;
    private boolean discardable;

    Delivery(Wiring wiring, Site site) {
        this.wiring = wiring;
        this.site = site;
        disk = wiring.job().options().disk();
        UUID id = UUID.nameUUIDFromBytes(
                (wiring.job().runId() + "\n" + wiring.node().label() + "\n" + site.url()).getBytes(UTF_8));
        temporary = site.path().substring(0, site.path().lastIndexOf('/') + 1) + ".abovo-" + id + ".part";
        note = wiring.job().options().workFolder().resolve("renaming-" + id);
    }

    void stage(Spool bytes) {
        wiring.job().atEnd(this::discard);

        site.persist(wiring, "upload", remote -> {
            delivered = Files.exists(note) && !remote.exists(temporary);
            if (delivered) return;
            forget();
            discardable = true;
            Upload.send(Channels.newInputStream(bytes.rewound()), remote, temporary, site.timeout());
        });
        wiring.job().join(this);
    }

    @Override
    public void commit() {
        if (delivered) return;
        site.persist(wiring, "publish", remote -> {
            if (Files.exists(note) && !remote.exists(temporary)) return;
            discardable = false;
            disk.open(note, StandardOpenOption.CREATE, StandardOpenOption.WRITE).close();
            disk.syncFolder(wiring.job().options().workFolder());
            try {
                replace(remote);
            } catch (Remote.Denied refused) {
                forget();
                discardable = true;
                throw refused;
            }
        });
    }

    /** Some servers will not rename onto a file. There the old one steps aside, and comes back if that does not help. */
    private void replace(Remote remote) throws IOException {
        try {
            remote.rename(temporary, site.path());
            return;
        } catch (Remote.Denied refused) {
            if (!remote.exists(site.path())) throw refused;
        }
        String old = temporary + ".old";
        remote.rename(site.path(), old);
        try {
            remote.rename(temporary, site.path());
        } catch (Remote.Denied refused) {
            remote.rename(old, site.path());
            throw refused;
        }
        try {
            remote.delete(old);
        } catch (Remote.Denied _) {
            // The file is delivered, and to fail now would have it delivered again.
        }
    }

    private void forget() throws IOException {
        if (!Files.exists(note)) return;
        disk.delete(note);
        disk.syncFolder(wiring.job().options().workFolder());
    }

    @Override
    public void committed() {
        try {
            forget();
        } catch (IOException _) {
            // The note is empty, and no later run has its name.
        }
    }

    private void discard() {
        try {
            if (discardable) site.once(remote -> remote.delete(temporary));
        } catch (IOException _) {
            // The job has failed already, and its rerun overwrites the temporary file.
        }
    }
}
