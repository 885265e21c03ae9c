package dev.lightcone.internal.referee;

import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.EndCause;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.StateReportDecoder;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.feed.Finish;
import dev.lightcone.internal.feed.Mark;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts what the players report of the game, which the referee can't see for itself. What most say goes into the feed; a
 * minority is told that it differs; and with no majority the match stops, as a mesh does.
 */
final class StateTally {
    private static final int MOST_POLLS = 256;

    /** A checkpoint that most have reported, and who has. */
    record Agreement(long tick, Hash hash, int length, long holders) {}

    private final Time time;
    private final Feed feed;
    private final FeedWriter writer;
    private final Presences presences;
    private final int markTicks;
    private final boolean areRegular;
    private final TreeMap<Long, StatePoll> checkpoints = new TreeMap<>();
    private final TreeMap<Long, StatePoll> ends = new TreeMap<>();
    /** By seat, the tick of its newest report. */
    private final long[] reportedTicks;

    private long finished;
    /** Those that have been told that they differ, and have yet to come back with another state. */
    private long named;

    private @Nullable Agreement latest;

    StateTally(Rules rules, Time time, Feed feed, FeedWriter writer, Presences presences) {
        this.time = time;
        this.feed = feed;
        this.writer = writer;
        this.presences = presences;
        markTicks = Mark.intervalTicks(rules);
        areRegular = !rules.checkpointInterval().isZero();
        reportedTicks = new long[rules.seats()];
        Arrays.fill(reportedTicks, -1);
    }

    @Nullable
    Agreement latest() {
        return latest;
    }

    /** Takes the state from which a saved match goes on, which the lobby has agreed on. */
    void resume(Sheet.Origin origin) {
        latest = new Agreement(origin.tick(), origin.hash(), origin.length(), presences.present());
        writer.agree(origin.tick(), origin.hash(), new long[0]);
    }

    /** What a named seat has reported was of the state that it has given up, and must not get it named again. */
    void onAdmitted(long seats) {
        long restored = named & seats;
        if (restored != 0) {
            checkpoints.values().forEach(poll -> poll.withdraw(restored));
            ends.values().forEach(poll -> poll.withdraw(restored));
        }
        named &= ~seats;
        finished &= ~seats;
    }

    void onReport(int seat, StateReportDecoder report) {
        long tick = report.tick();
        boolean isFinal = report.isFinal() == Flag.YES;
        MalformedException.unless(
                tick <= feed.headTick()
                        && (isFinal || tick % markTicks == 0 || !areRegular)
                        && report.length() > 0
                        && report.length() <= Limits.STATE_BYTES,
                "a report");
        if ((tick > reportedTicks[seat] || isFinal) && !Seats.has(finished | named, seat)) {
            reportedTicks[seat] = tick;
            finished |= isFinal ? Seats.of(seat) : 0;
            // A poll that is over isn't opened again by one who comes far too late.
            boolean isStale = !isFinal && latest != null && tick <= latest.tick;
            TreeMap<Long, StatePoll> polls = isFinal ? ends : checkpoints;
            StatePoll poll = isStale
                    ? polls.get(tick)
                    : polls.computeIfAbsent(tick, it -> new StatePoll(it, isFinal, reportedTicks.length));
            if (poll != null) {
                poll.add(seat, new StatePoll.Vote(Hash.read(report::wrapHash), report.length()), time.nowNs());
                poll.receipts[seat] = report.receipt();
            }
        }
    }

    /** Writes what can be said by now, and returns how the match ends, if it does. */
    @Nullable
    Finish poll() {
        long heard = presences.heard();
        Finish finish = poll(checkpoints, heard);
        return finish != null ? finish : poll(ends, heard);
    }

    private @Nullable Finish poll(Map<Long, StatePoll> polls, long heard) {
        for (Iterator<StatePoll> open = polls.values().iterator(); open.hasNext(); ) {
            StatePoll poll = open.next();
            Finish finish = count(poll, heard);
            if (finish != null) {
                return finish;
            }
            // One that isn't answered by all is kept for a seat that is away, and may come back with its own state.
            boolean isComplete = Seats.hasAll(
                    poll.reported, presences.present() | feed.roster().absent());
            boolean isOld = time.since(poll.reportedNs) > Timings.KEPT_SECONDS * Time.SECOND;
            if ((isComplete && poll.announced != null) || isOld || polls.size() > MOST_POLLS) {
                open.remove();
            }
        }
        return null;
    }

    private @Nullable Finish count(StatePoll poll, long heard) {
        long awaited = awaited(poll, heard);
        long reported = poll.reported & ~named;
        StatePoll.Vote vote = poll.majority(reported | awaited);
        // Without regular checkpoints, the rules have turned the search for desyncs off.
        boolean isJudged = areRegular || poll.isOfTheEnd;
        if (vote == null) {
            return awaited == 0 && reported != 0 && isJudged ? stop(poll, reported) : null;
        }
        long holders = poll.voters(vote);
        if (isJudged && (reported & ~holders) != 0) {
            named |= reported & ~holders;
            writer.differ(poll.tick, reported & ~holders, Seats.first(holders));
        }
        poll.majorityNs = Math.min(poll.majorityNs, time.nowNs());
        if (vote.equals(poll.announced) || (awaited != 0 && time.since(poll.majorityNs) < Timings.LATE_REPORT_NS)) {
            return null;
        }
        poll.announced = vote;
        if (poll.isOfTheEnd && !vote.equals(StatePoll.Vote.PLAYS_ON)) {
            return new Finish(
                    EndCause.FINISHED, poll.tick, vote.hash(), Seats.hasAll(holders, presentBefore(poll.tick)), false);
        }
        if (!poll.isOfTheEnd && feed.markAt(poll.tick) != null) {
            Seats.list(poll.reported & ~holders).forEach(seat -> poll.receipts[seat] = 0);
            writer.agree(poll.tick, vote.hash(), poll.receipts);
            latest = latest != null && latest.tick > poll.tick
                    ? latest
                    : new Agreement(poll.tick, vote.hash(), vote.length(), holders);
        }
        return null;
    }

    /** Returns the seats that may yet report, having counted those that play on where another's game has ended. */
    private long awaited(StatePoll poll, long heard) {

        long awaited = 0;
        for (long s = heard & ~poll.reported & ~named; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            Visit visit = Objects.requireNonNull(presences.visit(seat));
            boolean hasState = Seats.has(presences.present(), seat) || visit.isReadyAt(0);
            if (hasState && poll.isOfTheEnd && visit.playsOnAt(poll.tick)) {
                poll.add(seat, StatePoll.Vote.PLAYS_ON, time.nowNs());
            } else if (hasState && (poll.isOfTheEnd || reportedTicks[seat] < poll.tick) && !Seats.has(finished, seat)) {
                awaited |= Seats.of(seat);
            }
        }
        return time.since(poll.reportedNs) > Timings.REPORT_PATIENCE_NS ? 0 : awaited;
    }

    private Finish stop(StatePoll poll, long reported) {
        int witness = Seats.first(reported);
        writer.differ(poll.tick, reported & ~poll.sideOf(witness), witness);
        return new Finish(EndCause.OUT_OF_SYNC, poll.tick, Hash.ZERO, false, false);
    }

    private long presentBefore(long tick) {
        long present = 0;
        for (int seat = 0; seat < reportedTicks.length; seat++) {
            present |= feed.roster().spell(seat).at(tick - 1).presence() == Turn.Presence.PRESENT ? Seats.of(seat) : 0;
        }
        return present;
    }
}
