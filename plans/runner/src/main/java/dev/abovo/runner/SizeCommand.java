package dev.abovo.runner;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.abovo.compiler.Sizing;
import dev.abovo.components.Setting;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.MemoryShares;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.sizing.Forecast;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.commons.cli.Options;

final class SizeCommand implements Command {
    private static final int BAR = 30;

    @Override
    public Synopsis synopsis() {
        return new Synopsis("size", "PLAN", "Predicts memory, spill and time against max-core, and writes no output.");
    }

    @Override
    public Options options() {
        return PlanArguments.options()
                .addOption(Arguments.option(
                        "tracking", "FILE.json", "goes by an earlier run, in place of a sample of the inputs"))
                .addOption(Arguments.option("growth", "FACTOR", "for so many times as many records, such as 1.3"))
                .addOption(Arguments.flag("json", "prints JSON"));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        JobOptions options = PlanArguments.jobOptions(arguments);
        double growth = arguments.value("growth", SizeCommand::factor, () -> 1.0);
        Graph graph = PlanArguments.graph(arguments);
        List<String> tracking = arguments.values("tracking");
        Forecast forecast = (tracking.isEmpty()
                        ? Sizing.sample(graph, options)
                        : MemoryAdvice.read(Path.of(tracking.getLast()), graph, options))
                .times(growth);
        if (arguments.has("json")) {
            JsonOutput.print(console.out(), json -> write(json, forecast));
        } else {
            print(console.out(), forecast);
        }
    }

    private static double factor(Setting setting) {
        if (!setting.text().matches("\\d{1,6}(\\.\\d+)?") || Double.parseDouble(setting.text()) == 0)
            throw setting.position().error("expected a factor such as 1.3, but found '" + setting.text() + "'");
        return Double.parseDouble(setting.text());
    }

    /** From the least max-core up to the one that avoids spilling. */
    private static long[] steps(Forecast forecast) {
        long enough = forecast.noSpillBytes();
        return LongStream.of(1, 2, 4, 8, 12, 16, 20, 24, 28, 32)
                .map(part -> Math.max(JobOptions.MIN_MAX_CORE, enough / 32 * part >> 20 << 20))
                .distinct()
                .toArray();
    }

    private static String mebibytes(long bytes) {
        return Summary.grouped(Math.ceilDiv(bytes, 1 << 20));
    }

    private static BigDecimal rounded(double seconds) {
        return BigDecimal.valueOf(seconds).setScale(1, RoundingMode.HALF_UP);
    }

    private static void print(PrintStream out, Forecast forecast) {
        long maxCore = forecast.options().maxCore();
        out.println("No spill with --max-core " + (forecast.noSpillBytes() >> 20) + "m.\n\nAt " + mebibytes(maxCore)
                + " MiB, on " + forecast.options().workers() + " threads:\n");
        TextTable table = new TextTable(
                out, List.of("", "records", "needs, MiB", "has, MiB", "spill, MiB", "seconds"), Set.of(1, 2, 3, 4, 5));
        MemoryShares shares = forecast.sharesAt(maxCore);
        forecast.phases().forEach((phase, loads) -> {
            table.add(List.of(
                    "phase " + phase,
                    "",
                    mebibytes(forecast.noSpillBytes(loads)),
                    mebibytes(maxCore),
                    mebibytes(forecast.spillBytes(loads, maxCore)),
                    "" + rounded(forecast.seconds(loads, maxCore))));
            for (Forecast.Load load : loads) {
                boolean holds = load.node().role() == Node.Role.HOLDS;
                table.add(List.of(
                        "  " + load.node().label() + (Forecast.isCapped(load) ? " (held by its own max-core)" : ""),
                        Summary.grouped(load.records()),
                        holds ? mebibytes(load.curve().need()) : "",
                        holds ? mebibytes(shares.of(load.node())) : "",
                        holds ? mebibytes(forecast.spillBytes(List.of(load), maxCore)) : "",
                        "" + rounded(forecast.seconds(List.of(load), maxCore))));
            }
        });
        table.flush();
        out.println();
        TextTable curve = new TextTable(out, List.of("max-core, MiB", "seconds", "spill, MiB", ""), Set.of(0, 1, 2));
        long most = Math.max(1, forecast.spillBytes(forecast.loads(), JobOptions.MIN_MAX_CORE));
        for (long step : steps(forecast)) {
            long spill = forecast.spillBytes(forecast.loads(), step);
            curve.add(List.of(mebibytes(step), "" + rounded(forecast.seconds(step)), mebibytes(spill), "#".repeat((int)
                            Math.ceil((double) BAR * spill / most))));
        }
        curve.flush();
    }

    private static void write(JsonGenerator json, Forecast forecast) throws IOException {
        long maxCore = forecast.options().maxCore();
        json.writeStartObject();
        json.writeNumberField("no_spill_bytes", forecast.noSpillBytes());
        writePoint(json, forecast, maxCore);
        json.writeArrayFieldStart("phases");
        for (Map.Entry<Integer, List<Forecast.Load>> phase : forecast.phases().entrySet()) {
            json.writeStartObject();
            json.writeNumberField("phase", phase.getKey());
            writePart(json, forecast, phase.getValue(), forecast.noSpillBytes(phase.getValue()));
            json.writeObjectFieldStart("components");
            for (Forecast.Load load : phase.getValue()) {
                json.writeObjectFieldStart(load.node().label());
                json.writeNumberField("records", load.records());
                writePart(json, forecast, List.of(load), load.curve().need());
                json.writeEndObject();
            }
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("curve");
        for (long step : steps(forecast)) {
            json.writeStartObject();
            writePoint(json, forecast, step);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writePoint(JsonGenerator json, Forecast forecast, long maxCore) throws IOException {
        json.writeNumberField("max_core_bytes", maxCore);
        json.writeNumberField("spill_bytes", forecast.spillBytes(forecast.loads(), maxCore));
        json.writeNumberField("seconds", rounded(forecast.seconds(maxCore)));
    }

    private static void writePart(JsonGenerator json, Forecast forecast, List<Forecast.Load> loads, long need)
            throws IOException {
        json.writeNumberField("no_spill_bytes", need);
        json.writeNumberField(
                "spill_bytes", forecast.spillBytes(loads, forecast.options().maxCore()));
        json.writeNumberField(
                "seconds", rounded(forecast.seconds(loads, forecast.options().maxCore())));
    }
}
