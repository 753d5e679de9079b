package example;

import dev.abovo.dml.compile.DmlFunction;
import dev.abovo.dml.type.Kind;
import java.util.List;

/** The DML function {@code luhn(digits)}: 1 if a card number's check digit is right, and else 0. */
public final class Luhn implements DmlFunction {
    @Override
    public String name() {
        return "luhn";
    }

    @Override
    public List<Kind> parameters() {
        return List.of(Kind.STRING);
    }

    @Override
    public Kind result() {
        return Kind.INTEGER;
    }

    @Override
    public Object apply(List<Object> arguments) {
        String digits = (String) arguments.getFirst();
        int total = 0;
        for (int place = 0; place < digits.length(); place++) {
            int digit = digits.charAt(digits.length() - 1 - place) - '0';
            if (digit < 0 || digit > 9) throw new IllegalArgumentException("a card number has only digits");
            total += place % 2 == 0 ? digit : 2 * digit % 10 + digit / 5;
        }
        return total % 10 == 0 ? 1L : 0L;
    }
}
