package dev.abovo.conformance.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Fields of two flows that draw on the same domains, place for place. There may be none. */
record Match(List<Field> left, List<Field> right) {
    static Match random(Dice dice, Flow leftFlow, Flow rightFlow) {
        List<Field> left = new ArrayList<>();
        List<Field> right = new ArrayList<>();
        int most = dice.pick(1, 1, 1, 2, 3);
        for (Field a : dice.shuffled(leftFlow.fields())) {
            for (Field b : dice.shuffled(rightFlow.fields())) {
                boolean free = left.size() < most && !left.contains(a) && !right.contains(b);
                if (free && a.domain() != null && a.domain().equals(b.domain())) {
                    left.add(a);
                    right.add(b);
                }
            }
        }
        return new Match(left, right);
    }

    String on(String leftRecord, String rightRecord, boolean nullsMatch) {
        return IntStream.range(0, left.size())
                .mapToObj(i -> left.get(i).of(leftRecord).key()
                        + (nullsMatch ? " IS NOT DISTINCT FROM " : " = ")
                        + right.get(i).of(rightRecord).key())
                .collect(joining(" AND "));
    }
}
