package dev.abovo.dml.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Trait;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the words before a type say about it. A record passes them on to its fields. */
record Prefixes(Set<Trait> traits, @Nullable Charset charset) {
    static final Prefixes NONE = new Prefixes(Set.of(), null);

    private static final Set<String> WORDS =
            Set.of("signed", "unsigned", "big", "little", "utf8", "ascii", "ieee", "ibm", "packed", "charset");
    private static final Map<String, String> CHARSETS =
            Map.of("ebcdic", "IBM037", "unicode", "UTF-16", "shift_jis", "Shift_JIS", "euc_jis", "EUC-JP");

    static boolean isPrefix(Token token) {
        return token.sort() == Token.Sort.NAME && (WORDS.contains(token.text()) || charsetName(token.text()) != null);
    }

    private static @Nullable String charsetName(String word) {
        boolean iso = word.startsWith("iso_") && word.matches("iso_(8859_[1-9]|latin_[1-4])");
        return iso ? "ISO-8859-" + word.charAt(word.length() - 1) : CHARSETS.get(word);
    }

    /** These, as changed by the prefixes that come next. */
    Prefixes read(Tokens tokens) {
        Set<Trait> changed = EnumSet.noneOf(Trait.class);
        changed.addAll(traits);
        Charset set = charset;
        while (isPrefix(tokens.peek())) {
            Position position = tokens.position();
            String word = tokens.next().text();
            if (word.equals("big") || word.equals("little")) tokens.expect("endian");
            switch (word) {
                case "unsigned" -> changed.add(Trait.UNSIGNED);
                case "signed" -> changed.remove(Trait.UNSIGNED);
                case "big" -> changed.add(Trait.BIG_ENDIAN);
                case "little" -> changed.remove(Trait.BIG_ENDIAN);
                case "ibm" -> changed.add(Trait.IBM);
                case "ieee" -> changed.remove(Trait.IBM);
                case "packed" -> changed.add(Trait.PACKED);
                default -> {
                    set = word.equals("charset")
                            ? parenthesised(tokens)
                            : named(Objects.requireNonNullElse(charsetName(word), "UTF-8"), position);
                    changed.remove(Trait.CHARACTERS);
                    if (word.equals("utf8")) changed.add(Trait.CHARACTERS);
                }
            }
        }
        return new Prefixes(changed, set);
    }

    private static @Nullable Charset parenthesised(Tokens tokens) {
        tokens.expect("(");
        Position position = tokens.position();
        Charset charset = named(tokens.expect(Token.Sort.STRING, "the name of a character set, in quotes"), position);
        tokens.expect(")");
        return charset;
    }

    /** Null for UTF-8. */
    static @Nullable Charset named(String name, Position position) {
        Charset charset;
        try {
            charset = Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw position.error("unknown character set " + Quoting.quote(name.getBytes(ISO_8859_1))
                    + "; expected a name such as IBM1047 or windows-1252");
        }
        boolean utf16 = charset.equals(StandardCharsets.UTF_16);
        if (!utf16
                && (!charset.canEncode()
                        || !charset.newEncoder().canEncode(" 0")
                        || " 0".getBytes(charset).length != 2 * " ".getBytes(charset).length))
            throw position.error("the character set " + charset + " cannot be used for fields");
        return charset.equals(UTF_8) ? null : charset;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Those of some traits that are set. */
    Set<Trait> only(Trait... wanted) {
        Set<Trait> kept = EnumSet.copyOf(List.of(wanted));
        kept.retainAll(traits);
        return kept;
    }

    /** The character set of a field; plain UTF-16 takes the byte order in force, and has no mark. */
    @Nullable
    Charset fieldCharset() {
        if (!StandardCharsets.UTF_16.equals(charset)) return charset;
        return has(Trait.BIG_ENDIAN) ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    }
}
