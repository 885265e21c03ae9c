package dev.lightcone.benchmarks.suite;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.log.Commitments;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;

/** Commitments to 8 bytes of input, and the yardstick by which figures from other machines are scaled. */
public class HashBenchmark extends Defaults {
    private static final int ACTION_BYTES = 12;

    private final Sha256 sha256 = new Sha256();
    private final byte[] message = new byte[96];
    private final byte[] hash = new byte[Wire.HASH_LENGTH];

    private final Commitments commitments = new Commitments(new Stint(0, new PeerKey(hash), 0, Hash.ZERO));
    private final byte[] salt = new byte[Commitments.SALT_LENGTH];
    private final byte[] action = new byte[ACTION_BYTES];
    private final byte[] promised = commit().clone();

    @Benchmark
    public byte[] sha256Of96Bytes() {
        sha256.add(message, 0, message.length).finish(hash);
        return hash;
    }

    @Benchmark
    public final byte[] commit() {
        return commitments.of(1, salt, 0, action, 0, ACTION_BYTES);
    }

    @Benchmark
    public boolean verify() {
        return Arrays.equals(commit(), promised);
    }
}
