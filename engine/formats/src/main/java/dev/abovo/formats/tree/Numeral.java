package dev.abovo.formats.tree;

/** A number or truth value of JSON, as it was spelt. */
public record Numeral(String text) {
    /** DML's truth values are 1 and 0. */
    String asNumber() {
        return text.equals("true") ? "1" : text.equals("false") ? "0" : text;
    }
}
