package dev.abovo.spark;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** A master and two workers of one core each: processes on loopback addresses, which need a secret and serve no web page. */
final class LoopbackCluster implements AutoCloseable {
    static final List<String> WORKERS = List.of("127.0.0.2", "127.0.0.3");
    private static final String DRIVER = "127.0.0.1";

    private final Path home;
    private final String address;
    private final String secret = UUID.randomUUID().toString();
    private final Map<String, Process> daemons = new ConcurrentHashMap<>();
    private final Thread onExit = new Thread(() -> daemons.values().forEach(LoopbackCluster::kill));

    LoopbackCluster(Path folder) throws IOException {
        home = folder.toAbsolutePath();
        Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "spark://" + DRIVER + ":" + free.getLocalPort();
        }
        Files.writeString(
                Files.createDirectories(home.resolve("conf")).resolve("spark-defaults.conf"),
                settings().entrySet().stream()
                        .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
                        .collect(Collectors.joining()));
        Runtime.getRuntime().addShutdownHook(onExit);
        daemon(
                DRIVER,
                "org.apache.spark.deploy.master.Master",
                "--port",
                address.substring(address.lastIndexOf(':') + 1));
        awaitMaster();
        for (String host : WORKERS) startWorker(host);
    }

    /** Whoever comes too early tries again only after many seconds. */
    private void awaitMaster() throws IOException {
        while (true) {
            try (Socket _ = new Socket(
                    InetAddress.getLoopbackAddress(), URI.create(address).getPort())) {
                return;
            } catch (ConnectException early) {
                if (!daemons.get(DRIVER).isAlive())
                    throw new IOException(Files.readString(home.resolve(DRIVER + ".log")), early);
                LockSupport.parkNanos(100_000_000);
            }
        }
    }

    String address() {
        return address;
    }

    /** Executors find Abovo on the workers' class path, so no jar is sent. */
    Map<String, String> settings() {
        return new HashMap<>(Map.of(
                "spark.driver.host", DRIVER,
                "spark.driver.bindAddress", DRIVER,
                "spark.ui.enabled", "false",
                "spark.master.rest.enabled", "false",
                "spark.authenticate", "true",
                "spark.authenticate.secret", secret,
                "spark.cores.max", "2",
                "spark.jars", "",
                "spark.local.dir", home.resolve("driver").toString(),
                "spark.shuffle.io.maxRetries", "0"));
    }

    void startWorker(String host) throws IOException {
        daemon(
                host,
                "org.apache.spark.deploy.worker.Worker",
                "--cores",
                "1",
                "--memory",
                "8g",
                "--work-dir",
                home.resolve("work-" + host).toString(),
                address);
    }

    private void daemon(String host, String main, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(main, "--host", host));
        words.addAll(List.of(arguments));
        daemons.put(
                host,
                java(host, words)
                        .redirectOutput(home.resolve(host + ".log").toFile())
                        .start());
    }

    /** A JVM with the tests' class path, on one address. */
    ProcessBuilder java(String host, List<String> arguments) {
        String javaHome = System.getProperty("java.home");
        List<String> command = new ArrayList<>(
                List.of(javaHome + "/bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(Hosts.JAVA_OPTIONS.strip().split(" ", -1)));
        command.addAll(arguments);
        String classPath = Stream.of(System.getProperty("java.class.path").split(":", -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(":"));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME", javaHome,
                        "CLASSPATH", classPath,
                        "SPARK_DIST_CLASSPATH", classPath,
                        "SPARK_HOME", home.toString(),
                        "SPARK_CONF_DIR", home.resolve("conf").toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_DIRS", home.resolve("local-" + host).toString(),
                        "SPARK_LOCAL_IP", host,
                        "SPARK_LOCAL_HOSTNAME", host));
        return builder;
    }

    /** Kills a worker and its executor, without warning. */
    void kill(String host) {
        kill(daemons.get(host));
    }

    private static void kill(Process daemon) {
        List<ProcessHandle> children = daemon.descendants().toList();
        daemon.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        daemon.onExit().join();
    }

    @Override
    public void close() {
        daemons.values().forEach(LoopbackCluster::kill);
        Runtime.getRuntime().removeShutdownHook(onExit);
    }
}
