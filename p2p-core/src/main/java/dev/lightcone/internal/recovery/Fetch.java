package dev.lightcone.internal.recovery;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskBriefingEncoder;
import dev.lightcone.internal.codecs.wire.AskStateEncoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.log.Briefings;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Channel;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gets logs, and a state if need be, from one sponsor after another. From the briefing on this peer follows the live
 * logs, so no action is missed while a checkpoint travels. It goes on from its own state where that will do.
 */
public final class Fetch {
    /** How an attempt stands. */
    public enum Progress {
        WAITING,
        DONE,
        FAILED
    }

    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Logs logs;
    private final Checkpoints checkpoints;
    private final Events events;
    private int lastSponsor = -1;
    private boolean mayUseOwn = true;
    private boolean hasPassedOverASlowOne;
    private long progressNs;
    private @Nullable Logs stepped;
    private @Nullable Attempt attempt;

    private static final class Attempt {
        final Remote sponsor;
        final @Nullable World<?> running;
        final @Nullable Checkpoint own;
        final int tip;
        long fragments;
        long briefedNs = Time.NEVER;
        long askedNs;
        long heardNs;
        long tick = -1;
        Hash hash = Hash.ZERO;

        @Nullable
        Vouching vouching;

        @Nullable
        Checkpoint state;

        int percent = -1;
        boolean hasFailed;

        Attempt(Remote sponsor, @Nullable World<?> running, @Nullable Checkpoint own, int tip) {
            this.sponsor = sponsor;
            this.running = running;
            this.own = own;
            this.tip = tip;
        }

        boolean needsState() {
            return tick >= 0 && !hash.equals(Hash.ZERO);
        }
    }

    public Fetch(
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Logs logs,
            Checkpoints checkpoints,
            Events events) {
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        this.checkpoints = checkpoints;
        this.events = events;
    }

    /** Takes the playing peers in turn, so that one that fails or lies is passed over. */
    public @Nullable Remote nextSponsor() {
        long candidates = members.reachable();
        long later = lastSponsor == Limits.SEATS - 1 ? 0 : candidates & (-1L << (lastSponsor + 1));
        lastSponsor = candidates == 0 ? lastSponsor : Seats.first(later != 0 ? later : candidates);
        return candidates == 0 ? null : remotes.inSeat(lastSponsor);
    }

    /** Keeps the logs by which the running world was stepped, which new ones must agree with. */
    public void keep(Logs steppedLogs) {
        stepped = steppedLogs;
    }

    /** Begins an attempt, for logs that go on from the running world if there is one. Returns false with no sponsor. */
    public boolean begin(@Nullable World<?> running) {
        Remote sponsor = nextSponsor();
        if (sponsor != null) {
            Checkpoint own = mayUseOwn ? checkpoints.agreed() : null;
            Attempt next = new Attempt(sponsor, mayUseOwn ? running : null, own, history.tipTag());
            next.askedNs = time.nowNs();
            next.heardNs = time.nowNs();
            next.fragments = sponsor.channel().bulkFragmentsReceived();
            attempt = next;
            long tick = next.running != null ? next.running.settledTick() : own != null ? own.tick() : -1;
            byte[] hash = next.running != null || own == null ? Hash.ZERO.bytes() : own.hash();
            sponsor.channel().expectBulk(Limits.STATE_BYTES);
            sponsor.channel()
                    .send(Message.of(Message.start(new AskBriefingEncoder())
                            .tip(next.tip)
                            .tick(tick)
                            .putHash(hash, 0, hash.length)));
        }
        return sponsor != null;
    }

    /** Returns the tick of the checkpoint from which the logs go on; -1 if there are none, or they are the running world's. */
    public long checkpointTick() {
        return attempt != null && attempt.needsState() ? attempt.tick : -1;
    }

    /** Returns when a piece of a state last arrived. */
    public long progressNs() {
        return progressNs;
    }

    public void onBriefing(Remote from, Message message) {
        Attempt current = attempt;
        if (current == null || from != current.sponsor || current.tick >= 0) {
            return;
        }
        current.hasFailed = true;
        BriefingDecoder briefing = message.read(new BriefingDecoder());
        if (briefing.tip() != history.tipTag() || current.tip != history.tipTag()) {
            return;
        }
        Logs briefed = Briefings.read(message, history.roster(), logs);
        Hash hash = Hash.read(briefing::wrapHash);
        if (hash.equals(Hash.ZERO) && !covers(briefed, briefing.tick(), current.running)) {
            return;
        }
        logs.take(briefed);
        current.hasFailed = false;
        current.tick = briefing.tick();
        current.hash = hash;
        current.briefedNs = time.nowNs();
        if (current.own != null && current.own.tick() == current.tick && hash.matches(current.own.hash())) {
            current.state = current.own;
        } else if (current.needsState()) {
            from.channel().send(Message.of(Message.start(new AskStateEncoder()).tick(current.tick)));
        }
        if (checkpoints.areRegular()) {
            current.vouching = new Vouching(
                    time, members, remotes, logs, briefing, current.state == null ? hash : Hash.ZERO, from.seat());
        }
    }

    public void onState(Remote from, Message message) {
        Attempt current = attempt;
        if (current != null && from == current.sponsor && current.needsState() && current.state == null) {
            Checkpoint arrived = Checkpoint.of(current.tick, message.array());
            current.hasFailed |= !current.hash.matches(arrived.hash());
            current.state = arrived;
        }
    }

    public void onVouch(Remote from, Message message) {
        if (attempt != null && attempt.vouching != null) {
            attempt.vouching.onVouch(from.seat(), message);
        }
    }

    public Progress poll() {
        Attempt current = Objects.requireNonNull(attempt);
        Channel channel = current.sponsor.channel();
        if (channel.bulkFragmentsReceived() != current.fragments) {
            current.fragments = channel.bulkFragmentsReceived();
            current.heardNs = time.nowNs();
            progressNs = current.needsState() && current.vouching == null ? time.nowNs() : progressNs;
        }
        if (current.needsState()) {
            report(current, current.state != null ? 1 : channel.bulkProgress());
        }
        if (current.hasFailed || !isVouchedOrMayBe(current) || isTrickling(current)) {
            return Progress.FAILED;
        }
        if (current.tick >= 0 && current.vouching == null && (current.state != null || !current.needsState())) {
            hasPassedOverASlowOne = false;
            stepped = null;
            return Progress.DONE;
        }
        long patienceNs = Timings.SPONSOR_PATIENCE_NS / (current.tick < 0 ? 2 : 1) + 4 * members.roundTripNs();
        boolean isOvertaken = current.tick < 0 && current.tip != history.tipTag() && channel.bulkProgress() == 0;
        return isOvertaken || time.since(current.heardNs) > patienceNs ? Progress.FAILED : Progress.WAITING;
    }

    /** Ends the attempt, and returns its checkpoint if it got one. */
    public @Nullable Checkpoint end() {
        Attempt last = attempt;
        attempt = null;
        if (last != null) {
            last.sponsor.channel().expectBulk(0);
        }
        return last == null ? null : last.state;
    }

    private boolean isVouchedOrMayBe(Attempt current) {
        Vouching vouching = current.vouching;
        if (vouching == null || vouching.poll()) {
            mayUseOwn |= vouching != null;
            current.vouching = null;
            return true;
        }
        if (vouching.isDenied()) {
            String warning =
                    "most peers don't vouch for the checkpoint that seat " + current.sponsor.seat() + " offered";
            events.add(MatchEvent.Type.WARNING, current.sponsor.seat(), current.tick, warning);
            return false;
        }
        boolean isOverdue = time.since(current.briefedNs) > Timings.SPONSOR_PATIENCE_NS / 2 + 4 * members.roundTripNs();
        mayUseOwn &= !isOverdue; // The others may no longer have the actions since this peer's own state.
        return !isOverdue && current.tip == history.tipTag();
    }

    /** A liar could send just enough never to time out. But this peer's own line may be slow, so only one is passed over. */
    private boolean isTrickling(Attempt current) {
        long elapsedNs = time.since(current.askedNs);
        long expectedNs = current.tick < 0 ? Timings.TRANSFER_NS / 4 : Timings.TRANSFER_NS;
        boolean isSlow = !hasPassedOverASlowOne
                && current.state == null
                && Seats.count(members.reachable()) > 1
                && elapsedNs > Timings.TRANSFER_NS / 8
                && current.sponsor.channel().bulkProgress() < (double) elapsedNs / expectedNs;
        hasPassedOverASlowOne |= isSlow;
        return isSlow || elapsedNs > Timings.RECOVERY_SECONDS * Time.SECOND;
    }

    /** Some of the running world's actors may be further than the sponsor's logs reach yet, or than a liar lets them. */
    private boolean covers(Logs briefed, long tick, @Nullable World<?> running) {
        Logs old = stepped;
        return running != null
                && old != null
                && tick == running.settledTick()
                && IntStream.range(0, briefed.seats())
                        .allMatch(seat -> (running.frontier(seat) == 0
                                        || briefed.isKnown(seat, running.frontier(seat) - 1))
                                && LongStream.range(tick, running.frontier(seat))
                                        .allMatch(it -> briefed.timeline(seat).hasSameAction(old.timeline(seat), it)));
    }

    private void report(Attempt current, double progress) {
        int step = 5 * (int) (progress * 20);
        if (step > current.percent) {
            current.percent = step;
            events.addProgress(current.sponsor.seat(), current.tick, progress);
        }
    }
}
