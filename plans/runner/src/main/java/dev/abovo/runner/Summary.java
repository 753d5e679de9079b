package dev.abovo.runner;

import dev.abovo.runner.observe.Outcome;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Skew;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.recovery.Journal;
import java.util.Map;

/** The closing lines of a run. */
final class Summary {
    private static final int BAD_SKEW_PERCENT = 40;
    private static final int MIN_SKEWED_RECORDS = 10_000;

    private Summary() {}

    static String of(Outcome outcome) {
        Job job = outcome.job();
        StringBuilder details = new StringBuilder();
        for (Wiring component : job.components()) {
            Meter meter = component.meter();

            if (meter.rejected() > 0)
                details.append("\n       ")
                        .append(component.node().label())
                        .append(": ")
                        .append(grouped(meter.rejected()))
                        .append(" rejected");
            if (meter.skipped() > 0)
                details.append("\n       ")
                        .append(component.node().label())
                        .append(": ")
                        .append(grouped(meter.skipped()))
                        .append(" empty or header lines skipped");
        }
        if (job.resumedAfter() != Journal.NO_STAGE)
            details.insert(
                    0,
                    "\n       resumed after the checkpoint of phase " + job.resumedAfter() / Node.STAGES_PER_PHASE
                            + "; the counts are of what ran since");
        long spilled = job.spillArea().spilledBytes();
        return "abovo: done in " + seconds(outcome.nanos()) + " s: "
                + grouped(outcome.read()) + " records read, " + grouped(outcome.written()) + " written, "
                + grouped(outcome.rejected()) + " rejected"
                + (spilled == 0 ? "" : ", " + grouped(Math.ceilDiv(spilled, 1 << 20)) + " MiB spilled") + details
                + worstSkew(job) + (spilled == 0 ? "" : MemoryAdvice.of(job));
    }

    /** Names the first flow with the most records in one partition, among those whose skew is bad. */
    private static String worstSkew(Job job) {
        String line = "";
        long worst = MIN_SKEWED_RECORDS - 1;
        for (Wiring component : job.components()) {
            for (Map.Entry<String, Port> port : component.ports().entrySet()) {
                long[] sizes = port.getValue().partitions();
                int largest = 0;
                for (int i = 1; i < sizes.length; i++) largest = sizes[i] > sizes[largest] ? i : largest;
                if (sizes[largest] <= worst || Skew.percent(sizes) < BAD_SKEW_PERCENT) continue;
                worst = sizes[largest];
                line = "\n       " + component.node().label() + "." + port.getKey() + ": skew " + Skew.percent(sizes)
                        + "%: partition " + largest + " of " + sizes.length + " has " + grouped(worst) + " of its "
                        + grouped(port.getValue().records()) + " records";
            }
        }
        return line;
    }

    /** To two places. BigDecimal is slow to initialise, and most jobs never need it. */
    static String seconds(long nanos) {
        long hundredths = nanos / 10_000_000;
        return hundredths / 100 + "." + Long.toString(100 + hundredths % 100).substring(1);
    }

    /** With commas between thousands. The JDK's formatters would take longer to load than a small job takes to run. */
    static String grouped(long number) {
        return number < 1000
                ? Long.toString(number)
                : grouped(number / 1000) + ","
                        + Long.toString(1000 + number % 1000).substring(1);
    }
}
