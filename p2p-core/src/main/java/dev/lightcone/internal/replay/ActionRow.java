package dev.lightcone.internal.replay;

import dev.lightcone.internal.world.Actions;
import java.util.Arrays;
import org.agrona.DirectBuffer;

/** Every seat's action in one tick, which it gives for whatever tick is asked. At first all seats are absent. */
final class ActionRow implements Actions {
    private final byte[][] actions;

    /** 0 for an absent seat: no action is empty. */
    private final int[] lengths;

    ActionRow(int seats) {
        actions = new byte[seats][256];
        lengths = new int[seats];
    }

    int seats() {
        return lengths.length;
    }

    boolean isPresent(int seat) {
        return lengths[seat] > 0;
    }

    byte[] array(int seat) {
        return actions[seat];
    }

    boolean holds(int seat, DirectBuffer action, int length) {
        boolean isEqual = length == lengths[seat];
        for (int i = 0; isEqual && i < length; i++) {
            isEqual = actions[seat][i] == action.getByte(i);
        }
        return isEqual;
    }

    void set(int seat, DirectBuffer source, int offset, int length) {
        if (length > actions[seat].length) {
            actions[seat] = new byte[2 * Integer.highestOneBit(length)];
        }
        if (length > 0) {
            source.getBytes(offset, actions[seat], 0, length);
        }
        lengths[seat] = length;
    }

    void setAll(ActionRow other) {
        for (int seat = 0; seat < seats(); seat++) {
            lengths[seat] = other.lengths[seat];
            actions[seat] = Arrays.copyOf(other.actions[seat], lengths[seat]);
        }
    }

    int totalBytes() {
        return Arrays.stream(lengths).sum();
    }

    void clear() {
        Arrays.fill(lengths, 0);
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return true;
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        view.wrap(actions[seat], 0, lengths[seat]);
        return isPresent(seat);
    }
}
