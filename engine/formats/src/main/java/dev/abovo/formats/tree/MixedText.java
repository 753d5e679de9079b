package dev.abovo.formats.tree;

/** The text of an XML element that also has child elements. It lacks theirs, so no field may take it. */
public record MixedText(String text) {
    @Override
    public String toString() {
        return text;
    }
}
