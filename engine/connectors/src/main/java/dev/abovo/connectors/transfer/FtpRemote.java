package dev.abovo.connectors.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.connectors.Spool;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.net.DefaultSocketFactory;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.FTPSClient;
import org.apache.commons.net.io.CopyStreamException;
import org.jspecify.annotations.Nullable;

/** FTP in passive, binary mode; as FTPS, with TLS on both the commands and the data. */
final class FtpRemote implements Remote {
    private final FTPClient client;

    private FtpRemote(FTPClient client) {
        this.client = client;
    }

    static Remote connect(Site site) throws IOException {
        FtpRemote remote = new FtpRemote(
                site.scheme().equals("ftps") ? new SecureClient(site, trust(site.trusted())) : new FTPClient());
        try {
            remote.logIn(site);
            return remote;
        } catch (IOException e) {
            remote.close();
            if (e instanceof SSLHandshakeException && e.getCause() instanceof CertificateException)
                throw new Denied("the server's certificate is not trusted (" + e.getMessage()
                        + "); it must name this host, and its issuer must be known to the system or be in ca-file");
            throw e;
        }
    }

    private void logIn(Site site) throws IOException {
        String password = Objects.requireNonNullElse(site.password(), "");
        int millis = (int) site.timeout().toMillis();
        client.setConnectTimeout(millis);
        client.setDefaultTimeout(millis);
        client.setDataTimeout(site.timeout());
        client.setControlEncoding(UTF_8.name());
        client.connect(site.host(), site.port());
        require(FTPReply.isPositiveCompletion(client.getReplyCode()));
        if (!client.login(Objects.requireNonNullElse(site.user(), "anonymous"), password)) {
            // The reply itself may quote the password.
            String message = "the server refused the login with code " + client.getReplyCode()
                    + "; check the user and the password";
            throw FTPReply.isNegativePermanent(client.getReplyCode()) ? new Denied(message) : new IOException(message);
        }
        if (client instanceof SecureClient) {
            require(FTPReply.isPositiveCompletion(client.sendCommand("PBSZ", "0")));
            require(FTPReply.isPositiveCompletion(client.sendCommand("PROT", "P")));
        }
        client.enterLocalPassiveMode();
        require(client.setFileType(FTP.BINARY_FILE_TYPE));
    }

    /** The library's own default checks only a certificate's dates. */
    private static SSLContext trust(@Nullable Path authorities) throws Denied {
        try {
            if (authorities == null) return SSLContext.getDefault();
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            try (InputStream file = Files.newInputStream(authorities)) {
                for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(file))
                    store.setCertificateEntry("authority " + store.size(), each);
            }
            TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new Denied("cannot read certificates from " + authorities + ": "
                    + (e instanceof IOException io ? JobFailure.reason(io) : e.getMessage()));
        }
    }

    private static final class SecureClient extends FTPSClient {
        private final Site site;
        private final SSLContext context;

        SecureClient(Site site, SSLContext context) {
            super(false, context);
            this.site = site;
            this.context = context;
            setEndpointCheckingEnabled(true);
            // The JDK finds a session to resume by the port that a socket reports.
            setSocketFactory(new DefaultSocketFactory() {
                @Override
                public Socket createSocket() {
                    return new Socket() {
                        @Override
                        public int getPort() {
                            return site.port();
                        }
                    };
                }
            });
        }

        /** Wrapped under the host and port of the commands, the data resumes their TLS session, as most servers demand. */
        @Override
        protected @Nullable Socket _openDataConnection_(String command, String argument) throws IOException {
            Socket plain = super._openDataConnection_(command, argument);
            if (plain == null) return null;
            SSLSocket secure =
                    (SSLSocket) context.getSocketFactory().createSocket(plain, site.host(), site.port(), true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            secure.startHandshake();
            return secure;
        }
    }

    private void require(boolean succeeded) throws IOException {
        if (succeeded) return;
        String message = "the server says " + client.getReplyString().strip();
        throw FTPReply.isNegativePermanent(client.getReplyCode()) ? new Denied(message) : new IOException(message);
    }

    @Override
    public void download(String path, Spool into) throws IOException {
        try (InputStream bytes = client.retrieveFileStream(path)) {
            require(bytes != null);
            into.fill(requireNonNull(bytes));
        }
        require(client.completePendingCommand());
    }

    @Override
    public void upload(InputStream bytes, String path) throws IOException {
        client.setBufferSize(64 << 10);
        try {
            require(client.storeFile(path, bytes));
        } catch (CopyStreamException e) {
            throw e.getIOException();
        }
    }

    @Override
    public boolean exists(String path) throws IOException {
        int reply = client.size(path);
        require(reply == FTPReply.FILE_STATUS || reply == FTPReply.FILE_UNAVAILABLE);
        return reply == FTPReply.FILE_STATUS;
    }

    @Override
    public void rename(String from, String to) throws IOException {
        require(client.rename(from, to));
    }

    @Override
    public void delete(String path) throws IOException {
        require(client.deleteFile(path));
    }

    @Override
    public void close() throws IOException {
        client.disconnect();
    }
}
