package dev.abovo.connectors.transfer;

import dev.abovo.connectors.Spool;
import java.io.IOException;
import java.io.InputStream;

/** A connection to a file server. */
interface Remote extends AutoCloseable {
    /** The server or its identity was refused, or refused us, so another try would not help. */
    final class Denied extends IOException {
        private static final long serialVersionUID = 1;

        Denied(String message) {
            super(message);
        }
    }

    /** Returns only if the server confirms that the whole file has come. */
    void download(String path, Spool into) throws IOException;

    void upload(InputStream bytes, String path) throws IOException;

    /** False only if the server says that there is no such file. */
    boolean exists(String path) throws IOException;

    void rename(String from, String to) throws IOException;

    void delete(String path) throws IOException;

    @Override
    void close() throws IOException;
}
