package dev.lightcone.internal.referee;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.AskHashEncoder;
import dev.lightcone.internal.codecs.wire.AskStateEncoder;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.feed.Mark;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gets a state from a player when somebody waits for one, and keeps it only if it is the one that most have reported. */
final class StateFetch {
    private final Time time;
    private final Feed feed;
    private final FeedWriter writer;
    private final Schedule schedule;
    private final Presences presences;
    private final StateTally tally;
    private final Memory.Account memory;
    private final int markTicks;
    private final boolean areRegular;
    private @Nullable Remote supplier;
    private StateTally.@Nullable Agreement wanted;
    private int lastSeat = -1;
    private long askedNs = Time.NEVER;
    private long progressNs;
    private long fragments;
    private long askedTick = -1;
    private boolean canWait;
    private boolean isTooLarge;

    StateFetch(
            Rules rules,
            Time time,
            Feed feed,
            FeedWriter writer,
            Schedule schedule,
            Presences presences,
            StateTally tally,
            Memory.Account memory) {
        this.time = time;
        this.feed = feed;
        this.writer = writer;
        this.schedule = schedule;
        this.presences = presences;
        this.tally = tally;
        this.memory = memory;
        markTicks = Mark.intervalTicks(rules);
        areRegular = !rules.checkpointInterval().isZero();
    }

    /** Returns the bytes of the state that is on its way. */
    long expectedBytes() {
        return wanted == null ? 0 : wanted.length();
    }

    /** Returns a number that changes while a state is arriving. */
    long progress() {
        return fragments;
    }

    /** Returns whether the last state that was wanted didn't fit the referee's memory. */
    boolean isTooLarge() {
        return isTooLarge;
    }

    /** Returns the state if it is the one that was asked for. */
    @Nullable
    Checkpoint onState(Remote from, Message message) {
        StateTally.Agreement asked = wanted;
        if (from != supplier || asked == null) {
            return null;
        }
        giveUp();
        Checkpoint state = Checkpoint.of(asked.tick(), message.array());
        if (!asked.hash().matches(state.hash())) {
            return null;
        }
        feed.offer(state);
        return state;
    }

    void poll() {
        if (supplier != null) {
            long received = supplier.channel().bulkFragmentsReceived();
            progressNs = received != fragments ? time.nowNs() : progressNs;
            fragments = received;
            if (canWait && feed.states().isAskedFor()) {
                askSupplier();
            }
            if (time.since(progressNs)
                            > Timings.SPONSOR_PATIENCE_NS + 2 * supplier.meter().slowRoundTripNs()
                    || time.since(askedNs) > Timings.TRANSFER_NS) {
                giveUp();
            }
        } else if (feed.states().isWanted() && time.since(askedNs) > Timings.BRIEFING_INTERVAL_NS) {
            ask();
        }
    }

    private void ask() {
        StateTally.Agreement latest = tally.latest();
        long nextMark = (feed.headTick() / markTicks + 1) * markTicks;
        if (latest == null
                || feed.markAt(latest.tick()) == null
                || (!areRegular && latest.tick() < nextMark - 3L * markTicks)) {
            askForCheckpoint(nextMark);
            return;
        }
        isTooLarge = latest.length() > memory.room(feed.bytes() + feed.states().bytes());
        long holders = latest.holders() & presences.heard() & presences.present();
        if (holders == 0 || isTooLarge) {
            return;
        }
        // In turn, since one that doesn't deliver may be doing so on purpose.
        long later = lastSeat < 0 ? holders : holders & ~Seats.all(lastSeat + 1);
        lastSeat = Seats.first(later != 0 ? later : holders);
        supplier = Objects.requireNonNull(presences.visit(lastSeat)).remote;
        wanted = latest;
        askedNs = time.nowNs();
        progressNs = askedNs;
        feed.states().pin(latest.tick());
        supplier.channel().expectBulk(latest.length());
        askSupplier();
    }

    private void askSupplier() {
        canWait = !feed.states().isAskedFor();
        AskStateEncoder ask = Message.start(new AskStateEncoder())
                .tick(Objects.requireNonNull(wanted).tick());
        Objects.requireNonNull(supplier).channel().send(Message.of(ask.canWait(Wire.flag(canWait))));
    }

    /** While the clock runs, the players must hear of the tick before they pass it. */
    private void askForCheckpoint(long nextMark) {
        boolean standsStill = schedule.standsStill();
        long tick = standsStill ? feed.headTick() : nextMark;
        if (!areRegular && askedTick != tick) {
            if (standsStill) {
                writer.markHere();
            }
            askedTick = tick;
            Message ask = Message.of(Message.start(new AskHashEncoder()).tick(tick));
            Seats.list(presences.heard())
                    .forEach(seat -> Objects.requireNonNull(presences.visit(seat))
                            .remote
                            .channel()
                            .send(ask));
        }
    }

    private void giveUp() {
        Objects.requireNonNull(supplier).channel().expectBulk(0);
        supplier = null;
        wanted = null;
        feed.states().pin(Long.MAX_VALUE);
    }
}
