package dev.abovo.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;

/** The entry point of {@code abovo.jar}. */
public final class Main {
    /** Deeply nested DML is compiled recursively. */
    private static final long STACK_BYTES = 128 << 20;

    private Main() {}

    public static void main(String[] arguments) {
        Console console = new Console(stream(FileDescriptor.out), stream(FileDescriptor.err));
        Thread.ofPlatform()
                .name("abovo")
                .stackSize(STACK_BYTES)
                .start(() -> Runtime.getRuntime().exit(new CommandLine(console).run(List.of(arguments))));
    }

    private static PrintStream stream(FileDescriptor descriptor) {
        return new PrintStream(new FileOutputStream(descriptor), false, UTF_8);
    }
}
