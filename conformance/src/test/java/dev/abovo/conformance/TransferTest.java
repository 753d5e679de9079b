package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.SslConfigurationFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against Apache FtpServer and Apache MINA SSHD, on loopback. */
@Timeout(120)
class TransferTest {
    private static final String PASSWORD = "open-sesame";
    private static final String RECORDS =
            IntStream.range(0, 20_000).mapToObj(n -> "k," + n + "\n").collect(Collectors.joining());

    @TempDir
    static Path keys;

    @TempDir
    static Path served;

    private static FtpServer ftp;
    private static SshServer ssh;
    private static int ftpPort;

    /** The FTP commands so far, and those before or after which the server is to hang up, once each. */
    private static final List<String> COMMANDS = new CopyOnWriteArrayList<>();

    private static final List<String> HANG_UPS = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeAll
    static void startServers() throws Exception {
        startFtp();
        ssh = SshServer.setUpDefaultServer();
        ssh.setHost("127.0.0.1");
        ssh.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        ssh.setPasswordAuthenticator((_, password, _) -> password.equals(PASSWORD));
        ssh.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        ssh.setFileSystemFactory(new VirtualFileSystemFactory(served));
        ssh.start();
        Files.writeString(keys.resolve("known"), knownHost((SimpleGeneratorHostKeyProvider) ssh.getKeyPairProvider()));
        Files.writeString(keys.resolve("other"), knownHost(new SimpleGeneratorHostKeyProvider()));
    }

    private static String knownHost(SimpleGeneratorHostKeyProvider provider) {
        return "[127.0.0.1]:" + ssh.getPort() + " "
                + PublicKeyEntry.toString(provider.loadKeys(null).getFirst().getPublic()) + "\n";
    }

    private static void startFtp() throws Exception {
        Path store = keys.resolve("server.p12");
        assertThat(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "keytool")
                                        .toString(),
                                "-genkeypair",
                                "-alias",
                                "server",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=test",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-keystore",
                                store.toString(),
                                "-storepass",
                                PASSWORD)
                        .start()
                        .waitFor())
                .isZero();
        byte[] certificate = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray())
                .getCertificate("server")
                .getEncoded();
        Files.writeString(
                keys.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                        + "\n-----END CERTIFICATE-----\n");
        SslConfigurationFactory tls = new SslConfigurationFactory();
        tls.setKeystoreFile(store.toFile());
        tls.setKeystorePassword(PASSWORD);
        ListenerFactory listeners = new ListenerFactory();
        listeners.setServerAddress("127.0.0.1");
        listeners.setPort(0);
        listeners.setSslConfiguration(tls.createSslConfiguration());
        Listener listener = listeners.createListener();
        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener);
        BaseUser user = new BaseUser();
        user.setName("etl");
        user.setPassword(PASSWORD);
        user.setHomeDirectory(served.toString());
        user.setAuthorities(List.of(new WritePermission()));
        factory.getUserManager().save(user);
        factory.setFtplets(new HashMap<>(Map.of("script", new DefaultFtplet() {
            @Override
            public FtpletResult beforeCommand(FtpSession session, FtpRequest request) {
                COMMANDS.add(request.getRequestLine());
                if (!HANG_UPS.remove(request.getCommand())) return FtpletResult.DEFAULT;
                // As if the answer were lost: the file is renamed, and the client hears nothing.
                if (request.getCommand().equals("RNTO"))
                    assertThat(served.resolve(COMMANDS.get(COMMANDS.size() - 2).substring(5))
                                    .toFile()
                                    .renameTo(served.resolve(request.getArgument())
                                            .toFile()))
                            .isTrue();
                return FtpletResult.DISCONNECT;
            }
        })));
        ftp = factory.createServer();
        ftp.start();
        ftpPort = listener.getPort();
    }

    @AfterAll
    static void stopServers() throws IOException {
        ftp.stop();
        ssh.stop(true);
    }

    @BeforeEach
    void clear() {
        sandbox = new Sandbox(folder);
        sandbox.put("in.dat", RECORDS);
        sandbox.put("password.txt", PASSWORD + "\r\n");
        for (java.io.File file : served.toFile().listFiles())
            assertThat(file.delete()).isTrue();
        COMMANDS.clear();
        HANG_UPS.clear();
    }

    private static String site(String scheme, String file) {
        return "url: '" + scheme + "://etl@127.0.0.1:" + (scheme.equals("sftp") ? ssh.getPort() : ftpPort) + "/" + file
                + "', password-file: password.txt"
                + (scheme.equals("sftp")
                        ? ", known-hosts: " + keys.resolve("known")
                        : scheme.equals("ftps") ? ", ca-file: " + keys.resolve("ca.pem") : "");
    }

    private static String sending(String site) {
        return "src: {type: input-file, path: in.dat, format: pairs.dml}\nsend: {type: ftp-to, in: src, " + site
                + "}\n";
    }

    private static String fetching(String site) {
        return "fetch: {type: ftp-from, format: pairs.dml, " + site
                + "}\nout: {type: output-file, in: fetch, path: out.dat}\n";
    }

    private void fails(String plan, String... words) {
        assertThatThrownBy(() -> sandbox.run(plan, Sandbox.Way.PLAIN))
                .isInstanceOf(JobFailure.class)
                .hasMessageContainingAll(words)
                .hasMessageNotContainingAny(PASSWORD, "mistyped");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ftp", "ftps", "sftp"})
    void aFileIsReplacedOnlyByAPhaseThatSucceeds(String scheme) throws IOException {
        String name = scheme.equals("sftp") ? "a *.dat" : "a b.dat";
        String site = site(scheme, name);
        Files.writeString(served.resolve(name), "old,1\n");
        fails(sending(site) + "later: {type: run-program, command: ['false']}", "later: ");
        assertThat(served.toFile().list()).containsExactly(name);
        assertThat(served.resolve(name)).hasContent("old,1\n");

        sandbox.run(sending(site), Sandbox.Way.PLAIN);
        assertThat(served.toFile().list()).containsExactly(name);
        sandbox.run(fetching(site), Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out.dat"))
                .isEqualTo(Files.readString(served.resolve(name)))
                .isEqualTo(RECORDS);
        assertThat(COMMANDS.contains("PROT P")).isEqualTo(scheme.equals("ftps"));

        fails(fetching(site(scheme, "missing.dat")), "fetch: cannot fetch", "missing.dat: the server says");
        sandbox.put("password.txt", "mistyped");
        fails(fetching(site), "refused the login");
    }

    @Test
    void serversMustProveWhoTheyAre() {
        fails(fetching(site("sftp", "a").replace("/known", "/other")), "host key");
        fails(fetching(site("sftp", "a").replace("/known", "/none")), "host key");
        fails(fetching(site("ftps", "a").replaceFirst(", ca-file.*", "")), "certificate");
        fails(fetching(site("ftps", "a").replace("127.0.0.1", "localhost")), "certificate");
        assertThat(COMMANDS).noneMatch(command -> command.startsWith("PASS"));
    }

    @Test
    void lostConnectionsAreRetriedSoManyTimes() {
        HANG_UPS.addAll(List.of("STOR", "RNTO", "RETR"));
        sandbox.run(sending(site("ftp", "a.dat")), Sandbox.Way.PLAIN);
        sandbox.run(fetching(site("ftp", "a.dat")), Sandbox.Way.PLAIN);
        assertThat(sandbox.get("out.dat")).isEqualTo(RECORDS);
        assertThat(HANG_UPS).isEmpty();
        HANG_UPS.addAll(List.of("RETR", "RETR", "RETR"));
        fails(fetching(site("ftp", "a.dat") + ", retries: 1"), "in 2 tries");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ftp", "sftp"})
    void aSilentServerTimesOut(String scheme) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            fails(
                    fetching(site(scheme, "a").replaceFirst(":\\d+/", ":" + silent.getLocalPort() + "/")
                            + ", timeout: 1, retries: 0"),
                    "cannot fetch",
                    "imed out");
        }
    }

    @Test
    void aRerunDoesNotDeliverAFileThatWasTakenAlready() throws Exception {
        sandbox.put("plan.yaml", Sandbox.plan(sending(site("ftp", "a.dat") + ", retries: 0")));
        HANG_UPS.add("RNTO");
        Launch.of(sandbox, "$ABOVO run plan.yaml").exits(1);
        Files.delete(served.resolve("a.dat"));
        Launch.of(sandbox, "$ABOVO run plan.yaml").exits(0);
        assertThat(served).isEmptyDirectory();
        assertThat(sandbox.path(".abovo").toFile().list()).isNullOrEmpty();
    }
}
