package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.Catalogue;
import dev.abovo.compiler.Evaluation;
import dev.abovo.components.Component;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.source.SourceText;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Keeps the reference pages true. */
class DocsTest {
    private static final Pattern EXAMPLE = Pattern.compile("^\\| `(.+?)` \\| `(.*?)` \\|", Pattern.MULTILINE);

    private static String page(String name) throws IOException {
        return Files.readString(Sandbox.PROJECT.resolve("docs").resolve(name));
    }

    @TestFactory
    Stream<DynamicTest> everyExampleGivesWhatThePageSays() throws IOException {
        return EXAMPLE.matcher(page("functions.md"))
                .results()
                .map(row -> DynamicTest.dynamicTest(row.group(1), () -> {
                    byte[] value =
                            Evaluation.of(SourceText.of("example", row.group(1).replace("\\|", "|")));
                    assertThat(value == null ? "NULL" : new String(value, UTF_8).replace(' ', '·'))
                            .as(row.group(1))
                            .isEqualTo(row.group(2));
                }));
    }

    @Test
    void everyFunctionAndKeyIsDescribed() throws IOException {
        StringBuilder manual = new StringBuilder();
        try (DirectoryStream<Path> pages = Files.newDirectoryStream(Sandbox.PROJECT.resolve("docs"), "*.md")) {
            for (Path page : pages) manual.append(Files.readString(page));
        }
        assertThat(manual).contains(DmlCompiler.functionNames());
        for (Component component : Catalogue.all()) {
            List<String> names = Stream.concat(
                            Stream.of(component.declaration().type()), component.declaration().keys().stream())
                    .map(name -> "`" + name)
                    .toList();
            assertThat(manual).contains(names);
        }
    }
}
