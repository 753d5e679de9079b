package dev.abovo.dml.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** How the length of a field, or the number of a vector's items, is told. */
public sealed interface Size {
    record Fixed(int count) implements Size {
        @Override
        public String toString() {
            return Integer.toString(count);
        }
    }

    /** A number of this type comes first. */
    record Prefix(FieldType type) implements Size {
        @Override
        public String toString() {
            return type.toString();
        }
    }

    /** The size follows from earlier fields. */
    record Computed(Formula formula) implements Size {
        @Override
        public String toString() {
            return formula.toString();
        }
    }

    /** These bytes, one per char, stand where another item would start. */
    record Terminated(String delimiter) implements Size {
        @Override
        public String toString() {
            return "delimiter == " + Quoting.whole(delimiter.getBytes(ISO_8859_1));
        }
    }
}
