package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.CommitDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Judges "no look-ahead" from the packets alone. When the first byte of an action leaves its peer, it notes whose
 * bindings for that tick had been delivered there; once the serial run has told who shared an island, those must
 * include every mate.
 */
final class RevealWatch implements FrameTap.Listener {
    private record Place(int seat, long position) {}

    private record Briefed(long firstUnrevealed, long firstUnbound) {}

    private final Cast cast;
    private final Trace trace;
    private final long[][] firstUnboundByAddress;
    private final Long2ObjectHashMap<OverheardLog> logs = new Long2ObjectHashMap<>();
    private final Long2LongHashMap firstTicks = new Long2LongHashMap(0);
    private final Map<Place, Briefed> briefings = new HashMap<>();
    /** By seat and tick: the seats known to be bound, and the seat itself. */
    private final Long2LongHashMap boundWhenShown = new Long2LongHashMap(0);

    private final FrameCursor entries = new FrameCursor();

    RevealWatch(Cast cast, Trace trace) {
        this.cast = cast;
        this.trace = trace;
        firstUnboundByAddress = new long[cast.players.size()][cast.players.size()];
    }

    void check(SerialRun run, long honestSeats) {
        long checked = 0;
        long unseen = 0;
        for (int tick = 0; tick < run.ticks(); tick++) {
            for (int seat = 0; seat < cast.players.size(); seat++) {
                long mates = (honestSeats >>> seat & 1) * run.islandMates(seat, tick) & honestSeats;
                long bound = boundWhenShown.get(key(seat, tick));
                if (bound != 0 && (mates & ~bound) != 0) {
                    throw Invariant.NO_LOOK_AHEAD.broken("seat " + seat + " showed its action for tick " + tick
                            + " before it held the binding of seat " + Long.numberOfTrailingZeros(mates & ~bound));
                }
                checked += mates != 0 && bound != 0 ? 1 : 0;
                unseen += mates != 0 && bound == 0 ? 1 : 0;
            }
        }
        trace.count("checked: an action shown after its mates were bound", checked);
        trace.count("unchecked: an action that no segment carried", unseen);
    }

    @Override
    public void onSegmentSent(int from, SegmentDecoder segment) {
        int seat = segment.seat();
        Player sender = cast.players.get(from);
        if (sender.seat() != seat || !sender.isHonest) {
            return;
        }
        OverheardLog log = log(segment);
        long position = segment.position();
        if (position + segment.entriesLength() <= log.position()) {
            return;
        }
        if (position > log.position()) {
            Briefed briefed = briefings.get(new Place(seat, position));
            if (briefed == null) {
                return;
            }
            log.resume(position, briefed.firstUnrevealed, briefed.firstUnbound);
        }
        int skipped = (int) (log.position() - position);
        int first = segment.limit() + SegmentDecoder.entriesHeaderLength();
        for (entries.wrap(segment.buffer(), first + skipped, segment.entriesLength() - skipped); entries.next(); ) {
            long tick = log.append(entries.template(), entries.end() - entries.start());
            if (tick != OverheardLog.UNKNOWN) {
                // Stints of rival forks may show the same tick; either of them may be the one that counts.
                long key = key(seat, tick);
                boundWhenShown.put(key, boundWhenShown.get(key) | boundAt(from, tick) | 1L << seat);
            }
        }
    }

    @Override
    public void onSegmentDelivered(int to, SegmentDecoder segment) {
        long firstUnbound = log(segment).firstUnboundAt(segment.position() + segment.entriesLength());
        credit(to, segment.seat(), firstUnbound == OverheardLog.UNKNOWN ? unknownLog() : firstUnbound);
    }

    @Override
    public void onMessageSent(int from, int to, int template, DirectBuffer message) {
        if (template == BriefingDecoder.TEMPLATE_ID) {
            readBriefing(to, message);
        }
    }

    /** A seat's new stint is named by the verdict that admits it, which also gives its first tick. */
    @Override
    public void onVerdictSent(OverheardVerdict verdict) {
        verdict.admissions()
                .forEach((seat, tick) -> firstTicks.put(key(seat, verdict.hash().tag()), (long) tick));
    }

    /** A returning peer learns of bindings from its briefing too. */
    private void readBriefing(int to, DirectBuffer message) {
        BriefingDecoder briefing = new BriefingDecoder().wrap(message, 0, BriefingDecoder.BLOCK_LENGTH, 1);
        UnsafeBuffer actions = new UnsafeBuffer(0, 0);
        int seat = 0;
        for (BriefingDecoder.SeatsDecoder log : briefing.seats()) {
            long position = log.position();
            log.wrapActions(actions);
            long firstUnrevealed = Math.max(0, briefing.tick() - 1);
            for (int at = 0; at < actions.capacity(); firstUnrevealed++) {
                at += Short.BYTES + Short.toUnsignedInt(actions.getShort(at, ByteOrder.LITTLE_ENDIAN));
            }
            long firstUnbound = firstUnrevealed + log.skipCommitments() / CommitDecoder.hashLength();
            log.skipParts();
            log.skipSeal();
            briefings.put(new Place(seat, position), new Briefed(firstUnrevealed, firstUnbound));
            credit(to, seat++, firstUnbound);
        }
    }

    private long unknownLog() {
        trace.count("unchecked: a segment that the wiretap couldn't place", 1);
        return Long.MAX_VALUE;
    }

    private void credit(int address, int seat, long firstUnbound) {
        if (address < firstUnboundByAddress.length) {
            firstUnboundByAddress[address][seat] = Math.max(firstUnboundByAddress[address][seat], firstUnbound);
        }
    }

    private long boundAt(int address, long tick) {
        long bound = 0;
        for (int seat = 0; seat < cast.players.size(); seat++) {
            bound |= firstUnboundByAddress[address][seat] > tick ? 1L << seat : 0;
        }
        return bound;
    }

    private OverheardLog log(SegmentDecoder segment) {
        long key = key(segment.seat(), segment.stint());
        OverheardLog log = logs.get(key);
        if (log == null) {
            log = new OverheardLog(firstTicks.get(key));
            logs.put(key, log);
        }
        return log;
    }

    private static long key(int seat, long tickOrStint) {
        return tickOrStint * Limits.SEATS + seat;
    }
}
