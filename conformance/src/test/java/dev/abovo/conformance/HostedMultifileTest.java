package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.memory.Disk;
import dev.abovo.mfs.HostPath;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.MultifileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be done without a cluster to a multifile system on hosts' own disks. */
class HostedMultifileTest {
    @Test
    void versionTwoStillOpens() {
        Multifile file = Multifile.named(Sandbox.PROJECT
                .resolve("conformance/fixtures/multifile-2/control/pairs.dat")
                .toString());
        assertThat(file.partitions().stream().map(HostPath::of))
                .containsExactly(
                        new HostPath("node1", "/data/mfs/@9f3a-1c@pairs.dat"),
                        new HostPath("node2", "/data/mfs/@9f3a-1c@pairs.dat"));
        assertThat(file.entry().sizes()).containsExactly(8, 4);
        assertThatThrownBy(file::verified).hasMessageContainingAll("own disks", "--on");
    }

    @Test
    void aParcelIsStoredOnlyInItsOwnFolder(@TempDir Path folder) throws IOException {
        Path disk = folder.resolve("disk");
        MultifileSystem.create(Disk.REAL, folder.resolve("m"), List.of(Path.of("a:" + disk), Path.of("b:" + disk)));
        Multifile file = Multifile.named(folder + "/m/x");
        String source = Files.writeString(folder.resolve("source"), "a,1\n").toString();
        assertThatThrownBy(() -> file.parcel(0, source, "1-1", "").store(Disk.REAL))
                .hasMessageContaining("mount its disk");
        Files.createDirectory(disk);
        file.parcel(0, source, "1-1", "").store(Disk.REAL);
        assertThat(disk.resolve("@1-1@x")).hasContent("a,1\n");
        assertThatThrownBy(() -> file.parcel(1, source, "1-2", "").store(Disk.REAL))
                .hasMessageContaining("another partition's");
    }
}
