package dev.abovo.formats.xml;

import java.util.List;

/** Which elements are records: {@code /a/b} from the root, or {@code a/b} at any depth. A step may be {@code *}. */
public record RecordPath(boolean absolute, List<String> steps) {
    /** Throws {@link IllegalArgumentException} if it is not such a path. */
    public static RecordPath parse(String text) {
        String path = text.strip();
        boolean absolute = path.startsWith("/") && !path.startsWith("//");
        List<String> steps = List.of(path.replaceFirst("^//?", "").split("/", -1));
        if (!steps.stream().allMatch(step -> step.matches("\\*|[\\p{L}_][\\p{L}\\d_.-]*")))
            throw new IllegalArgumentException("expected the names of elements, without prefixes, as in /orders/order");
        return new RecordPath(absolute, steps);
    }

    boolean matches(List<String> open) {
        int above = open.size() - steps.size();
        if (above < 0 || (absolute && above > 0)) return false;
        for (int i = 0; i < steps.size(); i++) {
            if (!steps.get(i).equals("*") && !steps.get(i).equals(open.get(above + i))) return false;
        }
        return true;
    }

    @Override
    public String toString() {
        return (absolute ? "/" : "") + String.join("/", steps);
    }
}
