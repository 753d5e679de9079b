package dev.abovo.runner;

import dev.abovo.memory.JobFailure;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Prints rows in columns. It holds a page of them at a time, and repeats the header whenever a column has to widen. */
final class TextTable {
    private static final int PAGE_ROWS = 1000;
    private static final int MAX_PADDED_WIDTH = 60;

    private final PrintStream out;
    private final List<String> header;
    private final Set<Integer> rightAligned;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private boolean widened = true;

    TextTable(PrintStream out, List<String> header, Set<Integer> rightAligned) {
        this.out = out;
        this.header = header;
        this.rightAligned = rightAligned;
        widths = header.stream().mapToInt(TextTable::width).toArray();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }

    void add(List<String> row) {
        for (int i = 0; i < widths.length; i++) {
            int width = Math.min(MAX_PADDED_WIDTH, width(row.get(i)));
            widened |= width > widths[i];
            widths[i] = Math.max(widths[i], width);
        }
        page.add(row);
        if (page.size() == PAGE_ROWS) flush();
    }

    void flush() {
        if (widened) page.addFirst(header);
        widened = false;
        StringBuilder text = new StringBuilder();
        for (List<String> row : page) {
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(Math.max(0, widths[i] - width(row.get(i))));
                boolean last = i == widths.length - 1;
                text.append(rightAligned.contains(i) ? padding + row.get(i) : last ? row.get(i) : row.get(i) + padding)
                        .append(last ? "\n" : "  ");
            }
        }
        page.clear();
        out.print(text);
        if (out.checkError()) throw new JobFailure("cannot write to standard output");
    }
}
