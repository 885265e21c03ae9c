package dev.lightcone.internal.follow;

import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.MoveEncoder;
import dev.lightcone.internal.feed.EntryCursor;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.ActionFormat;
import dev.lightcone.internal.world.OwnActions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What a player sends its referee: a move for each tick in which its action changes. They arrive in order and once, and
 * so do their commands. Until a tick is closed, the move aimed at it is what prediction takes for the seat's action.
 */
public final class Moves implements OwnActions {
    private static final int HEADER_BYTES = Wire.TAG_LENGTH + MoveEncoder.BLOCK_LENGTH;

    private record Command(long tick, ByteBuffer bytes) {}

    private final Self self;
    private final Controls controls;
    private final Ration ration;
    private final Tape tape = new Tape();
    private final EntryCursor entries = new EntryCursor(tape);
    /** A ring: where the action for each bound tick stands on the tape. */
    private final long[] positions;

    private final ArrayDeque<Command> unclosed = new ArrayDeque<>();
    private final MoveEncoder move = new MoveEncoder();
    private final UnsafeBuffer entry = new UnsafeBuffer(new byte[HEADER_BYTES + Short.BYTES + Limits.ACTION_BYTES]);
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private final UnsafeBuffer earlier = new UnsafeBuffer(0, 0);
    private long lastPosition = -1;
    private long firstTick;
    private long bound;
    private long commandsClosed;

    public Moves(Rules rules, Time time, Self self, Controls controls) {
        this.self = self;
        this.controls = controls;
        // Half of the referee's burst, so that it never has to hold a move back.
        ration = new Ration(time, Time.SECOND / 2);
        positions = new long[2 * rules.horizonTicks()];
    }

    public Tape tape() {
        return tape;
    }

    /** Returns the first tick that no move has been aimed at. */
    long bound() {
        return bound;
    }

    /** Returns whether the next move would carry commands, with so much of the tape acknowledged. */
    boolean hasRoomForCommands(long acked) {
        return controls.hasCommands()
                && self.isActing()
                && ration.hasRoom()
                && tape.end() - acked < Limits.ACTION_BYTES;
    }

    /** Aims nothing at the ticks before this one. */
    void skipTo(long tick) {
        if (bound < tick) {
            bound = tick;
            firstTick = tick;
        }
    }

    /** Binds the next tick, with so many bytes of commands. A turn's move is sent even if it is the same: it ends the turn. */
    void bind(int viewLag, int commandBytes, boolean isTurn) {
        int offset = HEADER_BYTES + Short.BYTES;
        int length = controls.take(viewLag, commandBytes, entry, offset);
        action.wrap(entry, offset, length);
        if (isTurn || commandBytes > 0 || !isAt(lastPosition, action)) {
            entry.putByte(0, (byte) MoveEncoder.TEMPLATE_ID);
            move.wrap(entry, Wire.TAG_LENGTH).tick((int) bound);
            entry.putShort(HEADER_BYTES, (short) length, ByteOrder.LITTLE_ENDIAN);
            lastPosition = tape.end() + HEADER_BYTES;
            tape.append(entry, 0, offset + length);
        }
        if (commandBytes > 0) {
            ration.spend(commandBytes, Limits.REFEREED_COMMAND_BYTES_PER_SECOND);
            List<ByteBuffer> commands = new ArrayList<>();
            Controls.listCommandsOf(action, 0, commands);
            commands.forEach(command -> unclosed.add(new Command(bound, command)));
        }
        positions[(int) (bound++ % positions.length)] = lastPosition;
    }

    /** Takes the action that the referee has closed for this seat, and returns whether it is the one that was aimed. */
    boolean onClosed(long tick, DirectBuffer closed) {
        onCommandsClosed(commandsClosed + ActionFormat.commandCount(closed, 0));
        return !isBound(tick) || isAt(position(tick), closed);
    }

    /** Says how many commands the referee has closed in all. */
    void onCommandsClosed(long count) {
        for (; commandsClosed < count && !unclosed.isEmpty(); commandsClosed++) {
            unclosed.remove();
        }
    }

    /** Forgets the moves that the referee holds, and that are aimed at earlier ticks. */
    void trim(long acked, long tick) {
        long needed = isBound(tick) ? position(tick) : tick < bound ? tape.start() : lastPosition;
        tape.discardBefore(Math.min(acked, needed));
    }

    /** Adds the commands that neither the confirmed nor the predicted game has run. One that came late is among them. */
    public void listCommands(long confirmedTick, long predictedTick, List<ByteBuffer> out) {
        for (Command command : unclosed) {
            if (command.tick < confirmedTick || command.tick >= predictedTick) {
                out.add(command.bytes.duplicate());
            }
        }
    }

    @Override
    public boolean isSecret(int seat, long tick) {
        return seat == self.seat() && isBound(tick);
    }

    @Override
    public void readSecret(long tick, DirectBuffer view) {
        entries.viewData(position(tick), view);
    }

    private boolean isBound(long tick) {
        return tick < bound && tick >= Math.max(firstTick, bound - positions.length) && position(tick) >= tape.start();
    }

    private long position(long tick) {
        return positions[(int) (tick % positions.length)];
    }

    private boolean isAt(long position, DirectBuffer other) {
        if (position < tape.start()) {
            return false;
        }
        entries.viewData(position, earlier);
        return earlier.compareTo(other) == 0;
    }
}
