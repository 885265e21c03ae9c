package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.LongRevealEncoder;
import dev.lightcone.internal.codecs.wire.OpenEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.codecs.wire.SameEncoder;
import dev.lightcone.internal.log.Commitments;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Gives a tick another action, with a commitment to match, so that each story is flawless by itself and only peers
 * who compare notes can tell. The other action is the last one again, with one bit changed. It does so again and again,
 * since a game may ignore any one action, as the arena does a dead fighter's.
 */
final class SecondStory implements Story.Liar {
    private static final int OPEN_ACTION_OFFSET = Wire.TAG_LENGTH + OpenEncoder.actionHeaderLength();
    private static final long NONE = -1;
    private static final int TICKS_BETWEEN_FORKS = 20;

    private final byte[] salt = new byte[Commitments.SALT_LENGTH];
    private byte[] action = new byte[0];
    private long firstUnbound;
    private long firstUnrevealed;
    private long forkedTick = NONE;

    @Override
    public void retell(Accomplice accomplice, byte[] entry) {
        if (forkedTick != NONE && firstUnrevealed > forkedTick + TICKS_BETWEEN_FORKS) {
            forkedTick = NONE;
            action = new byte[0];
        }
        boolean mayFork = forkedTick == NONE && accomplice.isTimeToCheat();
        switch (entry[0]) {
            case CommitEncoder.TEMPLATE_ID ->
                commit(entry, mayFork, accomplice.keys().logId());
            case RevealEncoder.TEMPLATE_ID -> reveal(entry);
            case LongRevealEncoder.TEMPLATE_ID -> firstUnrevealed++;
            case OpenEncoder.TEMPLATE_ID -> open(entry, mayFork);
            case SameEncoder.TEMPLATE_ID -> firstUnbound = ++firstUnrevealed;
            default -> {}
        }
    }

    private void commit(byte[] entry, boolean mayFork, byte[] logId) {
        if (mayFork && action.length > 0) {
            forkedTick = firstUnbound;
            alter(action, 0);
            byte[] tick = ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(forkedTick)
                    .array();
            System.arraycopy(Hash.of(logId, tick, salt, action).bytes(), 0, entry, Wire.TAG_LENGTH, Wire.HASH_LENGTH);
        }
        firstUnbound++;
    }

    /** If the true action has another length, the story falls apart here, as a false reveal. */
    private void reveal(byte[] entry) {
        if (forkedTick == NONE) {
            action = Arrays.copyOfRange(entry, FalseReveal.ACTION_OFFSET, entry.length);
        } else if (forkedTick == firstUnrevealed && entry.length == FalseReveal.ACTION_OFFSET + action.length) {
            System.arraycopy(salt, 0, entry, FalseReveal.SALT_OFFSET, salt.length);
            System.arraycopy(action, 0, entry, FalseReveal.ACTION_OFFSET, action.length);
        }
        firstUnrevealed++;
    }

    private void open(byte[] entry, boolean mayFork) {
        if (mayFork) {
            forkedTick = firstUnbound;
            alter(entry, OPEN_ACTION_OFFSET);
        }
        firstUnbound = ++firstUnrevealed;
    }

    /** Changes the held input if there is one, and else the view lag. */
    private static void alter(byte[] bytes, int actionOffset) {
        int inputLengthOffset = actionOffset + ActionEncoder.BLOCK_LENGTH;
        bytes[bytes[inputLengthOffset] == 0 ? actionOffset : inputLengthOffset + 1] ^= 1;
    }
}
