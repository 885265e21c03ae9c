package dev.lightcone.internal.replay;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.world.Actions;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Every seat's action, kind of absence and profile in one tick, which it gives for whatever tick is asked. At first all
 * seats are {@code ABSENT}, with the setup's profiles.
 */
final class ActionRow implements Actions {
    private final byte[][] actions;

    /** 0 for an absent seat: no action is empty. */
    private final int[] lengths;

    private final Turn.Presence[] absences;

    /** Null for the one in the setup. */
    private final @Nullable Profile[] profiles;

    ActionRow(int seats) {
        actions = new byte[seats][256];
        lengths = new int[seats];
        absences = new Turn.Presence[seats];
        profiles = new Profile[seats];
        clear();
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

    void setSeat(int seat, Turn.Presence absence, @Nullable Profile profile) {
        absences[seat] = absence;
        profiles[seat] = profile;
    }

    void setAll(ActionRow other) {
        for (int seat = 0; seat < seats(); seat++) {
            lengths[seat] = other.lengths[seat];
            actions[seat] = Arrays.copyOf(other.actions[seat], lengths[seat]);
            setSeat(seat, other.absences[seat], other.profiles[seat]);
        }
    }

    int totalBytes() {
        int bytes = Arrays.stream(lengths).sum();
        for (Profile profile : profiles) {
            bytes += profile == null
                    ? 0
                    : profile.name().length() + profile.data().remaining();
        }
        return bytes;
    }

    void clear() {
        Arrays.fill(lengths, 0);
        Arrays.fill(absences, Turn.Presence.ABSENT);
        Arrays.fill(profiles, null);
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

    @Override
    public Turn.Presence absence(int seat, long tick) {
        return absences[seat];
    }

    @Override
    public @Nullable Profile profile(int seat, long tick) {
        return profiles[seat];
    }
}
