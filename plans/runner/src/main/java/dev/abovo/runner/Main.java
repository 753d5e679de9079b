package dev.abovo.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The entry point of {@code abovo.jar}. */
public final class Main {
    /** Deeply nested DML is compiled recursively. */
    private static final long STACK_BYTES = 128 << 20;

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        Console console = new Console(stream(FileDescriptor.out), stream(FileDescriptor.err));
        FutureTask<Integer> command = new FutureTask<>(() -> new CommandLine(console).run(List.of(arguments)));
        Thread thread = Thread.ofPlatform().name("abovo").stackSize(STACK_BYTES).start(command);
        // This opens the jar, beside the command and before an upgrade can replace it. Cached classes never do.
        requireNonNull(Main.class.getResource("Main.class"));
        thread.join();
        // Returning is quicker, since exit first searches the JDK and the jar for a logger.
        if (command.get() != 0 || othersLinger()) System.exit(command.get());
    }

    /** Whether a thread, such as a database driver's, would keep the process alive. */
    private static boolean othersLinger() {
        ThreadGroup all = Thread.currentThread().getThreadGroup();
        while (all.getParent() != null) all = all.getParent();
        Thread[] threads = new Thread[all.activeCount() + 1];
        int count = all.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (!threads[i].isDaemon() && !threads[i].equals(Thread.currentThread())) return true;
        }
        return count == threads.length;
    }

    private static PrintStream stream(FileDescriptor descriptor) {
        return new PrintStream(new FileOutputStream(descriptor), false, UTF_8);
    }
}
