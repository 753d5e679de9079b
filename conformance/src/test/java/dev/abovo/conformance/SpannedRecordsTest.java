package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocks random records as RECFM VBS does, between a header and a trailer, and reads them back. */
class SpannedRecordsTest {
    private static String word(int content, int segmentCode) {
        return "" + (char) ((content + 4) >> 8) + (char) ((content + 4) & 0xFF) + (char) segmentCode + '\0';
    }

    private static String blocked(List<String> records, int blockBytes) {
        StringBuilder file = new StringBuilder();
        StringBuilder block = new StringBuilder();
        for (String record : records) {
            for (int at = 0, end; at < record.length(); at = end) {
                if (block.length() + 4 >= blockBytes) {
                    file.append(word(block.length(), 0)).append(block);
                    block.setLength(0);
                }
                end = Math.min(record.length(), at + blockBytes - block.length() - 4);
                block.append(word(end - at, (at > 0 ? 2 : 0) + (end < record.length() ? 1 : 0)))
                        .append(record, at, end);
            }
        }
        return file.append(word(block.length(), 0)).append(block).toString();
    }

    @ParameterizedTest
    @CsvSource({"5, 20, 200", "60, 30, 400", "300, 5000, 60", "27994, 3000, 900"})
    void everyRecordComesOnceAndWhole(int blockBytes, int longest, int count, @TempDir Path folder) {
        Random random = new Random(blockBytes);
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < count; i++) texts.add(i + "abcdefg".repeat(longest).substring(0, random.nextInt(longest)));
        Sandbox sandbox = new Sandbox(folder);
        sandbox.put(
                "in", "HEAD" + blocked(texts.stream().map(text -> text + ";").toList(), blockBytes) + "T".repeat(2000));
        for (Sandbox.Way way : Sandbox.Way.ALL) {
            sandbox.run("""
                    src: {type: input-file, path: in, format: 'record string(";") t; end', framing: bdw, header-bytes: 4, trailer-bytes: 2000}
                    dst: {type: output-file, in: src, path: out.csv, header: false}
                    """, way);
            assertThat(sandbox.lines("out.csv")).isEqualTo(texts);
        }
    }
}
