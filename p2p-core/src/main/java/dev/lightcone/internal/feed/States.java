package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.StateEncoder;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.world.Checkpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints that a source keeps for joiners. One is copied only when somebody waits for it; but spectators that are
 * kept behind need an old one, so for them a few are kept all the time.
 */
public final class States {
    /** A copy of the checkpoint at a mark. */
    record State(Mark mark, Message bytes, long atNs) {}

    private final Time time;
    private final long delayNs;
    private final long spacingNs;
    private final List<State> kept = new ArrayList<>();
    private long askedNs = Time.NEVER;
    private long pinnedTick = Long.MAX_VALUE;

    States(Time time, long delayNs) {
        this.time = time;
        this.delayNs = delayNs;
        spacingNs = Math.max(Timings.KEPT_SECONDS * Time.SECOND, delayNs / 2);
    }

    /** Returns whether the feed should be {@linkplain Feed#offer offered} a checkpoint. */
    public boolean isWanted() {
        long ageNs = kept.isEmpty() ? Long.MAX_VALUE : time.since(kept.get(kept.size() - 1).atNs);
        return (isAskedFor() && ageNs > Timings.FRESH_STATE_NS) || (delayNs > 0 && ageNs > spacingNs);
    }

    public boolean isAskedFor() {
        return time.since(askedNs) < Time.SECOND;
    }

    /** Says that somebody waits for a state. It must be said again every second. */
    public void ask() {
        askedNs = time.nowNs();
    }

    /** Keeps the feed from a tick on, whose state is on its way; {@code Long.MAX_VALUE} for none. */
    public void pin(long tick) {
        pinnedTick = tick;
    }

    public long bytes() {
        return kept.stream().mapToLong(state -> state.bytes.length()).sum();
    }

    /** Returns the newest state that a follower may have, if it gets the feed up to a position. */
    @Nullable
    State newest(long limit, boolean isDelayed) {
        for (int i = kept.size() - 1; i >= 0; i--) {
            State state = kept.get(i);
            boolean isFresh = (isDelayed && delayNs > 0) || time.since(state.atNs) <= Timings.FRESH_STATE_NS;
            if (state.mark.position() < limit && isFresh) {
                return state;
            }
        }
        return null;
    }

    /** An old state is worth offering only to somebody who waits. Else it would pass for fresh, and hold the feed's past. */
    boolean isWorthOffering(Mark mark) {
        return isAskedFor() || time.since(mark.atNs()) <= Timings.FRESH_STATE_NS;
    }

    void add(Mark mark, Checkpoint checkpoint) {
        kept.removeIf(state -> state.mark.tick() == mark.tick());
        byte[] bytes = Arrays.copyOf(checkpoint.array(), checkpoint.length());
        kept.add(new State(mark, Message.of(StateEncoder.TEMPLATE_ID, bytes), time.nowNs()));
    }

    boolean needs(Mark mark) {
        return mark.tick() >= pinnedTick
                || (!kept.isEmpty() && mark.tick() >= kept.get(0).mark.tick());
    }

    /** Drops the states from before a position, and those that no joiner would get. */
    void trim(long start) {
        for (int i = kept.size() - 1; i >= 0; i--) {
            State state = kept.get(i);
            boolean isSuperseded = i + 1 < kept.size() && time.since(kept.get(i + 1).atNs) > delayNs + Time.SECOND;
            boolean isCrowded = i > 0 && state.atNs - kept.get(i - 1).atNs < spacingNs;
            boolean isSpare =
                    time.since(state.atNs) > Timings.FRESH_STATE_NS && (delayNs == 0 || isSuperseded || isCrowded);
            if (isSpare || state.mark.position() < start) {
                kept.remove(i);
            }
        }
    }
}
