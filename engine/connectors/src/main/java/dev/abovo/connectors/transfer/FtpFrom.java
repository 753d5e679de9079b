package dev.abovo.connectors.transfer;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.connectors.Spool;
import dev.abovo.connectors.SpooledRecords;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.util.function.Function;

/** Reads the records of a file on a server. It fetches the whole file first, so that a retry repeats no record. */
public final class FtpFrom implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "ftp-from", Inputs.NONE, Node.Role.READS, Site.keysWith("format", "multiline", "reject-threshold"));
    }

    @Override
    public Blueprint plan(Definition definition) {
        Function<Wiring, SpooledRecords> records = SpooledRecords.plan(definition);
        Site site = Site.of(definition);
        return wiring -> new Operator() {
            @Override
            public void finish() {
                wiring.readsUnrepeatable(site.url());
                Spool spool = new Spool(wiring);
                site.persist(wiring, "fetch", remote -> remote.download(site.path(), spool));
                records.apply(wiring).pump(site.url(), spool, 0);
            }
        };
    }
}
