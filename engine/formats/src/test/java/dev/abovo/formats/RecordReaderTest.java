package dev.abovo.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordReaderTest {
    @TempDir
    Path folder;

    private List<String> firstFields(String format, Path file, boolean mapped, int chunkBytes) throws IOException {
        RecordCodec codec =
                new RecordCodec(Program.parse(SourceText.of("format", format)).format());
        List<String> fields = new ArrayList<>();
        try (Grant grant = new Ledger(0).grant(0);
                MappedFile mapping = new MappedFile(file);
                FileChannel channel = FileChannel.open(file);
                RecordReader reader = mapped
                        ? RecordReader.of("in", mapping, codec, grant)
                        : RecordReader.of("in", channel, codec, grant)) {
            Scratch scratch = new Scratch(grant);
            reader.begin(0);
            for (Chunk chunk; (chunk = reader.next(scratch, chunkBytes)) != null; scratch.reset()) {
                Batch batch = codec.parser().parse(scratch, chunk, 1).batch();
                for (int row = 0; row < batch.size(); row++) fields.add(Text.string(Mem.word(batch.stored(0), row)));
            }
        }
        return fields;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            record string(",") k; string("\\n") v; end              # %s,é\\n
            record string(",") k; string("\\n") v; end              # %s,x,y\\r\\n\\n
            record string("<>") k; utf8 string(2) v; end            # %s<>éé
            record string(4) k; string(2) v; string(1) newline; end # %sé\\r\\n
            record string(4) k; integer(2) v; end                   # %s\\n\\n
            """)
    void everyRecordComesOnceAtAnyChunkSize(String format, String layout) throws IOException {
        List<String> ids =
                IntStream.range(1000, 1600).mapToObj(Integer::toString).toList();
        Path file = Files.writeString(
                folder.resolve("in"),
                ids.stream()
                        .map(id -> layout.translateEscapes().replace("%s", id))
                        .collect(Collectors.joining()));
        for (int bytes : new int[] {1, 2, 3, 5, 8, 13, 64, 1000, 100_000}) {
            assertThat(firstFields(format, file, true, bytes)).isEqualTo(ids);
            assertThat(firstFields(format, file, false, bytes)).isEqualTo(ids);
        }
    }
}
