package dev.lightcone.internal.log;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Actions;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Every seat's latest log and its timeline: what this peer knows of who did what. */
public final class Logs implements Actions {
    /** Actions are kept this long, so that a peer which was away can return from its own checkpoint. */
    private static final int KEPT_SECONDS = 30;

    private static final int KEPT_BYTES_PER_SEAT = 4 << 20;

    private final Timeline[] timelines;
    private final @Nullable SeatLog[] logs;
    private final @Nullable Signer signer;
    private final Rules rules;
    private long open;
    private long fenced;

    /** The seats that were removed before this peer had all of their logs. */
    private long cutShort;

    private long tickLimit;

    /** Starts with every seat absent, keeping nothing before {@code firstTick}. */
    public Logs(Rules rules, Signer signer, long firstTick) {
        this.rules = rules;
        this.signer = rules.protection() == Protection.SIGNED ? signer : null;
        timelines = new Timeline[rules.seats()];
        logs = new SeatLog[rules.seats()];
        Arrays.setAll(timelines, seat -> new Timeline(firstTick));
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return timelines[seat].isKnown(tick);
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        return timelines[seat].read(tick, view);
    }

    public Timeline timeline(int seat) {
        return timelines[seat];
    }

    /** Returns the log of the seat's current or last stint, if this peer has followed it. */
    public @Nullable SeatLog log(int seat) {
        return seat < logs.length ? logs[seat] : null;
    }

    /** Returns the seat's log if it belongs to that stint. */
    public @Nullable SeatLog log(int seat, int stintTag) {
        SeatLog log = log(seat);
        return log != null && log.stint().tag() == stintTag ? log : null;
    }

    /** Returns the log of a seat that is present. */
    public SeatLog openLog(int seat) {
        return Objects.requireNonNull(logs[seat]);
    }

    /** Returns which of these seats could still choose their action for the tick. */
    public long unbound(long seats, long tick) {
        long unbound = 0;
        for (long s = seats & (open | fenced | cutShort); s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            if (Seats.has(open, seat) ? openLog(seat).bound() <= tick : isAbsentSeatUnbound(seat, tick)) {
                unbound |= Seats.of(seat);
            }
        }
        return unbound;
    }

    /** Returns the absent seats whose last actions this peer still lacks. */
    public long lackingTails() {
        for (long s = cutShort; s != 0; s &= s - 1) {
            if (!timelines[Seats.first(s)].lacksTail()) {
                cutShort &= ~Long.lowestOneBit(s);
            }
        }
        return cutShort;
    }

    /** Returns whether the log may grow: what can't be stepped yet is buffered only up to a limit. */
    public boolean hasRoom(SeatLog log) {
        return log.revealed() < tickLimit;
    }

    public void bufferUpTo(long tick) {
        tickLimit = tick;
    }

    public SeatLog admit(Stint stint) {
        int seat = stint.seat();
        timelines[seat].presentFrom(stint.firstTick());
        SeatLog log = new SeatLog(stint, timelines[seat], signer, 2 * rules.horizonTicks());
        logs[seat] = log;
        open |= Seats.of(seat);
        return log;
    }

    /** Ends a present seat's log at a position, and makes the seat absent from a tick. */
    public void remove(int seat, long position, long tick) {
        openLog(seat).cut(position, tick);
        timelines[seat].absentFrom(tick);
        open &= ~Seats.of(seat);
        cutShort |= timelines[seat].lacksTail() ? Seats.of(seat) : 0;
    }

    /** Treats an absent seat as unbound and unknown from the tick on, until {@link #thaw}. */
    public void fence(int seat, long tick) {
        timelines[seat].fenceAt(tick);
        fenced |= Seats.of(seat);
    }

    /** Lifts the fences and limits of a verdict that has been decided. */
    public void thaw() {
        for (int seat = 0; seat < timelines.length; seat++) {
            timelines[seat].fenceAt(Long.MAX_VALUE);
            if (Seats.has(open, seat)) {
                openLog(seat).limitTo(Long.MAX_VALUE);
            }
        }
        fenced = 0;
    }

    /** Forgets what no peer will ask for. The actions from just before {@code checkpointTick} on always stay. */
    public void trim(long settledTick, long checkpointTick) {
        long needed = checkpointTick - 1;
        long wanted = Math.min(needed, settledTick - (long) KEPT_SECONDS * rules.tickRate());
        for (int seat = 0; seat < timelines.length; seat++) {
            timelines[seat].discardBefore(timelines[seat].byteCount() > KEPT_BYTES_PER_SEAT ? needed : wanted);
            SeatLog log = logs[seat];
            if (log != null) {
                // No present peer is more than two horizons behind; the rest is for one that was briefly absent.
                log.discardBefore(settledTick - 2L * rules.horizonTicks() - 2L * rules.tickRate());
            }
        }
    }

    private boolean isAbsentSeatUnbound(int seat, long tick) {
        Timeline timeline = timelines[seat];
        return timeline.isFenced(tick)
                || (timeline.lacksTail()
                        && !timeline.isKnown(tick)
                        && openLog(seat).bound() <= tick);
    }
}
