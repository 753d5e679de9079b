package dev.abovo.runner.observe;

import dev.abovo.runtime.Job;
import java.util.List;
import java.util.Locale;

/** A port that the user asked to see, and the sample of its records. */
public record Watch(String label, String port, List<String> header, FlowSample sample) {
    public String title(Job job) {
        return label + "." + port + ": " + sample.rows().size() + " of "
                + String.format(
                        Locale.ROOT, "%,d", job.component(label).port(port).records()) + " records";
    }
}
