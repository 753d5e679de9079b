package dev.abovo.runner;

import dev.abovo.runtime.Operator;
import org.apache.commons.cli.Options;

final class CountCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("count", "FILE", "Prints the number of records in a file or multifile.");
    }

    @Override
    public Options options() {
        return Inspection.options();
    }

    @Override
    public void run(Arguments arguments, Console console) {
        console.out().println(new Inspection(arguments, "count").run(arguments, _ -> new Operator() {}));
    }
}
