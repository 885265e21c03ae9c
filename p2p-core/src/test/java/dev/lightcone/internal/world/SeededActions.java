package dev.lightcone.internal.world;

import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.codecs.action.CommandEncoder;
import dev.lightcone.math.RandomStream;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/** Actions drawn from a seed, held for a few ticks each, with spells of absence. All are known at first. */
public final class SeededActions implements Actions {
    private final long seed;
    private final long[] knownTicks = new long[64];

    public SeededActions(long seed) {
        this.seed = seed;
        knowUpTo(Long.MAX_VALUE);
    }

    public static byte[] action(int viewLag, byte[] input, byte[]... commands) {
        ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
        int length = new ActionEncoder()
                .wrap(buffer, 0)
                .viewLag(viewLag)
                .commandCount((short) commands.length)
                .putInput(input, 0, input.length)
                .limit();
        for (byte[] command : commands) {
            length = new CommandEncoder()
                    .wrap(buffer, length)
                    .putPayload(command, 0, command.length)
                    .limit();
        }
        return Arrays.copyOf(buffer.byteArray(), length);
    }

    /** Returns actions that are all known, and the same for every seat and tick. */
    public static Actions always(byte[] action) {
        return new Actions() {
            @Override
            public boolean isKnown(int seat, long tick) {
                return true;
            }

            @Override
            public boolean read(int seat, long tick, DirectBuffer view) {
                view.wrap(action);
                return true;
            }
        };
    }

    public SeededActions knowUpTo(long endTick) {
        Arrays.fill(knownTicks, endTick);
        return this;
    }

    public void learn(int seat, int ticks) {
        knownTicks[seat] += ticks;
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return tick < knownTicks[seat];
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        if (!isKnown(seat, tick)) {
            throw new AssertionError("seat " + seat + "'s action for tick " + tick + " was read before it was known");
        }
        RandomStream random = new RandomStream(seed + 1_000_003L * seat + tick / 4);
        if (random.nextInt(12) == 0) {
            return false;
        }
        byte[][] commands = new byte[Math.max(0, random.nextInt(12) - 8)][];
        Arrays.setAll(commands, i -> bytes(random));
        view.wrap(action(random.nextInt(40 * 256), bytes(random), commands));
        return true;
    }

    private static byte[] bytes(RandomStream random) {
        byte[] bytes = new byte[random.nextInt(6)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) random.nextLong();
        }
        return bytes;
    }
}
