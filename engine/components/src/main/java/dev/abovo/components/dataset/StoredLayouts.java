package dev.abovo.components.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.mfs.Partitioning;
import dev.abovo.runtime.Layout;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.zip.CRC32C;

/** Turns a flow's layout into what a multifile remembers of it, and back. */
public final class StoredLayouts {
    private StoredLayouts() {}

    static Partitioning describe(Layout layout, RecordType format) {
        if (layout.dealing() == Layout.Dealing.UNKNOWN) return Partitioning.UNKNOWN;
        return new Partitioning(
                layout.dealing().name().toLowerCase(Locale.ROOT),
                Key.of(format, layout.dealtOn()).toString(),
                digest(format));
    }

    public static Layout restore(int depth, Partitioning partitioning, RecordType format) {
        if (depth == 1 || !partitioning.format().equals(digest(format)))
            return Layout.stored(depth, Layout.Dealing.UNKNOWN, List.of());
        Key key = Key.parse(Setting.of(SourceText.of("a multifile's key", partitioning.key())), format);
        return Layout.stored(
                depth, Layout.Dealing.valueOf(partitioning.method().toUpperCase(Locale.ROOT)), key.fields());
    }

    /** If a later version spells a format otherwise, it merely forgets how older multifiles were dealt. */
    private static String digest(RecordType format) {
        StringBuilder text = new StringBuilder(format.toString());
        for (Field field : format.fields())
            text.append(new TreeSet<>(field.type().traits()));
        CRC32C crc = new CRC32C();
        crc.update(text.toString().getBytes(UTF_8));
        return Long.toHexString((long) text.toString().hashCode() << 32 | crc.getValue());
    }
}
