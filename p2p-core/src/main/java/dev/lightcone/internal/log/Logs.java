package dev.lightcone.internal.log;

import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.OwnActions;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Every seat's latest log and its timeline: what this peer knows of who did what. Until it is briefed, nothing. */
public final class Logs implements Actions, OwnActions {
    private static final int KEPT_BYTES_PER_SEAT = 4 << 20;
    private static final int UNSETTLED_BYTES_PER_SEAT = 16 << 20;

    private final Rules rules;
    private final Signer signer;
    private final Supplier<Roster> roster;
    private final Timeline[] timelines;
    private final @Nullable SeatLog[] logs;
    private @Nullable Author author;
    private boolean isBriefed;
    private long open;
    private long fenced;
    private long bufferedFrom;
    private long bufferedTo;

    public Logs(Rules rules, Signer signer, Supplier<Roster> roster) {
        this.rules = rules;
        this.signer = signer;
        this.roster = roster;
        timelines = new Timeline[rules.seats()];
        logs = new SeatLog[rules.seats()];
        clear();
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return timelines[seat].isKnown(tick);
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        return timelines[seat].read(tick, view);
    }

    @Override
    public Turn.Presence absence(int seat, long tick) {
        return roster.get().spell(seat).at(tick).presence();
    }

    @Override
    public @Nullable Profile profile(int seat, long tick) {
        return roster.get().spell(seat).at(tick).profile();
    }

    @Override
    public boolean isSecret(int seat, long tick) {
        return author != null && author.log().stint().seat() == seat && author.isSecret(tick);
    }

    @Override
    public void readSecret(long tick, DirectBuffer view) {
        Objects.requireNonNull(author).readSecret(tick, view);
    }

    /** Returns whether there is a log for every present seat. */
    public boolean isBriefed() {
        return isBriefed;
    }

    /** Starts the present seats' logs at the match's first tick. */
    public void begin() {
        startAt(Math.max(0, roster.get().firstTick() - 1));
        Seats.list(roster.get().present()).forEach(seat -> admit(roster.get().stint(seat)));
    }

    /** Forgets everything, and returns other logs that hold it instead. */
    public Logs setAside() {
        Logs aside = empty();
        aside.take(this);
        clear();
        return aside;
    }

    /** Takes over what other logs hold. */
    public void take(Logs other) {
        System.arraycopy(other.timelines, 0, timelines, 0, timelines.length);
        System.arraycopy(other.logs, 0, logs, 0, logs.length);
        author = other.author;
        isBriefed = other.isBriefed;
        open = other.open;
        fenced = other.fenced;
    }

    /** Returns the writer of this peer's own log, while it has a stint. */
    public @Nullable Author author() {
        return author;
    }

    public void setAuthor(@Nullable Author current) {
        author = current;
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
        for (long s = seats & (open | fenced); s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            if (Seats.has(open, seat) ? openLog(seat).bound() <= tick : !timelines[seat].isKnown(tick)) {
                unbound |= Seats.of(seat);
            }
        }
        return unbound;
    }

    /** Returns the present seats whose action for the tick hasn't arrived. */
    public long unrevealed(long tick) {
        long seats = 0;
        for (long s = open; s != 0; s &= s - 1) {
            seats |= openLog(Seats.first(s)).revealed() <= tick ? Long.lowestOneBit(s) : 0;
        }
        return seats;
    }

    /** Returns the first tick for which no seat that is now absent has shown its action. */
    public long firstUnshownByAbsent() {
        long tick = 0;
        for (int seat = 0; seat < timelines.length; seat++) {
            tick = Seats.has(open, seat) ? tick : Math.max(tick, timelines[seat].next());
        }
        return tick;
    }

    /** Returns whether the log may grow: what can't be stepped yet is buffered only up to a limit. */
    public boolean hasRoom(SeatLog log) {
        int seat = log.stint().seat();
        return Seats.has(open, seat)
                && log.revealed() < bufferedTo
                && timelines[seat].byteCountFrom(bufferedFrom) < UNSETTLED_BYTES_PER_SEAT;
    }

    public void buffer(long fromTick, long toTick) {
        bufferedFrom = fromTick;
        bufferedTo = toTick;
    }

    public SeatLog admit(Stint stint) {
        int seat = stint.seat();
        timelines[seat].presentFrom(stint.firstTick());
        Signer logSigner = rules.protection() == Protection.SIGNED ? signer : null;
        SeatLog log = new SeatLog(stint, timelines[seat], logSigner, 2 * rules.horizonTicks());
        logs[seat] = log;
        open |= Seats.of(seat);
        return log;
    }

    /** Makes a present seat absent from a tick, up to which its log must be here. The log is kept for others. */
    public void remove(int seat, long tick) {
        timelines[seat].absentFrom(tick);
        open &= ~Seats.of(seat);
    }

    /** Until {@link #release}, the seat's actions from the tick on count as unknown, and an absent seat as unbound. */
    public void hold(int seat, long tick) {
        timelines[seat].holdAt(tick);
        fenced |= Seats.of(seat) & ~open;
    }

    /** Lifts every hold, and stops fetching. */
    public void release() {
        for (int seat = 0; seat < timelines.length; seat++) {
            timelines[seat].release();
            if (Seats.has(open, seat)) {
                openLog(seat).stopFetching();
            }
        }
        fenced = 0;
    }

    /**
     * Forgets what no peer will ask for. The actions from just before {@code neededTick} on always stay, and those
     * from {@code wantedTick} on while they are few enough.
     */
    public void trim(long settledTick, long neededTick, long wantedTick) {
        for (int seat = 0; seat < timelines.length; seat++) {
            boolean isFull = timelines[seat].byteCountFrom(0) > KEPT_BYTES_PER_SEAT;
            timelines[seat].discardBefore((isFull ? neededTick : Math.min(neededTick, wantedTick)) - 1);
            SeatLog log = logs[seat];
            if (log != null) {
                // No present peer is more than two horizons behind; the rest is for one that was briefly absent.
                log.discardBefore(settledTick - 2L * rules.horizonTicks() - 2L * rules.tickRate());
            }
        }
    }

    public int seats() {
        return timelines.length;
    }

    long longestBriefingTicks() {
        return 2L * Timings.RECOVERY_SECONDS * rules.tickRate();
    }

    Logs empty() {
        return new Logs(rules, signer, roster);
    }

    /** Starts with every seat absent, keeping nothing before the tick. */
    void startAt(long firstTick) {
        Arrays.setAll(timelines, seat -> new Timeline(firstTick));
        isBriefed = true;
    }

    private void clear() {
        startAt(Long.MAX_VALUE);
        Arrays.fill(logs, null);
        author = null;
        isBriefed = false;
        open = 0;
        fenced = 0;
    }
}
