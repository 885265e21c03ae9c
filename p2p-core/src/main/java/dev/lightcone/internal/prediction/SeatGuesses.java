package dev.lightcone.internal.prediction;

import dev.lightcone.Game;
import dev.lightcone.Guesser;
import dev.lightcone.Rewindable;
import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.world.ActionFormat;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.GameFault;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** One seat's guessed actions: its last known input with no commands, unless the game guesses better. */
final class SeatGuesses {
    private static final int INPUT_OFFSET = ActionFormat.INPUT_OFFSET;
    private static final int SLOT_BYTES = INPUT_OFFSET + Limits.INPUT_BYTES;
    private static final int ABSENT = 0;

    private final int seat;
    private final Actions known;
    private final int[] lengths;
    private final UnsafeBuffer slots = new UnsafeBuffer(0, 0);
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private final ActionEncoder encoder = new ActionEncoder();
    private final ByteBuffer input = ByteBuffer.allocate(Limits.INPUT_BYTES);

    private @Nullable Guesser guesser;
    private boolean readsViewLag;
    private int viewLag;
    private long lastAllowedTick = -1;

    // The guesses that are still open.
    private long firstTick;
    private long endTick;

    SeatGuesses(int seat, Actions known, int mostOpenTicks) {
        this.seat = seat;
        this.known = known;
        lengths = new int[mostOpenTicks + 1];
    }

    void restart(Game game) {
        guesser = game instanceof Guesser own ? own : null;
        readsViewLag = game instanceof Rewindable;
        firstTick = endTick;
    }

    void allow(long tick) {
        lastAllowedTick = Math.max(lastAllowedTick, tick);
    }

    void forbid() {
        lastAllowedTick = -1;
    }

    boolean isAllowed(long tick) {
        return tick <= lastAllowedTick;
    }

    boolean isOpen() {
        return firstTick < endTick;
    }

    /** Returns whether the newest guess has yet to meet its action. */
    boolean isAhead() {
        return isOpen() && !known.isKnown(seat, endTick - 1);
    }

    /** Guesses the tick after the last one that was known or guessed. Returns false for absence. */
    boolean guess(long tick, DirectBuffer view) {
        if (slots.capacity() == 0) {
            slots.wrap(new byte[lengths.length * SLOT_BYTES]); // Most seats of a large match are never near.
        }
        firstTick = isOpen() ? firstTick : tick;
        endTick = tick + 1;
        int slot = slot(tick);
        if (known.absence(seat, tick) != Turn.Presence.PRESENT) {
            lengths[slot] = ABSENT;
            return false;
        }
        readLastKnown();
        improve(tick);
        lengths[slot] = encoder.wrap(slots, slot * SLOT_BYTES)
                .viewLag(viewLag)
                .commandCount((short) 0)
                .putInput(input.array(), 0, input.limit())
                .encodedLength();
        view.wrap(slots, slot * SLOT_BYTES, lengths[slot]);
        return true;
    }

    /** Closes the guesses whose actions have come, and returns false at the first that was wrong. */
    boolean verify() {
        for (; isOpen() && known.isKnown(seat, firstTick); firstTick++) {
            if (!wasRight(firstTick)) {
                return false;
            }
        }
        return true;
    }

    private void readLastKnown() {
        input.clear().limit(0);
        if (known.read(seat, firstTick - 1, action)) {
            int length = ActionFormat.inputLength(action, 0);
            action.getBytes(INPUT_OFFSET, input.limit(length).array(), 0, length);
            // A command names the moment at which it was given, where held input has a steady lag.
            viewLag = ActionFormat.commandCount(action, 0) == 0 ? ActionFormat.viewLag(action, 0) : viewLag;
        }
    }

    private void improve(long tick) {
        try {
            if (guesser != null) {
                guesser.guess(seat, (int) (tick - firstTick + 1), input.order(ByteOrder.BIG_ENDIAN));
            }
        } catch (Throwable e) {
            throw new GameFault(tick, seat, "guess", e);
        }
    }

    private boolean wasRight(long tick) {
        int slot = slot(tick);
        if (!known.read(seat, tick, action)) {
            return lengths[slot] == ABSENT;
        }
        boolean isSame = action.capacity() == lengths[slot];
        int first = readsViewLag ? 0 : ActionEncoder.commandCountEncodingOffset();
        for (int i = first; isSame && i < lengths[slot]; i++) {
            isSame = action.getByte(i) == slots.getByte(slot * SLOT_BYTES + i);
        }
        return isSame;
    }

    private int slot(long tick) {
        return (int) (tick % lengths.length);
    }
}
