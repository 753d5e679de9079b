package dev.abovo.conformance;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;

/** A PostgreSQL server of the tests' own, on a free loopback port. It starts on first use, and ends with the tests. */
final class Postgres {
    static final String PASSWORD = "s3cret #phrase";

    private static Postgres shared;

    private final Path folder = Files.createTempDirectory("abovo-postgres");
    private final int port = freePort();
    private Process server;
    private int schemas;

    private Postgres() throws IOException {}

    static synchronized Postgres shared() throws Exception {
        if (shared == null) {
            shared = new Postgres();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::remove));
            shared.start();
        }
        return shared;
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    void start() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                        Sandbox.PROJECT.resolve("bin/scratch-postgres").toString(),
                        folder.toString(),
                        Integer.toString(port),
                        "-c",
                        "fsync=off",
                        "-c",
                        "shared_buffers=16MB")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().put("PGPASSWORD", PASSWORD);
        server = builder.start();
        while (true) {
            try (Connection _ = DriverManager.getConnection(url("public"), "abovo", PASSWORD)) {
                return;
            } catch (SQLException notYet) {
                if (server.waitFor(30, TimeUnit.MILLISECONDS))
                    throw new IOException(Files.readString(folder.resolve("log")), notYet);
            }
        }
    }

    /** Ends every process of the server at once, with no checkpoint, so that its next start is a crash recovery. */
    void crash() throws Exception {
        new ProcessBuilder("bash", "-c", "kill -QUIT " + server.pid()).start().waitFor();
        server.waitFor();
    }

    private void remove() {
        try {
            crash();
            new ProcessBuilder("rm", "-rf", folder.toString()).start().waitFor();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private String url(String schema) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?currentSchema=" + schema;
    }

    /** The URL of a new, empty schema. */
    synchronized String newSchema() throws SQLException {
        String schema = "test" + ++schemas;
        try (Connection connection = DriverManager.getConnection(url("public"), "abovo", PASSWORD)) {
            connection.createStatement().execute("create schema " + schema);
        }
        return url(schema);
    }
}
