package dev.abovo.runner;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.io.PrintStream;

/** Prints one JSON value, indented. */
interface JsonOutput {
    void write(JsonGenerator json) throws IOException;

    static void print(PrintStream out, JsonOutput value) {
        try (JsonGenerator json = new JsonFactory()
                .createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .useDefaultPrettyPrinter()) {
            value.write(json);
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new JobFailure("write to standard output", e);
        }
    }
}
