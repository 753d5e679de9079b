package dev.abovo.dml.value;

import java.util.regex.Pattern;

/** Rewrites classes such as {@code [:digit:]}, which Perl knows and Java would take for a list of letters. */
final class PosixClasses {
    private static final Pattern CLASS =
            Pattern.compile("\\[:(\\^?)(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit):]");

    private PosixClasses() {}

    static String translate(String pattern) {
        return CLASS.matcher(pattern).replaceAll(found -> {
            String name = found.group(2);
            String java = name.equals("xdigit") ? "XDigit" : Character.toUpperCase(name.charAt(0)) + name.substring(1);
            return (found.group(1).isEmpty() ? "\\\\p{" : "\\\\P{") + java + "}";
        });
    }
}
