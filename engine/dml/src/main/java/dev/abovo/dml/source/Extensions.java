package dev.abovo.dml.source;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Users' own jars, which the environment variable {@value #VARIABLE} lists as a class path does. */
public final class Extensions {
    public static final String VARIABLE = "ABOVO_JARS";

    private static @Nullable ClassLoader loader;

    private Extensions() {}

    public static List<Path> jars() {
        List<Path> jars = new ArrayList<>();
        for (String name : System.getenv().getOrDefault(VARIABLE, "").split(":", -1)) {
            if (name.isBlank()) continue;
            if (!Files.exists(Path.of(name)))
                throw new PlanError(VARIABLE + " lists " + name + ", which does not exist");
            jars.add(Path.of(name));
        }
        return jars;
    }

    /** What the jars provide of a service. Without jars, nothing is searched. */
    public static synchronized <T> List<T> load(Class<T> service) {
        List<Path> jars = jars();
        if (jars.isEmpty()) return List.of();
        try {
            if (loader == null) loader = open(jars);
            List<T> providers = new ArrayList<>();
            ServiceLoader.load(service, loader).forEach(providers::add);
            return providers;
        } catch (ServiceConfigurationError | LinkageError | IOException e) {
            throw new PlanError("cannot load the jars of " + VARIABLE + ": " + e.getMessage()
                    + "; build them against this version of Abovo");
        }
    }

    private static ClassLoader open(List<Path> jars) throws IOException {
        URL[] addresses = new URL[jars.size()];
        for (int i = 0; i < addresses.length; i++)
            addresses[i] = jars.get(i).toUri().toURL();
        return new URLClassLoader(addresses, Extensions.class.getClassLoader());
    }
}
