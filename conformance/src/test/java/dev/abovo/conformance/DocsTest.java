package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.Catalogue;
import dev.abovo.compiler.Evaluation;
import dev.abovo.components.Component;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual true. */
class DocsTest {
    private static final Pattern EXAMPLE = Pattern.compile("^\\| `(.+?)` \\| `(.*?)` \\|", Pattern.MULTILINE);
    private static final Pattern TUTORIAL_STEP = Pattern.compile(
            "`(?<file>[\\w.]+)`:\\n\\n```\\w*\\n(?<text>.*?)```|```console\\n(?<transcript>.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?<file>[\\w./-]*)(#(?<heading>[\\w-]+))?\\)");

    private static String page(String name) throws IOException {
        return Files.readString(Sandbox.PROJECT.resolve("docs").resolve(name));
    }

    /** A block that follows a file's name is added to that file. A console block must be what its commands print. */
    @Test
    void theTutorialGoesAsItSays(@TempDir Path folder) throws IOException, InterruptedException {
        Sandbox sandbox = new Sandbox(folder);
        Launch.of(sandbox, "$ABOVO --version").exits(0);
        for (Matcher step = TUTORIAL_STEP.matcher(page("tutorial.md")); step.find(); ) {
            String file = step.group("file");
            if (file == null) replay(step.group("transcript"), sandbox);
            else Files.writeString(sandbox.path(file), step.group("text"), CREATE, APPEND);
        }
        assertThat(sandbox.get("report.html")).contains("<svg", "strangers");
    }

    /** Times may differ, and "…" stands for any part of a line. */
    private static void replay(String transcript, Sandbox sandbox) throws IOException, InterruptedException {
        String commands = transcript
                .lines()
                .filter(line -> line.startsWith("$ "))
                .map(line -> line.substring(2) + "\n")
                .collect(joining());
        Launch.of(sandbox, "PATH=${ABOVO%/*}:$PATH; exec 2>&1; set -v\n" + commands)
                .exits(0);
        String expected = Stream.of(transcript.replaceAll("(?m)^\\$ ", "").split("…|(?<=done in )[\\d.]+"))
                .map(Pattern::quote)
                .collect(joining(".+"));
        assertThat(sandbox.get("stdout")).matches(expected);
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(Sandbox.PROJECT.resolve("README.md")));
        pages.addAll(pagesUnder("docs"));
        pages.addAll(pagesUnder("plans/examples"));
        for (Path page : pages) {
            for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
                Path target = link.group("file").isEmpty() ? page : page.resolveSibling(link.group("file"));
                assertThat(target).as("a link in %s", page).exists();
                String heading = link.group("heading");
                if (heading != null)
                    assertThat(anchors(target))
                            .as("%s in %s", link.group(), page)
                            .contains(heading);
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    private static List<Path> pagesUnder(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(Sandbox.PROJECT.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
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
        for (Path page : pagesUnder("docs")) manual.append(Files.readString(page));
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
