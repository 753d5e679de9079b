package dev.abovo.components.closure;

import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PagedWords;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Shape;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Wiring;
import dev.abovo.sortmerge.SortedRows;

/**
 * A directed graph, and a breadth-first search from each of its nodes in turn. It holds the links and never their
 * closure, which can be far larger. Callers take turns.
 */
final class Links {
    private static final int FROM = 0;
    private static final int TO = 1;

    // A node's words are the places of its names as FROM and as TO, and then these.
    private static final int FIRST_LINK = 2;
    private static final int LAST_SEARCH = 3;
    private static final int NODE_WORDS = 4;

    private static final int MAX_PAIRS = 4096;

    private final PagedWords nodes;

    /** The numbers of the links that leave each node, one node after another. */
    private final PagedWords leaving;

    /** By a link's number, the node that it leads to. */
    private final PagedWords targets;

    private final PagedWords names;
    private final PagedWords queue;
    private final HeldText lastKey;
    private long nodeCount;
    private long linkCount;
    private long nameWords = 1;

    // The search: the node that it started from, its queue, and the links of the node at hand that are left.
    private long source = -1;
    private long head;
    private long tail;
    private long link;
    private long linksEnd;

    Links(Wiring wiring, long memory) {
        nodes = array(wiring, memory / 3);
        names = array(wiring, memory / 3);
        leaving = array(wiring, memory / 9);
        targets = array(wiring, memory / 9);
        queue = array(wiring, memory / 9);
        lastKey = new HeldText(wiring.grant(0));
    }

    private static PagedWords array(Wiring wiring, long memory) {
        PagedWords words = new PagedWords(wiring.grant(memory), wiring.job().spillArea());
        wiring.whenFinished(words::close);
        return words;
    }

    static long endNumber(long link, int side) {
        return 2 * link + side;
    }

    /** Takes the ends of links in the order of their keys, each with its {@link #endNumber} and its stored bytes. */
    void add(Scratch scratch, SortedRows ends) {
        long keys = ends.keys(scratch);
        long numbers = ends.ordinals(scratch);
        long spellings = ends.payloads(scratch);
        long before = lastKey.get(scratch);
        for (int row = 0; row < ends.count(); row++) {
            long key = Mem.word(keys, row);
            if (before == Word.NULL || !Text.equal(before, key)) nodeCount++;
            before = key;
            addEnd(nodeCount - 1, Mem.word(numbers, row), Mem.word(spellings, row));
        }
        lastKey.set(before);
    }

    private void addEnd(long node, long number, long name) {
        int side = (int) (number & 1);
        if (nodes.get(node * NODE_WORDS + side) == 0) {
            nodes.set(node * NODE_WORDS + side, nameWords);
            nameWords = names.setText(nameWords, name);
        }
        if (side == FROM) leaving.set(linkCount++, number >> 1);
        else targets.set(number >> 1, node);
        nodes.set((node + 1) * NODE_WORDS + FIRST_LINK, linkCount);
    }

    /** About so many bytes of the pairs that the searches find next; none once all are done. */
    Batch nextPairs(Scratch scratch, Shape shape, int bytes) {
        long sources = scratch.column(MAX_PAIRS);
        long reached = scratch.column(MAX_PAIRS);
        long named = -1;
        long sourceName = Word.NULL;
        int count = 0;
        for (long node, size = 0; count < MAX_PAIRS && size < bytes && (node = nextReached()) >= 0; count++) {
            if (named != source) sourceName = name(scratch, source, FROM);
            named = source;
            Mem.setWord(sources, count, sourceName);
            Mem.setWord(reached, count, name(scratch, node, TO));
            size += (long) Text.length(sourceName) + Text.length(Mem.word(reached, count));
        }
        return new ColumnBatch(shape, scratch, count, true)
                .withStored(FROM, sources)
                .withStored(TO, reached);
    }

    private long name(Scratch scratch, long node, int side) {
        return names.getText(scratch, nodes.get(node * NODE_WORDS + side));
    }

    private long nextReached() {
        while (link < linksEnd || moveOn()) {
            long node = targets.get(leaving.get(link++));
            if (nodes.get(node * NODE_WORDS + LAST_SEARCH) <= source) {
                nodes.set(node * NODE_WORDS + LAST_SEARCH, source + 1);
                queue.set(tail++, node);
                return node;
            }
        }
        return -1;
    }

    /** Goes to the next node that has links, in this search or the next; false if there is none. */
    private boolean moveOn() {
        while (link == linksEnd) {
            if (head == tail && source + 1 == nodeCount) return false;
            if (head == tail) head = tail = 0;
            long node = head == tail ? ++source : queue.get(head++);
            link = nodes.get(node * NODE_WORDS + FIRST_LINK);
            linksEnd = nodes.get((node + 1) * NODE_WORDS + FIRST_LINK);
        }
        return true;
    }
}
