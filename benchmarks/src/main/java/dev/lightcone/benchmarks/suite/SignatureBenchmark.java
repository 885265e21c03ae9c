package dev.lightcone.benchmarks.suite;

import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.crypto.Ed25519Library;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Ed25519 over the head of a log. Each call takes another head, since the time to verify depends on the signature. */
@SuppressWarnings("NullAway.Init")
public class SignatureBenchmark extends Defaults {
    private static final int HEADS = 256;
    private static final int HEAD_BYTES = 69;

    @Param
    public Ed25519Library library;

    private final SplittableRandom random = new SplittableRandom(1);
    private final byte[][] heads = new byte[HEADS][HEAD_BYTES];
    private final byte[][] signatures = new byte[HEADS][Signer.SIGNATURE_LENGTH];
    private Signer signer;
    private int head;

    @Setup
    public void signAll() {
        signer = new Ed25519Signer(Ed25519Signer.newSecret(random), library);
        Arrays.stream(heads).forEach(random::nextBytes);
        for (int i = 0; i < HEADS; i++) {
            sign();
        }
    }

    @Benchmark
    public void sign() {
        head = (head + 1) % HEADS;
        signer.sign(heads[head], HEAD_BYTES, signatures[head]);
    }

    @Benchmark
    public void verify() {
        head = (head + 1) % HEADS;
        if (!signer.verify(signer.key(), heads[head], HEAD_BYTES, signatures[head])) {
            throw new IllegalStateException("a true signature was refused");
        }
    }
}
