package dev.abovo.connectors.transfer;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.connectors.Secrets;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file on a server, and how to reach it.
 *
 * @param path as the server takes it
 * @param trusted SFTP's known hosts, or the certificates that FTPS trusts; null for the user's and the system's own
 */
record Site(
        String url,
        String scheme,
        @Nullable String user,
        String host,
        int port,
        String path,
        @Nullable String passwordVariable,
        @Nullable Path passwordFile,
        @Nullable Path identity,
        @Nullable Path trusted,
        Duration timeout,
        int retries) {
    private static final Pattern URL = Pattern.compile(
            "(?i)(ftp|ftps|sftp)://(?:([^/\\p{Cntrl}]+)@)?([\\w.-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?/([^\\p{Cntrl}]*[^/\\p{Cntrl}])");
    private static final Pattern OTHER_FORMAT =
            Pattern.compile("(?i).*\\.(csv|tsv|parquet|arrow|jsonl|xml|sas7bdat|icff|gz|zst|bz2)");
    private static final Pattern WITH_PASSWORD = Pattern.compile("(?s)\\w+://[^/:\\[]*:(?!\\d{1,5}/).*@.*");
    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;

    static List<String> keysWith(String... others) {
        List<String> keys = new ArrayList<>(List.of(
                "url",
                "as",
                "password-env",
                "password-file",
                "identity-file",
                "known-hosts",
                "ca-file",
                "timeout",
                "retries"));
        keys.addAll(List.of(others));
        return keys;
    }

    static Site of(Definition definition) {
        Setting given = definition.required("url");
        String url = given.text().strip();
        Matcher parts = URL.matcher(url);
        boolean valid = parts.matches();
        if (WITH_PASSWORD.matcher(url).matches()
                || (valid && String.valueOf(parts.group(2)).contains(":")))
            throw given.position().error("a password does not belong in a URL; use password-env or password-file");
        if (!valid || (parts.group(4) != null && Integer.parseInt(parts.group(4)) > 0xFFFF))
            throw given.position()
                    .error(
                            "expected the URL of a file, such as sftp://USER@HOST:PORT/PATH; the schemes are ftp, ftps and sftp");
        definition.choice("as", "dml");
        if (definition.optional("as") == null && OTHER_FORMAT.matcher(url).matches())
            throw given.position().error("only DML records can be transferred; if this file holds such, say 'as: dml'");
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        boolean ssh = scheme.equals("sftp");
        if (ssh && parts.group(2) == null)
            throw given.position().error("SFTP needs a user, as in sftp://USER@HOST/PATH");
        String path = parts.group(5);
        Setting variable = definition.optional("password-env");
        Path knownHosts = file(definition, "known-hosts", ssh);
        Path authorities = file(definition, "ca-file", scheme.equals("ftps"));
        Setting timeout = definition.optional("timeout");
        Setting retries = definition.optional("retries");
        return new Site(
                url,
                scheme,
                parts.group(2),
                parts.group(3),
                parts.group(4) != null ? Integer.parseInt(parts.group(4)) : ssh ? 22 : 21,
                !ssh ? path : path.startsWith("~/") ? path.substring(2) : "/" + path,
                variable == null ? null : variable.text(),
                file(definition, "password-file", true),
                file(definition, "identity-file", ssh),
                ssh ? knownHosts : authorities,
                Duration.ofSeconds(timeout == null ? 60 : timeout.number(1, 86_400)),
                retries == null ? 3 : (int) retries.number(0, 40));
    }

    private static @Nullable Path file(Definition definition, String key, boolean applies) {
        Setting name = definition.optional(key);
        if (name != null && !applies)
            throw name.position().error("'" + key + "' does not apply to the scheme of this URL");
        return name == null ? null : Secrets.besidePlan(name);
    }

    @Nullable
    String password() throws Remote.Denied {
        try {
            if (passwordVariable != null) return Secrets.variable(passwordVariable);
            return passwordFile == null ? null : Secrets.file(passwordFile);
        } catch (IOException e) {
            throw new Remote.Denied(String.valueOf(e.getMessage()));
        }
    }

    interface Errand {
        void run(Remote remote) throws IOException;
    }

    /** Runs an errand on a connection of its own. */
    void once(Errand errand) throws IOException {
        try (Remote remote = scheme.equals("sftp") ? SftpRemote.connect(this) : FtpRemote.connect(this)) {
            errand.run(remote);
        }
    }

    /** Runs an errand, and again from its start if it fails for a reason that may pass. */
    void persist(Wiring wiring, String action, Errand errand) {
        for (int tries = 1; ; tries++) {
            try {
                once(errand);
                return;
            } catch (IOException e) {
                if (e instanceof Remote.Denied || tries > retries)
                    throw wiring.failure(
                            "cannot " + action + " " + url + (tries > 1 ? " in " + tries + " tries" : "") + ": "
                                    + (e instanceof java.net.UnknownHostException
                                            ? "no host has that name"
                                            : JobFailure.reason(e)));
            }
            LockSupport.parkNanos(1_000_000 * Math.min(FIRST_PAUSE_MILLIS << tries - 1, LONGEST_PAUSE_MILLIS));
        }
    }
}
