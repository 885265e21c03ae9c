package dev.lightcone.internal.world;

import static dev.lightcone.internal.world.ActionFormat.COMMAND_HEADER_BYTES;
import static dev.lightcone.internal.world.ActionFormat.INPUT_OFFSET;

import dev.lightcone.internal.Limits;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What the players of one island did in one tick. */
final class IslandActions {
    private static final int NO_INPUT = -1;

    private final Actions actions;
    private final UnsafeBuffer[] views;
    private final Loans loans = new Loans();
    private long presentSeats;

    // Where the last command was found, so that reading them in order is linear.
    private int cursorSeat;
    private int cursorIndex;
    private int cursorOffset;

    IslandActions(Actions actions, int seats) {
        this.actions = actions;
        views = new UnsafeBuffer[seats];
        Arrays.setAll(views, seat -> new UnsafeBuffer());
    }

    /** Reads the known actions of a set of seats. */
    void read(long seats, long tick) {
        long present = 0;
        for (long left = seats; left != 0; left &= left - 1) {
            int seat = Long.numberOfTrailingZeros(left);
            present |= actions.read(seat, tick, views[seat]) ? 1L << seat : 0;
        }
        presentSeats = present;
        loans.recall();
        cursorSeat = -1;
    }

    long presentSeats() {
        return presentSeats;
    }

    boolean isPresent(int actor) {
        return actor < views.length && (presentSeats & (1L << actor)) != 0;
    }

    int viewLag(int actor) {
        return isPresent(actor) ? ActionFormat.viewLag(views[actor], 0) : 0;
    }

    ByteBuffer input(int actor) {
        return isPresent(actor)
                ? loans.lend(actor, views[actor], INPUT_OFFSET, ActionFormat.inputLength(views[actor], 0))
                : loans.lend(NO_INPUT, views[0], 0, 0);
    }

    int commandCount(int actor) {
        return isPresent(actor) ? ActionFormat.commandCount(views[actor], 0) : 0;
    }

    ByteBuffer command(int actor, int index) {
        Objects.checkIndex(index, commandCount(actor));
        DirectBuffer action = views[actor];
        if (actor != cursorSeat || index < cursorIndex) {
            cursorSeat = actor;
            cursorIndex = 0;
            cursorOffset = INPUT_OFFSET + ActionFormat.inputLength(action, 0);
        }
        for (; cursorIndex < index; cursorIndex++) {
            cursorOffset += COMMAND_HEADER_BYTES + ActionFormat.commandLength(action, cursorOffset);
        }
        return loans.lend(
                (1 + index) * Limits.SEATS + actor,
                action,
                cursorOffset + COMMAND_HEADER_BYTES,
                ActionFormat.commandLength(action, cursorOffset));
    }
}
