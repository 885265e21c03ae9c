package dev.lightcone.internal.log;

import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.wire.Tape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;

/** The commands that this peer has lately bound to ticks, kept so that it can tell which of them never ran. */
public final class BoundCommands {
    private static final int MOST_BYTES = 8 << 20;
    private static final int TICK = 0;
    private static final int SEAT = TICK + Long.BYTES;
    private static final int STINT = SEAT + Integer.BYTES;
    private static final int LENGTH = STINT + Integer.BYTES;
    private static final int HEADER_BYTES = LENGTH + Integer.BYTES;

    private final UnsafeBuffer header = new UnsafeBuffer(new byte[HEADER_BYTES]);
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private Tape actions = new Tape();

    /** Hears of a command that was bound to a tick in which its seat turned out to be absent. */
    public interface Listener {
        void onLost(long tick, ByteBuffer command);
    }

    /** Forgets those before the tick, and the oldest of too many. */
    public void discardBefore(long tick) {
        while (actions.length() > 0 && (oldest().getLong(TICK) < tick || actions.length() > MOST_BYTES)) {
            actions.discardBefore(actions.start() + oldest().capacity());
        }
    }

    /** Reports, oldest first, those that the roster has no place for, and forgets them. */
    public void takeLost(Roster roster, Listener listener) {
        Tape kept = new Tape();
        for (; actions.length() > 0; actions.discardBefore(actions.start() + view.capacity())) {
            long tick = oldest().getLong(TICK);
            Stint stint = roster.spell(view.getInt(SEAT)).at(tick).stint();
            if (stint != null && stint.tag() == view.getInt(STINT)) {
                kept.append(actions.array(), actions.index(actions.start()), view.capacity());
            } else {
                List<ByteBuffer> commands = new ArrayList<>();
                Controls.listCommandsOf(view, HEADER_BYTES, commands);
                commands.forEach(command -> listener.onLost(tick, command));
            }
        }
        actions = kept;
    }

    void add(Stint stint, long tick, byte[] action, int offset, int length) {
        header.putLong(TICK, tick);
        header.putInt(SEAT, stint.seat());
        header.putInt(STINT, stint.tag());
        header.putInt(LENGTH, length);
        actions.append(header.byteArray(), 0, HEADER_BYTES);
        actions.append(action, offset, length);
    }

    private UnsafeBuffer oldest() {
        int index = actions.index(actions.start());
        view.wrap(actions.array(), index, HEADER_BYTES);
        view.wrap(actions.array(), index, HEADER_BYTES + view.getInt(LENGTH));
        return view;
    }
}
