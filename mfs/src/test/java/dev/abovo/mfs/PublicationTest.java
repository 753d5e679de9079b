package dev.abovo.mfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublicationTest {
    @TempDir
    Path folder;

    private final Grant grant = new Ledger(0).grant(1 << 20);

    @AfterEach
    void free() {
        grant.close();
    }

    private void write(Publication publication, Path path, String text, boolean survivesFailure) {
        publication
                .open(path.toString(), grant, grant.limit(), new Output.Mode(false, survivesFailure))
                .append(text.getBytes(UTF_8));
    }

    @Test
    void replacesAFileOnlyWhenPublishedAndKeepsItsModeAndLink() throws IOException {
        Path real = Files.writeString(folder.resolve("real.dat"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.dat"), Path.of("real.dat"));
        String text = "several buffers and a bit ".repeat(100_001);
        try (Publication publication = new Publication(Disk.REAL)) {
            write(publication, link, text, false);
            assertThat(real).hasContent("old");
            publication.publish(true);
        }
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent(text);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aFailureLeavesOnlyTheOutputsThatSurviveOne() {
        try (Publication publication = new Publication(Disk.REAL)) {
            write(publication, folder.resolve("result"), "part", false);
            write(publication, folder.resolve("rejects"), "bad", true);
            publication.publish(false);
        }
        assertThat(folder.toFile().list()).containsExactly("rejects");
    }

    @Test
    void sweepsWhatAKilledJobLeftButRefusesALiveOnesOutput() throws IOException {
        Path left = Files.writeString(folder.resolve(".out.abovo-new"), "from a killed job");
        try (Publication first = new Publication(Disk.REAL);
                Publication second = new Publication(Disk.REAL)) {
            write(first, folder.resolve("out"), "first", false);
            assertThat(left).isEmptyFile();
            assertThatThrownBy(() -> write(second, folder.resolve("out"), "second", true))
                    .isInstanceOf(Refusal.class);
            second.publish(false);
            first.publish(true);
        }
        assertThat(folder.resolve("out")).hasContent("first");
    }
}
