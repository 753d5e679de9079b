package dev.abovo.perf;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.DelimiterScanner;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.sortmerge.Collation;
import dev.abovo.sortmerge.KeyPart;
import dev.abovo.sortmerge.Keys;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time per record of each kernel, on one batch of sales that is in cache. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(KernelBenchmark.ROWS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class KernelBenchmark {
    static final int ROWS = 2048;

    private static final int AMOUNT = 1;
    private static final int DAY = 2;
    private static final KeyPart[] KEY = {
        new KeyPart(Word.TEXT, false, Collation.MACHINE), new KeyPart(Word.NUMBER, true, Collation.MACHINE)
    };

    private final Ledger ledger = new Ledger(1 << 30);
    private final Grant grant = ledger.grant(0);
    private final Scratch scratch = new Scratch(grant, 1 << 20);
    private final RecordCodec codec = new RecordCodec(Program.parse(
                    SourceText.of("format", "record string(',') state; decimal(','.2) amount; date('\\n') day; end"))
            .format());
    private final Routine rules = new DmlCompiler(false)
            .transform(
                    Program.parse(
                            SourceText.of(
                                    "transform",
                                    "out :: reformat(in) = begin out.amount :: in.amount * (1 - 0.15); out.day :: in.day + 30; out.* :: in.*; end;")),
                    "reformat",
                    List.of(codec.type()),
                    new BitSet(),
                    codec.type())
            .routine();
    private final DelimiterScanner portable = new DelimiterScanner.Portable();
    private final DelimiterScanner vectors = requireNonNull(DelimiterScanner.vectors());
    private final Chunk chunk;
    private final Batch parsed;

    public KernelBenchmark() {
        StringWriter lines = new StringWriter();
        try {
            Tables.sales(ROWS, lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Scratch lasting = new Scratch(grant);
        long text = Text.of(lasting, lines.toString());
        chunk = new Chunk(Text.address(text), Text.length(text), false);
        parsed = codec.parser().parse(lasting, chunk, 0).batch();
    }

    @TearDown
    public void free() {
        grant.close();
        ledger.close();
    }

    private Scratch fresh() {
        scratch.reset();
        return scratch;
    }

    private Batch columns() {
        return new ColumnBatch(codec, fresh(), ROWS, true)
                .withStored(0, parsed.stored(0))
                .withStored(AMOUNT, parsed.stored(AMOUNT))
                .withValues(AMOUNT, parsed.values(AMOUNT))
                .withStored(DAY, parsed.stored(DAY))
                .withValues(DAY, parsed.values(DAY));
    }

    @Benchmark
    public long findDelimiters() {
        return portable.scan(chunk.address(), chunk.length(), ',', fresh().allocate(4L * chunk.length()));
    }

    @Benchmark
    public long findDelimitersWithVectors() {
        return vectors.scan(chunk.address(), chunk.length(), ',', fresh().allocate(4L * chunk.length()));
    }

    @Benchmark
    public long decodeDecimals() {
        return codec.decode(AMOUNT, parsed.stored(AMOUNT), ROWS, fresh());
    }

    @Benchmark
    public long decodeDates() {
        return codec.decode(DAY, parsed.stored(DAY), ROWS, fresh());
    }

    @Benchmark
    public long encodeDecimals() {
        return codec.encode(AMOUNT, parsed.values(AMOUNT), ROWS, fresh());
    }

    @Benchmark
    public long encodeDates() {
        return codec.encode(DAY, parsed.values(DAY), ROWS, fresh());
    }

    @Benchmark
    public Routine.Outcome runRules() {
        return rules.run(new Routine.Arguments(List.of(columns()), new long[0], null, null));
    }

    @Benchmark
    public long buildAndHashKeys() {
        return Keys.hashes(
                scratch, Keys.build(fresh(), KEY, new long[] {parsed.values(0), parsed.values(DAY)}, ROWS), ROWS, -1);
    }

    @Benchmark
    public Chunk writeRecords() {
        return codec.writer().write(columns());
    }
}
