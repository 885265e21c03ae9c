package dev.lightcone.internal;

import dev.lightcone.math.RandomStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Inputs for a fuzz target in an ordinary build. Jazzer itself runs only with {@code JAZZER_FUZZ=1}, since its agent
 * would slow every other test in the JVM.
 */
public final class Mutants {
    private static final byte[] EDGES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

    private Mutants() {}

    /** Returns each seed, and so many copies of each with a few bytes changed and perhaps another length. */
    public static List<byte[]> of(Stream<byte[]> seeds, int copies) {
        RandomStream random = new RandomStream(1);
        List<byte[]> inputs = new ArrayList<>();
        seeds.forEach(seed -> {
            inputs.add(seed);
            for (int i = 0; i < copies; i++) {
                inputs.add(mutate(seed, random));
            }
        });
        return inputs;
    }

    private static byte[] mutate(byte[] seed, RandomStream random) {
        byte[] bytes = Arrays.copyOf(seed, random.nextInt(8) == 0 ? 1 + random.nextInt(seed.length + 8) : seed.length);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            // Headers and lengths are mostly near the start.
            int offset = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 64));
            bytes[offset] = random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : (byte) random.nextLong();
        }
        return bytes;
    }
}
