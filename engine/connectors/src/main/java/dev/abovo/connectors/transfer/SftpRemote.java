package dev.abovo.connectors.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import dev.abovo.connectors.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;

/** SFTP, to a server whose host key is known. */
final class SftpRemote implements Remote {
    private final Session session;
    private final ChannelSftp channel;

    private SftpRemote(Session session, ChannelSftp channel) {
        this.session = session;
        this.channel = channel;
    }

    static Remote connect(Site site) throws IOException {
        Path knownHosts = Objects.requireNonNullElseGet(
                site.trusted(), () -> Path.of(System.getProperty("user.home"), ".ssh", "known_hosts"));
        Session session = session(site, knownHosts);
        try {
            int millis = (int) site.timeout().toMillis();
            session.setTimeout(millis);
            // Without this, a read that times out only makes the library send a keep-alive.
            session.setServerAliveCountMax(0);
            session.connect(millis);
            ChannelSftp channel = (ChannelSftp) session.openChannel("sftp");
            channel.connect(millis);
            return new SftpRemote(session, channel);
        } catch (JSchException e) {
            session.disconnect();
            String message = String.valueOf(e.getMessage());
            if (e instanceof JSchHostKeyException)
                throw new Denied("the server's host key is not the one in " + knownHosts
                        + ", or there is none; check the key with the server's owner, and put it there");
            if (message.startsWith("Auth ") || message.startsWith("USERAUTH"))
                throw new Denied("the server refused the login; check the user, and the password or identity-file");
            throw e.getCause() instanceof IOException cause ? cause : new IOException(message, e);
        }
    }

    /** With an identity, the password is its passphrase, and is not sent. */
    private static Session session(Site site, Path knownHosts) throws Denied {
        String password = site.password();
        byte[] secret = password == null ? null : password.getBytes(UTF_8);
        try {
            JSch client = new JSch();
            client.setKnownHosts(knownHosts.toString());
            if (site.identity() != null) client.addIdentity(site.identity().toString(), secret);
            Session session = client.getSession(site.user(), site.host().replaceAll("[\\[\\]]", ""), site.port());
            session.setConfig("StrictHostKeyChecking", "yes");
            session.setConfig(
                    "PreferredAuthentications",
                    site.identity() != null ? "publickey" : "password,keyboard-interactive");
            if (site.identity() == null) session.setPassword(secret);
            return session;
        } catch (JSchException e) {
            throw new Denied("cannot read the known hosts or the identity-file: " + e.getMessage());
        }
    }

    /** The library would take these as wildcards. */
    private static String literal(String path) {
        return path.replaceAll("[\\\\*?]", "\\\\$0");
    }

    private interface Request {
        void send() throws SftpException, IOException;
    }

    private static void send(Request request) throws IOException {
        try {
            request.send();
        } catch (SftpException e) {
            throw translated(e);
        }
    }

    /** Only the server's own answers have no cause. */
    private static IOException translated(SftpException e) {
        return e.getCause() == null && e.id != ChannelSftp.SSH_FX_FAILURE
                ? new Denied("the server says " + e.getMessage())
                : new IOException(e.toString(), e);
    }

    @Override
    public void download(String path, Spool into) throws IOException {
        send(() -> {
            long size = channel.stat(literal(path)).getSize();
            try (InputStream bytes = channel.get(literal(path))) {
                long received = into.fill(bytes);
                if (received != size) throw new IOException(received + " bytes came, but the file had " + size);
            }
        });
    }

    @Override
    public void upload(InputStream bytes, String path) throws IOException {
        send(() -> channel.put(bytes, literal(path)));
    }

    @Override
    public boolean exists(String path) throws IOException {
        try {
            return !channel.stat(literal(path)).isDir();
        } catch (SftpException e) {
            if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) return false;
            throw translated(e);
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        try {
            channel.rename(literal(from), literal(to));
        } catch (SftpException e) {
            throw e.getCause() == null ? new Denied("the server says " + e.getMessage()) : translated(e);
        }
    }

    @Override
    public void delete(String path) throws IOException {
        send(() -> channel.rm(literal(path)));
    }

    @Override
    public void close() {
        session.disconnect();
    }
}
