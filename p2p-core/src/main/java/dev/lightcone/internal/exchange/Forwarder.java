package dev.lightcone.internal.exchange;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LackEncoder;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.Deadlines;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.collections.Int2ObjectHashMap;

/** Gets a seat's log by way of other peers when it doesn't come from that seat, and does the same for them. */
public final class Forwarder {

    private static final int SEGMENTS_PER_ANSWER = 3;
    private static final int MOST_ANSWERS_PER_UPDATE = 8;
    /** A few ticks of a log are worth repeating against loss. Repeats of more would fill a slow line. */
    private static final int MOST_REPEATED_BYTES = 384;

    /** How much of one log is on its way to one peer, and since when. */
    private static final class Forward {
        int stint;
        long end;
        long furthest;
        long sentNs = Time.NEVER;

        void start(int stintTag) {
            stint = stintTag;
            end = 0;
            furthest = 0;
        }
    }

    private final Members members;
    private final Remotes remotes;
    private final Logs logs;
    private final Counters counters;
    private final Announcer announcer;
    private final Deadlines deadlines;
    private final Time time;
    private final Packet packet;
    private final LackEncoder lack = new LackEncoder();
    private final SegmentEncoder segment = new SegmentEncoder();
    private final long[] askedNs = new long[Limits.SEATS];
    private final long[] hurryUntilNs = new long[Limits.SEATS];
    private final long[] lastHelper = new long[Limits.SEATS];
    private final int[] answers = new int[Limits.SEATS];
    private final Repeats[] repeats = new Repeats[Limits.SEATS];
    private final Int2ObjectHashMap<Forward> forwards = new Int2ObjectHashMap<>();

    /** By log, whose turn it was last. One count for all logs could skip the same peers for one of them every time. */
    private final int[] rotations = new int[Limits.SEATS];

    public Forwarder(
            Time time,
            Members members,
            Remotes remotes,
            Logs logs,
            Announcer announcer,
            Deadlines deadlines,
            Counters counters) {
        this.time = time;
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        this.announcer = announcer;
        this.deadlines = deadlines;
        this.counters = counters;
        packet = remotes.packet();
        Arrays.setAll(repeats, seat -> new Repeats(time));
    }

    /** Called when a peer's forward has made a log grow. */
    void onForwarded(int seat, Remote helper) {
        lastHelper[seat] = Seats.of(helper.seat());
        counters.count(Counters.Path.FORWARDED_SEGMENT);
    }

    public void onLack(Remote from, LackDecoder asked) {
        int seat = asked.seat();
        SeatLog log = logs.log(seat, asked.stint());
        if (log == null || !members.mayInform(from) || answers[from.seat()]++ >= MOST_ANSWERS_PER_UPDATE) {
            return;
        }
        if (asked.urgent() == Flag.YES) {
            hurryUntilNs[seat] = time.nowNs() + Timings.HURRY_NS;
        }
        long position = Math.max(0, asked.position());
        Forward last = forwards.computeIfAbsent(from.seat() * Limits.SEATS + seat, (int unused) -> new Forward());
        Repeats its = repeats[from.seat()];
        if (last.stint != log.stint().tag()) {
            last.start(log.stint().tag());
        }
        if (!its.areAllowed()) {
            position = Math.max(position, last.furthest);
        } else if (last.end - position > MOST_REPEATED_BYTES
                && time.since(last.sentNs) < from.meter().slowRoundTripNs() + time.pollIntervalNs()) {
            position = last.end;
        } else {
            last.sentNs = time.nowNs();
        }
        for (int i = 0; i < SEGMENTS_PER_ANSWER && position < log.end(); i++) {
            boolean isRepeat = position < last.furthest;
            long sentBefore = from.bytesSent();
            announcer.write(from, packet);
            position = log.write(position, packet, segment);
            from.send(packet);
            its.count(isRepeat ? from.bytesSent() - sentBefore : 0);
            last.furthest = Math.max(last.furthest, position);
        }
        last.end = position;
    }

    /**
     * Returns the seats whose logs have probably been lost on their way here, though they aren't overdue. Seats that
     * seem late may have finished, at a tick that this peer can't settle for want of a far seat's log; and a turn is
     * revealed only once all have bound.
     */
    public long missing(Rules rules, long settledTick, boolean isAnyoneLate) {
        boolean hasHiddenTurns = rules.thinkTime().isPresent() && rules.protection() != Protection.OPEN;
        long unrevealed = isAnyoneLate || hasHiddenTurns ? logs.unrevealed(settledTick) : 0;
        return isAnyoneLate || unrevealed != members.present() ? unrevealed : 0;
    }

    /** Asks for what is lacking, and returns whether any of it is urgent. */
    public boolean update(long blockers, long watched, long near) {
        Arrays.fill(answers, 0);

        long hurried = 0;
        boolean isAnyUrgent = false;
        for (long s = members.othersPresent(); s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            SeatLog log = logs.openLog(seat);
            Remote owner = remotes.inSeat(seat);
            hurried |= hurryUntilNs[seat] > time.nowNs() ? Seats.of(seat) : 0;

            boolean isUnheard = owner == null || owner.isSilent() || !members.isBehindOrOnTip(owner);
            boolean isUrgent = log.isFetching()
                    || (isUnheard && Seats.has(near, seat))
                    || (Seats.has(blockers, seat)
                            && (owner == null
                                    || deadlines.overdueNs(log)
                                            > Math.min(owner.meter().roundTripNs() / 4, Timings.ANSWER_SLACK_NS)));
            long intervalNs = isUrgent ? Timings.URGENT_LACK_NS : Timings.LONGEST_QUIET_NS / 2;
            isAnyUrgent |= isUrgent;
            if ((isUrgent || isUnheard || Seats.has(watched, seat)) && time.since(askedNs[seat]) >= intervalNs) {
                askedNs[seat] = time.nowNs();
                ask(log, isUrgent, blockers | watched);
            }
        }
        announcer.setHurried(hurried);
        return isAnyUrgent;
    }

    /**
     * Asks whoever helped last, one more in turn, and one that is likely to hold the log: by its own word, or since a
     * seat that seems late may have finished the match.
     */
    private void ask(SeatLog log, boolean isUrgent, long lateSeats) {
        int seat = log.stint().seat();
        long candidates = remotes.audible() & ~Seats.of(seat);
        long next = nextOf(candidates, rotations[seat]);
        long holder =
                nextOf((log.isFetching() ? log.holders() : isUrgent ? 0 : lateSeats) & candidates, rotations[seat]);
        rotations[seat] = Seats.first(next) & (Limits.SEATS - 1);
        for (long s = (lastHelper[seat] | holder | next) & candidates; s != 0; s &= s - 1) {
            Remote helper = Objects.requireNonNull(remotes.inSeat(Seats.first(s)));
            lack.wrap(packet.buffer(), packet.open(LackEncoder.TEMPLATE_ID))
                    .seat((short) seat)
                    .stint(log.stint().tag())
                    .position(log.end())
                    .urgent(Wire.flag(isUrgent));
            packet.close(LackEncoder.BLOCK_LENGTH);
            helper.send(packet);
        }
    }

    private static long nextOf(long seats, int rotation) {
        long later = seats & (-2L << rotation);
        return Long.lowestOneBit(later != 0 ? later : seats);
    }
}
