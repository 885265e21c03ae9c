package dev.lightcone.internal.referee;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.codecs.wire.MoveDecoder;
import dev.lightcone.internal.feed.EntryCursor;
import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.world.ActionFormat;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** One visit's moves as they reach the referee, and the action that they come to in each tick. */
final class SeatMoves {
    /** Twice what an honest player has under way at most. */
    static final int MOST_BYTES = 4 * Limits.ACTION_BYTES;

    private final Tape tape = new Tape();
    private final EntryCursor entry = new EntryCursor(tape);
    private final Ration ration;
    private final MoveDecoder move = new MoveDecoder();
    private final ActionEncoder encoder = new ActionEncoder();
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private final byte[] input = new byte[Limits.INPUT_BYTES];
    private int inputLength;
    private int viewLag;
    private long checked;
    private long newestTick = -1;
    private long commandsRun;

    /** The ration is the seat's, and outlives a visit. */
    SeatMoves(Ration ration) {
        this.ration = ration;
    }

    Tape tape() {
        return tape;
    }

    long commandsRun() {
        return commandsRun;
    }

    /** Returns whether a move for this turn has come, and may be taken. */
    boolean hasEnded(long turn) {
        return newestTick >= turn && ration.hasRoom();
    }

    /** Checks the moves that have arrived. No move after a malformed one counts. */
    void check(long headTick) {
        for (; entry.moveTo(checked, tape.end()); checked = entry.end()) {
            MalformedException.unless(entry.templateId() == MoveDecoder.TEMPLATE_ID, "a move");
            entry.viewData(entry.dataPosition(), action);
            MalformedException.unless(ActionFormat.isWellFormed(action, 0, action.capacity()), "an action");
            newestTick = aim(headTick);
        }
    }

    /**
     * Writes the action for a tick: the newest input that was aimed at it or earlier, and the commands of all such moves, as
     * far as they fit. Returns its length.
     *
     * @param runsCommands false for an absent seat, whose commands wait for its return
     * @param commands room for those of one action
     */
    int close(long tick, boolean runsCommands, MutableDirectBuffer commands, MutableDirectBuffer out) {
        int count = 0;
        int bytes = 0;
        int lag = viewLag;
        while (entry.moveTo(tape.start(), checked) && aim(tick) <= tick) {
            entry.viewData(entry.dataPosition(), action);
            int more = ActionFormat.commandCount(action, 0);
            int offset = ActionFormat.INPUT_OFFSET + ActionFormat.inputLength(action, 0);
            int moreBytes = action.capacity() - offset;
            boolean fits = (count == 0 || count + more <= ActionFormat.MOST_COMMANDS)
                    && bytes + action.capacity() <= Limits.ACTION_BYTES;
            if (!fits || (more > 0 && !(runsCommands && ration.hasRoom()))) {
                break;
            }
            inputLength = ActionFormat.inputLength(action, 0);
            action.getBytes(ActionFormat.INPUT_OFFSET, input, 0, inputLength);
            if (more == 0) {
                viewLag = ActionFormat.viewLag(action, 0);
                lag = count == 0 ? viewLag : lag;
            } else {
                // A command that comes late was still given at the moment that its player saw.
                int lateLag = ActionFormat.viewLag(action, 0) + ActionFormat.lagUnits((double) (tick - aim(tick)));
                lag = count == 0 ? Math.min(lateLag, ActionEncoder.viewLagMaxValue()) : lag;
                commands.putBytes(bytes, action, offset, moreBytes);
                ration.spend(moreBytes, Limits.REFEREED_COMMAND_BYTES_PER_SECOND);
                count += more;
                bytes += moreBytes;
            }
            tape.discardBefore(entry.end());
        }
        commandsRun += count;
        int head = encoder.wrap(out, 0)
                .viewLag(lag)
                .commandCount((short) count)
                .putInput(input, 0, inputLength)
                .encodedLength();
        out.putBytes(head, commands, 0, bytes);
        return head + bytes;
    }

    private long aim(long nearTick) {
        return nearTick + (entry.read(move).tick() - (int) nearTick);
    }
}
