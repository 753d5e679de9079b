package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Why one record cannot be processed. It rejects the record; only the reject threshold ends the job. */
public final class RecordError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final @Nullable String field;
    private final @Nullable String value;
    private final boolean fatal;

    private RecordError(@Nullable String field, @Nullable String value, String cause, boolean fatal) {
        super(cause, null, false, false);
        this.field = field;
        this.value = value;
        this.fatal = fatal;
    }

    public RecordError(String cause) {
        this(null, null, cause, false);
    }

    public RecordError(String value, String cause) {
        this(null, value, cause, false);
    }

    /** An error that ends the job whatever the threshold. */
    public static RecordError fatal(String cause) {
        return new RecordError(null, null, cause, true);
    }

    public static RecordError invalid(FieldType type, long stored) {
        Charset charset = type.charset();
        boolean isText = !type.has(Trait.PACKED)
                && (charset == null || Recoding.of(charset).extendsAscii());
        String shown = isText
                ? Quoting.quote(stored)
                : "x'" + HexFormat.of().formatHex(Mem.read(Text.address(stored), Math.min(100, Text.length(stored))))
                        + "'";
        return new RecordError(shown, "not a valid " + type);
    }

    /** Names the field, unless one is named already. */
    public RecordError in(String name) {
        return field != null || name.isEmpty()
                ? this
                : new RecordError(name, value, String.valueOf(getMessage()), fatal);
    }

    public boolean isFatal() {
        return fatal;
    }

    public String describe() {
        String what = (field == null ? "" : "field " + field + (value == null ? "" : ", "))
                + (value == null ? "" : "value " + value);
        return what.isEmpty() ? String.valueOf(getMessage()) : what + ": " + getMessage();
    }
}
