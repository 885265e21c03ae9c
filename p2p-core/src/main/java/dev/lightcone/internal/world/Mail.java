package dev.lightcone.internal.world;

import dev.lightcone.internal.Check;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The messages under way between the islands and the global state, by the tick in which they are read. */
final class Mail {
    private static final int BROADCASTS_PER_TICK = 1024;
    private static final int END_OF_LIST = -1;

    private final int horizonTicks;
    private final Messages[] announcements;
    private Messages[] broadcasts;
    private final Loans loans = new Loans();
    private final byte[] scratch = new byte[Messages.MESSAGE_BYTES];

    Mail(int horizonTicks) {
        this.horizonTicks = horizonTicks;
        announcements = new Messages[horizonTicks + 1];
        broadcasts = new Messages[horizonTicks + 1];
        Arrays.setAll(announcements, slot -> new Messages());
        Arrays.setAll(broadcasts, slot -> new Messages());
    }

    int horizonTicks() {
        return horizonTicks;
    }

    /** For an instance that steps no global state: reads another's broadcasts from now on. */
    void listenTo(Mail other) {
        broadcasts = other.broadcasts;
    }

    Messages announcements(long tick) {
        return announcements[(int) (tick % announcements.length)];
    }

    Messages broadcasts(long tick) {
        return broadcasts[(int) (tick % broadcasts.length)];
    }

    void broadcast(long sentTick, ByteBuffer message) {
        addBroadcast(sentTick + horizonTicks, message);
    }

    /** Returns the broadcasts that a tick has sent. */
    Messages sentIn(long tick) {
        return broadcasts(tick + horizonTicks);
    }

    void forget(long tick) {
        announcements(tick).clear();
        broadcasts(tick).clear();
    }

    void copyFrom(Mail other) {
        for (int slot = 0; slot < broadcasts.length; slot++) {
            announcements[slot].copyFrom(other.announcements[slot]);
            broadcasts[slot].copyFrom(other.broadcasts[slot]);
        }
    }

    /** Writes the broadcasts. With all frontiers level at the tick, no announcement is under way. */
    void save(DataOutput out, long tick) throws IOException {
        for (int ticksLeft = 0; ticksLeft < horizonTicks; ticksLeft++) {
            Messages messages = broadcasts(tick + ticksLeft);
            for (int i = 0; i < messages.count(); i++) {
                loans.recall();
                ByteBuffer message = messages.lend(i, loans);
                int length = message.remaining();
                message.get(scratch, 0, length);
                out.writeShort(ticksLeft);
                out.writeShort(length);
                out.write(scratch, 0, length);
            }
        }
        out.writeShort(END_OF_LIST);
    }

    void load(DataInput in, long tick) throws IOException {
        for (int ticksLeft = in.readShort(); ticksLeft != END_OF_LIST; ticksLeft = in.readShort()) {
            Check.range("a broadcast's ticks left", ticksLeft, 0, horizonTicks - 1);
            int length = Check.range("a broadcast's length", in.readShort(), 0, scratch.length);
            in.readFully(scratch, 0, length);
            addBroadcast(tick + ticksLeft, ByteBuffer.wrap(scratch, 0, length));
        }
    }

    private void addBroadcast(long arrivalTick, ByteBuffer message) {
        Messages messages = broadcasts(arrivalTick);
        if (messages.count() == BROADCASTS_PER_TICK) {
            throw new IllegalStateException("a tick may broadcast up to " + BROADCASTS_PER_TICK + " messages");
        }
        messages.add(0, message);
    }
}
