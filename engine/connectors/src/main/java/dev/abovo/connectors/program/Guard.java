package dev.abovo.connectors.program;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * A small process that kills a program's whole session when its pipe from the job closes, as it does however the job dies.
 * A parent-death signal would miss grandchildren, and come as soon as the starting thread ended.
 *
 * <p>Its standard output is the program's input, which it holds open until the job says that all is sent. So no program
 * can take part of its input for the whole.
 */
final class Guard {
    /** All are stopped before any is killed, or one could see the end of another's output and act on it. */
    private static final String SCRIPT = """
            read -r leader || exit
            read -r _ && exec >&- && read -r _
            for signal in STOP KILL; do
              kill -s $signal -- -$leader $leader
              grep -hs ") . [0-9]* [0-9]* $leader " /proc/[0-9]*/stat | while read -r status; do
                set -- ${status##*) } && [ "$4" = $leader ] && kill -s $signal -- -$3
              done
            done""";

    private final Process process;

    /** The first process of a pipeline whose second is the program. */
    static ProcessBuilder builder() {
        return inOwnSession(List.of("/bin/sh", "-c", SCRIPT, "abovo-guard"))
                .redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** The session keeps track of descendants whose parents have ended. */
    static ProcessBuilder inOwnSession(List<String> command) {
        List<String> words = new ArrayList<>(List.of("setsid", "--"));
        words.addAll(command);
        return new ProcessBuilder(words);
    }

    Guard(Process process, Process program) {
        this.process = process;
        tell(Long.toString(program.pid()));
    }

    /** A second way into the pipe that the program reads. */
    FileChannel openInput() throws IOException {
        return FileChannel.open(Path.of("/proc/" + process.pid() + "/fd/1"), StandardOpenOption.WRITE);
    }

    /** To be called once. */
    void endInput() {
        tell("sent");
    }

    private void tell(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(US_ASCII));
            process.getOutputStream().flush();
        } catch (IOException _) {
            // It has struck, or was dismissed.
        }
    }

    /** Has it kill the session now. */
    void trigger() {
        try {
            process.getOutputStream().close();
        } catch (IOException _) {
            // It has struck, or was dismissed.
        }
    }

    void strike() {
        trigger();
        process.onExit().join();
    }

    void dismiss() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
