package dev.abovo.dml.compile;

import dev.abovo.dml.type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of DML that a user writes in Java, and lists in a jar for {@link java.util.ServiceLoader}.
 *
 * <p>A string is a {@link String}, a decimal a {@link java.math.BigDecimal}, an integer a {@link Long}, a real a {@link
 * Double}, a date a {@link java.time.LocalDate} and a datetime a {@link java.time.LocalDateTime}.
 */
public interface DmlFunction {
    String name();

    List<Kind> parameters();

    Kind result();

    /**
     * Gives the result, or null for NULL. It is called from many threads, for records in no fixed order, and never with
     * a NULL argument. An exception rejects the record.
     */
    @Nullable
    Object apply(List<Object> arguments);
}
