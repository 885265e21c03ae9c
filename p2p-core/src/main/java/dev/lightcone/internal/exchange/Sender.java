package dev.lightcone.internal.exchange;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.codecs.wire.StateHashEncoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.InputDelay;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Needs;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.save.ReceiptKey;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends each peer this one's status and log: every tick if it is near, in batches if it is far. */
public final class Sender {
    private static final int MOST_PACKETS_AT_ONCE = 16;

    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Logs logs;
    private final Announcer announcer;
    private final Checkpoints checkpoints;
    private final ReceiptKey receipts;
    private final MatchClock clock;
    private final Needs needs;
    private final InputDelay delay;
    private final Time time;
    private final Packet packet;
    private final boolean hasFastTicks;
    private final int window;
    private final @Nullable Outlet[] outlets = new Outlet[Transport.MAX_LINKS];
    private final SegmentEncoder segment = new SegmentEncoder();
    private final StateHashEncoder stateHash = new StateHashEncoder();
    private long concern;
    private long wantedSooner;

    public Sender(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Logs logs,
            Announcer announcer,
            Checkpoints checkpoints,
            ReceiptKey receipts,
            MatchClock clock,
            Needs needs,
            InputDelay delay) {
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        this.announcer = announcer;
        this.checkpoints = checkpoints;
        this.receipts = receipts;
        this.clock = clock;
        this.needs = needs;
        this.delay = delay;
        packet = remotes.packet();
        window = rules.prediction();
        hasFastTicks = clock.tickNs() <= Timings.FAST_TICK_NS;
    }

    /** Takes the acknowledgement in a peer's newest status. */
    void onStatus(Remote from, StatusDecoder status) {
        Author author = logs.author();
        if (author != null) {
            SeatLog log = author.log();
            boolean isCurrent = status.ackStint() == log.stint().tag();
            outlet(from)
                    .transmission
                    .onAcknowledged(
                            log,
                            isCurrent ? log.positionOf(status.ackPosition()) : -1,
                            isCurrent && from.status().hasGap(),
                            time.nowNs());
        }
    }

    void prompt(Remote remote) {
        outlet(remote).prompt();
    }

    /** Tells everyone of a new tip, or of the start, at once. */
    public void promptAll() {
        for (Remote remote : remotes.all()) {
            outlet(remote).prompt();
            outlet(remote).repeatHash();
        }
    }

    /** Returns to how many peers it sent. */
    public int send() {
        long oldConcern = concern;
        long oldWanted = wantedSooner;
        concern = announcer.concern();
        wantedSooner = announcer.wantedSooner();
        Author author = logs.author();
        int work = 0;
        for (Remote remote : remotes.all()) {
            int seat = remote.seat();
            if (seat < 0 && remote.status().tip() == 0 && !remotes.isContact(remote)) {
                continue; // A newcomer speaks first, to its contact, whose seat it may not know yet.
            }
            Outlet outlet = outlet(remote);
            SeatLog log = author != null && isFollowing(outlet, author.log()) ? author.log() : null;
            if (concern != oldConcern || (Seats.has(wantedSooner & ~oldWanted, seat) && delay.batchTicks(seat) > 1)) {
                outlet.prompt();
            }
            if (isDue(outlet, log)) {
                send(outlet, log, author);
                work++;
            }
        }
        return work;
    }

    /** Sends what is left of the log, and a goodbye after it. */
    public void sendLast(Remote remote, Message goodbye) {
        Outlet outlet = outlet(remote);
        Author author = logs.author();
        outlet.repeatHash();
        send(outlet, author != null && isFollowing(outlet, author.log()) ? author.log() : null, author);
        remotes.send(remote, goodbye);
    }

    private boolean isFollowing(Outlet outlet, SeatLog log) {
        outlet.transmission.follow(log);
        Remote remote = outlet.remote;
        return Seats.has(members.present(), remote.seat())
                ? !Seats.has(members.retired(), remote.seat())
                : outlet.transmission.isFollowed() && !remote.isSilent() && members.mayInform(remote);
    }

    private boolean isDue(Outlet outlet, @Nullable SeatLog log) {
        Remote remote = outlet.remote;
        int seat = remote.seat();
        if (seat < 0 || (log == null && remote.isSilent())) {
            return outlet.isStatusDue(false);
        }
        boolean isNear = delay.batchTicks(seat) == 1 || remote.status().wantsHurry() || Seats.has(wantedSooner, seat);
        if (log != null && !remote.isSilent() && outlet.repeats.areAllowed()) {
            long roundTripNs = remote.meter().slowRoundTripNs() + needs.repeatNs();
            long ackDelayNs = isNear && hasFastTicks ? 4 * clock.tickNs() : Timings.LONGEST_QUIET_NS + clock.tickNs();
            long unacknowledged = outlet.transmission.unacknowledged();
            if (outlet.transmission.rewindIfLost(
                    time.nowNs(), roundTripNs, roundTripNs + Math.min(ackDelayNs, Timings.LONGEST_ACK_DELAY_NS))) {
                outlet.repeats.count(unacknowledged);
                return true;
            }
        }
        boolean isLogDue;
        if (!isNear) {
            int batchTicks = delay.batchTicks(seat);
            isLogDue = outlet.isBatchDue(batchTicks)
                    || (batchTicks == delay.longestBatchTicks() && outlet.isTurnOf(members.seat(), batchTicks));
        } else if (hasFastTicks) {
            isLogDue = clock.isRunning() && outlet.isTickDue(log, needs.isLossy(seat), window);
        } else {
            isLogDue = log != null
                    && (outlet.isNewsDue(log, needs.copies(seat), needs.repeatNs())
                            || (logs.isBriefed() && outlet.isHashNews(checkpoints.hashedTick())));
        }
        return isLogDue || outlet.isStatusDue(concern != 0);
    }

    private void send(Outlet outlet, @Nullable SeatLog log, @Nullable Author author) {
        Remote remote = outlet.remote;
        announcer.write(remote, packet);
        if (announcer.isOver()) {
            outlet.repeatHash();
        }
        if (remote.seat() >= 0 && logs.isBriefed() && outlet.isHashDue(checkpoints.hashedTick())) {
            long tick = checkpoints.hashedTick();
            byte[] hash = Objects.requireNonNull(checkpoints.hashAt(tick));
            stateHash.wrap(packet.buffer(), packet.open(StateHashEncoder.TEMPLATE_ID));
            stateHash.tip(history.tipTag()).tick(tick).putHash(hash, 0, Wire.HASH_LENGTH);
            stateHash.receipt(receipts.receipt(members.seat(), hash));
            packet.close(StateHashEncoder.BLOCK_LENGTH);
        }
        outlet.onSent(log);
        if (log == null || author == null) {
            remote.send(packet);
            return;
        }

        int seat = remote.seat();
        author.setRepeatedOften(needs.isAnyLossy());
        author.sign();
        outlet.transmission.writeFirst(
                log, needs.copies(seat), remote.meter().isQueueing(), time.nowNs(), packet, segment);
        if (hasFastTicks
                && needs.isLossy(seat)
                && delay.isTooShortFor(seat)
                && !remote.meter().isQueueing()) {
            remote.sendCopy(packet); // There is no time for the next packets to make up for a loss.
        }
        remote.send(packet);
        for (int packets = 1; outlet.transmission.hasNews(log); packets++) {
            if (packets == MOST_PACKETS_AT_ONCE) {
                outlet.prompt();
                return;
            }
            announcer.write(remote, packet);
            boolean isProgress = outlet.transmission.writeMore(log, packet, segment);
            remote.send(packet);
            if (!isProgress) {
                return;
            }
        }
    }

    private Outlet outlet(Remote remote) {
        Outlet outlet = outlets[remote.link()];
        if (outlet == null || outlet.remote != remote) {
            outlet = new Outlet(remote, time, clock);
            outlets[remote.link()] = outlet;
        }
        return outlet;
    }
}
