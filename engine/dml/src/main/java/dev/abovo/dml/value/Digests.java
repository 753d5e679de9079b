package dev.abovo.dml.value;

import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The built-in functions on bytes. */
public final class Digests {
    private static final ThreadLocal<MessageDigest> MD5 = perThread("MD5");
    private static final ThreadLocal<MessageDigest> SHA256 = perThread("SHA-256");

    private Digests() {}

    private static ThreadLocal<MessageDigest> perThread(String algorithm) {
        return ThreadLocal.withInitial(() -> {
            try {
                return MessageDigest.getInstance(algorithm);
            } catch (NoSuchAlgorithmException e) {
                throw RecordError.fatal("this Java does not offer " + algorithm);
            }
        });
    }

    public static long md5(Scratch scratch, long bytes) {
        return Text.of(scratch, MD5.get().digest(Text.bytes(bytes)));
    }

    public static long sha256(Scratch scratch, long bytes) {
        return Text.of(scratch, SHA256.get().digest(Text.bytes(bytes)));
    }

    public static long size(Scratch scratch, long bytes) {
        return Numbers.whole(Text.length(bytes));
    }
}
