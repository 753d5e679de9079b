package dev.abovo.components.continuous;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.memory.Page;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Port;
import java.util.Iterator;

/** Where a request's records enter a micrograph. */
final class MicrographInput implements Component {
    static final String TYPE = "micrograph-input";

    @Override
    public Declaration declaration() {
        return new Declaration(TYPE, Inputs.NONE, Node.Role.READS, "format", "multiline");
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", Flow.of(definition.format()));
        return wiring -> new Operator() {
            @Override
            public void finish() {
                MicrographRequest request = MicrographRequest.of(wiring);
                Iterator<Page> pages = request.pages().iterator();
                Origins.Chunks chunks = wiring.job().origins().beginFile("the request", 0);
                Port out = wiring.port("out");
                wiring.pump(worker -> {
                    if (!pages.hasNext()) return null;
                    Page page = pages.next();
                    long origin = chunks.next();
                    wiring.job().origins().counted(origin, page.rows());
                    Scratch scratch = worker.scratch();
                    return () -> out.push(
                            worker,
                            PackedRecords.unpack(
                                    out, scratch, request.store().load(page, scratch), page.rows(), origin));
                });
            }
        };
    }
}
