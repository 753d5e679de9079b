package dev.abovo.runner;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.HostPath;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.MultifileSystem;
import dev.abovo.mfs.Multifiles;
import dev.abovo.runtime.Skew;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The commands on multifile systems. */
final class MfsCommands {
    private static final int ANY = Integer.MAX_VALUE;

    private record Simple(Synopsis synopsis, int least, int most, BiConsumer<List<String>, PrintStream> action)
            implements Command {
        Simple(
                String name,
                String operands,
                String summary,
                int least,
                int most,
                BiConsumer<List<String>, PrintStream> action) {
            this(new Synopsis("mfs " + name, operands, summary), least, most, action);
        }

        @Override
        public void run(Arguments arguments, Console console) {
            action.accept(arguments.operands(least, most), console.out());
        }
    }

    private MfsCommands() {}

    static List<Command> all() {
        return List.of(
                new Simple(
                        "create",
                        "CONTROL DIR...",
                        "Makes a multifile system, with a partition in each DIR or HOST:/DIR.",
                        2,
                        ANY,
                        (words, _) -> create(words)),
                new Simple(
                        "ls",
                        "PATH...",
                        "Lists multifiles, with their size, skew and partitioning.",
                        1,
                        ANY,
                        MfsCommands::list),
                new Simple(
                        "expand",
                        "PATH",
                        "Prints the path of each partition.",
                        1,
                        1,
                        (words, out) -> multifile(words.getFirst()).partitions().forEach(out::println)),
                new Simple("cat", "FILE...", "Prints the bytes of each partition in turn.", 1, ANY, MfsCommands::print),
                new Simple(
                        "cp",
                        "FROM TO",
                        "Copies a multifile, also to another system of its depth.",
                        2,
                        2,
                        (words, _) -> copy(words, false)),
                new Simple(
                        "mv",
                        "FROM TO",
                        "Moves a multifile, also to another system of its depth.",
                        2,
                        2,
                        (words, _) -> copy(words, true)),
                new Simple(
                        "rm",
                        "PATH...",
                        "Removes multifiles, or an empty folder or system.",
                        1,
                        ANY,
                        (words, out) -> words.forEach(name -> remove(name, out))),
                new Simple(
                        "du",
                        "PATH",
                        "Prints the bytes that each partition holds, and their total.",
                        1,
                        1,
                        (words, out) -> usage(multifile(words.getFirst()), out)));
    }

    private static Multifile multifile(String name) {
        Multifile file = Multifile.named(name);
        if (file == null)
            throw new JobFailure(
                    name + " is not in a multifile system; name a file under a folder that 'abovo mfs create' made");
        return file;
    }

    private static void create(List<String> words) {
        MultifileSystem.create(
                Disk.REAL,
                Path.of(words.getFirst()),
                words.stream().skip(1).map(Path::of).toList());
    }

    /** The multifile itself, or all that are under a folder. */
    private static List<Multifile> within(Multifile place) {
        if (!Files.isDirectory(place.entryPath())) return List.of(place);
        try (Stream<Path> paths = Files.walk(place.entryPath())) {
            return paths.filter(path -> Files.isRegularFile(path)
                            && !path.getFileName().toString().startsWith("."))
                    .sorted()
                    .map(path -> new Multifile(
                            Path.of(place.name())
                                    .resolve(place.entryPath().relativize(path))
                                    .toString(),
                            place.system(),
                            path))
                    .toList();
        } catch (IOException e) {
            throw new JobFailure("list " + place.name(), e);
        }
    }

    /** Partitions on other hosts cannot be checked from here. */
    private static Multifile.Entry entryOf(Multifile file) {
        return file.system().isHosted() ? file.entry() : file.verified();
    }

    /** A damaged multifile is listed as such, and fails the command once the others are listed. */
    private static void list(List<String> names, PrintStream out) {
        List<Multifile> files =
                names.stream().flatMap(name -> within(multifile(name)).stream()).toList();
        TextTable table =
                new TextTable(out, List.of("name", "partitions", "bytes", "skew", "partitioning"), Set.of(1, 2, 3));
        StringJoiner faults = new StringJoiner("\n");
        for (Multifile file : files) {
            try {
                Multifile.Entry entry = entryOf(file);
                String how = entry.partitioning().method()
                        + (entry.partitioning().key().length() > 2
                                ? " " + entry.partitioning().key()
                                : "");
                table.add(List.of(
                        file.name(), "" + file.depth(), "" + entry.bytes(), Skew.percent(entry.sizes()) + "%", how));
            } catch (JobFailure fault) {
                if (file.exists()) table.add(List.of(file.name(), "" + file.depth(), "", "", "damaged"));
                faults.add(fault.getMessage());
            }
        }
        table.flush();
        if (faults.length() > 0) throw new JobFailure(faults.toString());
    }

    private static void print(List<String> names, PrintStream out) {
        List<Multifile> files = names.stream().map(MfsCommands::multifile).toList();
        files.forEach(Multifile::verified);
        for (Multifile file : files) {
            for (Path partition : file.partitions()) {
                try (FileChannel source = FileChannel.open(partition)) {
                    FileChannel target = new FileOutputStream(FileDescriptor.out).getChannel();
                    for (long done = 0; done < source.size(); )
                        done += source.transferTo(done, source.size() - done, target);
                } catch (IOException e) {
                    throw new JobFailure("print " + partition, e);
                }
            }
        }
    }

    private static void copy(List<String> words, boolean move) {
        Multifile from = multifile(words.get(0));
        Path to = Path.of(words.get(1));
        Multifiles.copy(
                Disk.REAL,
                from,
                multifile((Files.isDirectory(to) ? to.resolve(from.entryPath().getFileName()) : to).toString()),
                move);
    }

    private static void remove(String name, PrintStream out) {
        Multifile file = multifile(name);
        List<HostPath> left = file.partitions().stream()
                .map(HostPath::of)
                .filter(path -> !path.host().isEmpty())
                .toList();
        if (file.entryPath().equals(file.system().control())) {
            file.system().remove(Disk.REAL);
        } else {
            Multifiles.remove(Disk.REAL, file);
        }
        for (HostPath path : left) out.println("left for you to remove: " + path);
    }

    private static void usage(Multifile place, PrintStream out) {
        long[] sizes = new long[place.depth()];
        for (Multifile file : within(place)) {
            long[] own = entryOf(file).sizes();
            Arrays.setAll(sizes, i -> sizes[i] + own[i]);
        }
        List<Path> partitions = place.partitions();
        for (int i = 0; i < sizes.length; i++) out.println(sizes[i] + "\t" + partitions.get(i));
        out.println(LongStream.of(sizes).sum() + "\ttotal");
    }
}
