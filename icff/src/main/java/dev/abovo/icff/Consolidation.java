package dev.abovo.icff;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Publication;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Rewrites a file with fewer generations, so that a search by its primary key finds what it did, in the same order.
 *
 * @param keep how many of the newest generations stay
 * @param dropBefore generations that were all written before this are left out
 * @param mergeSince generations begun before this stay apart, so that they can expire on their own
 */
public record Consolidation(int keep, Instant dropBefore, Instant mergeSince) {

    /** How many records it kept and dropped. */
    public record Outcome(long kept, long dropped) {}

    /**
     * Writes what replaces a file or multifile. That is claimed before it is read, so that no append can be lost in
     * between. The workshop's crew must be one thread.
     */
    public Outcome apply(
            String name,
            Publication publication,
            Grant buffers,
            Workshop shop,
            Function<IcffSchema, GenerationWriter.Indexer> indexers) {
        Multifile multifile = Multifile.named(name);
        Icff.open(name).close();
        List<Output> outputs = multifile == null
                ? List.of(publication.open(name, buffers, buffers.limit(), Output.Mode.REPLACE))
                : multifile.open(publication, buffers, multifile.entry().partitioning(), Output.Mode.REPLACE);
        try (Icff file = Icff.open(name)) {
            long kept = 0;
            for (int partition = 0; partition < file.depth(); partition++) {
                file.lengthForAppending(partition);
                for (List<Generation> group : groups(file.generations(partition)))
                    kept += group.stream().mapToLong(Generation::records).sum();
            }
            rewrite(
                    file,
                    outputs.stream()
                            .map(output -> new Appender(output::append, 0))
                            .toList(),
                    shop,
                    indexers.apply(file.schema()));
            return new Outcome(kept, file.records() - kept);
        }
    }

    private void rewrite(Icff file, List<Appender> targets, Workshop shop, GenerationWriter.Indexer indexer) {
        try (Grant grant = shop.ledger().grant(0)) {
            Searcher searcher = new Searcher(file, 0, new BlockCache(grant));
            Scratch scratch = new Scratch(grant);
            for (int partition = 0; partition < file.depth(); partition++) {
                for (List<Generation> group :
                        groups(file.generations(partition)).reversed()) {
                    long everything = Text.of(scratch, "");
                    try (GenerationWriter writer =
                            new GenerationWriter(file.schema(), List.of(targets.get(partition)), shop, indexer, true)) {
                        writer.writeSorted(searcher.cursor(scratch, group, everything, everything), vintageOf(group));
                    }
                    scratch.reset();
                }
            }
        }
    }

    private static Vintage vintageOf(List<Generation> group) {
        return group.isEmpty()
                ? Vintage.now()
                : new Vintage(
                        group.getLast().vintage().first(),
                        group.getFirst().vintage().last());
    }

    /** The parts of each new generation, the newest first. A file has one at least, if only for its schema. */
    private List<List<Generation>> groups(List<Generation> generations) {
        List<List<Generation>> groups = new ArrayList<>(List.of(new ArrayList<>()));
        boolean merging = true;
        for (Generation generation : generations.subList(0, Math.min(keep, generations.size()))) {
            if (generation.vintage().last().isBefore(dropBefore)) continue;
            merging &= !generation.vintage().first().isBefore(mergeSince);
            if (!merging && !groups.getLast().isEmpty()) groups.add(new ArrayList<>());
            groups.getLast().add(generation);
        }
        return groups;
    }
}
