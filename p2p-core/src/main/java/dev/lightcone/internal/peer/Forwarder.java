package dev.lightcone.internal.peer;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LackEncoder;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.Timing;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.Objects;

/** Gets a seat's log by way of other peers when it doesn't come from that seat, and does the same for them. */
final class Forwarder {
    private static final long URGENT_INTERVAL_NS = 15 * Time.MS;
    private static final long HURRY_NS = Time.SECOND;
    private static final int SEGMENTS_PER_ANSWER = 3;
    private static final int MOST_ANSWERS_PER_UPDATE = 8;

    private final Assembly assembly;
    private final Announcer announcer;
    private final Timing timing;
    private final Time time;
    private final Packet packet;
    private final LackEncoder lack = new LackEncoder();
    private final SegmentEncoder segment = new SegmentEncoder();
    private final long[] askedNs = new long[Limits.SEATS];
    private final long[] hurryUntilNs = new long[Limits.SEATS];
    private final long[] lastHelper = new long[Limits.SEATS];
    private final int[] answers = new int[Limits.SEATS];
    private int rotation;

    Forwarder(Assembly assembly, Announcer announcer, Timing timing) {
        this.assembly = assembly;
        this.announcer = announcer;
        this.timing = timing;
        time = assembly.time();
        packet = assembly.remotes().packet();
    }

    /** Called when a peer's forward has made a log grow. */
    void onForwarded(int seat, Remote helper) {
        lastHelper[seat] = Seats.of(helper.seat());
        assembly.counters().count(Counters.Path.FORWARDED_SEGMENT);
    }

    void onLack(Remote from, LackDecoder asked, Logs logs) {
        int seat = asked.seat();
        SeatLog log = logs.log(seat, asked.stint());
        if (log == null || !assembly.mayInform(from) || answers[from.seat()]++ >= MOST_ANSWERS_PER_UPDATE) {
            return;
        }
        if (asked.urgent() == Flag.YES) {
            hurryUntilNs[seat] = time.nowNs() + HURRY_NS;
        }
        long position = Math.max(0, asked.position());
        for (int i = 0; i < SEGMENTS_PER_ANSWER && position < log.end(); i++) {
            announcer.write(from, packet);
            position = log.write(position, packet, segment);
            from.send(packet);
        }
    }

    /** Asks for what is lacking, and returns whether any of it is urgent. */
    boolean update(Logs logs, long blockers, long watched, long holders) {
        Arrays.fill(answers, 0, assembly.rules().seats(), 0);
        long tails = logs.lackingTails();
        long hurried = 0;
        boolean isAnyUrgent = false;
        for (long s = assembly.othersPresent() | tails; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            SeatLog log = logs.openLog(seat);
            Remote owner = assembly.remotes().inSeat(seat);
            hurried |= hurryUntilNs[seat] > time.nowNs() ? Seats.of(seat) : 0;
            if (log.end() >= log.limit()) {
                continue;
            }
            boolean isCut = log.limit() != Long.MAX_VALUE;
            boolean isUnheard = owner == null || owner.isSilent() || !assembly.isBehindOrOnTip(owner);
            boolean isUrgent = isCut
                    || (isUnheard && Seats.has(timing.delay().near(), seat))
                    || (Seats.has(blockers, seat)
                            && (owner == null
                                    || timing.pace().overdueNs(log)
                                            > owner.meter().roundTripNs()));
            long intervalNs = isUrgent ? URGENT_INTERVAL_NS : Remote.LONGEST_QUIET_NS / 2;
            isAnyUrgent |= isUrgent;
            if ((isUrgent || isUnheard || Seats.has(watched, seat)) && time.since(askedNs[seat]) >= intervalNs) {
                askedNs[seat] = time.nowNs();
                ask(log, isUrgent, isCut ? holders : 0);
            }
        }
        announcer.setHurried(hurried);
        return isAnyUrgent;
    }

    /** Asks whoever helped last, those known to hold the log, and one more in turn. */
    private void ask(SeatLog log, boolean isUrgent, long holders) {
        int seat = log.stint().seat();
        long candidates = assembly.remotes().audible() & ~Seats.of(seat);
        long later = candidates & (-2L << rotation);
        long next = Long.lowestOneBit(later != 0 ? later : candidates);
        rotation = Seats.first(next) & (Limits.SEATS - 1);
        for (long s = (lastHelper[seat] | Long.lowestOneBit(holders) | next) & candidates; s != 0; s &= s - 1) {
            Remote helper = Objects.requireNonNull(assembly.remotes().inSeat(Seats.first(s)));
            lack.wrap(packet.buffer(), packet.open(LackEncoder.TEMPLATE_ID))
                    .seat((short) seat)
                    .stint(log.stint().tag())
                    .position(log.end())
                    .urgent(Wire.flag(isUrgent));
            packet.close(LackEncoder.BLOCK_LENGTH);
            helper.send(packet);
        }
    }
}
