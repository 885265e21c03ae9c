package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.simulation.oracle.Action;
import dev.lightcone.internal.simulation.oracle.ProbeBot;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.ActionFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Judges "no look-ahead" from the packets. When the first byte of an action leaves its peer, it notes whose bindings
 * for that tick had been delivered there; once the serial run has told who shared an island, those must include every
 * mate. It asks a peer only for the tick at which an overheard log starts, or goes on after bytes that were never sent,
 * and for what an action that it has shown holds.
 */
final class RevealWatch implements FrameTap.Listener {
    private final Cast cast;
    private final Trace trace;
    private final long[][] firstUnboundByAddress;
    private final Long2ObjectHashMap<OverheardLog> logs = new Long2ObjectHashMap<>();
    /** By seat and tick: the seats known to be bound, and the seat itself. */
    private final Long2LongHashMap boundWhenShown = new Long2LongHashMap(0);

    private final int[] addresses = new int[Limits.SEATS];
    private final long[] firstUnshownTicks = new long[Limits.SEATS];
    private final long[] newestShownStamps = new long[Limits.SEATS];
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private final FrameCursor entries = new FrameCursor();

    RevealWatch(Cast cast, Trace trace) {
        this.cast = cast;
        this.trace = trace;
        firstUnboundByAddress = new long[cast.players.size()][cast.players.size()];
    }

    void check(SerialRun run, List<List<Action>> history, boolean areThereTwoStories) {
        long checked = 0;
        for (int seat : Seats.list(Seats.all(cast.players.size()) & ~cast.cheaters())) {
            int misledTick = cast.cheaters() == 0 ? run.ticks() : firstOtherStory(seat, history);
            for (int tick = 0; tick < run.ticks(); tick++) {
                // A peer that was told another story has other islands, and is held to those that it had. It also
                // had the teller elsewhere, and may have lost that state before it stepped the tick.
                long mates = run.islandMates(seat, tick);
                mates &= areThereTwoStories ? cast.ledger.firstIsland(addresses[seat], seat, tick) : -1;
                mates &= tick > misledTick ? ~cast.cheaters() : -1;
                long bound = boundWhenShown.get(key(seat, tick));
                if (bound != 0 && (mates & ~bound) != 0) {
                    throw Invariant.NO_LOOK_AHEAD.broken("seat " + seat + " showed its action for tick " + tick
                            + " before it held the binding of seat " + Long.numberOfTrailingZeros(mates & ~bound));
                }
                // A spectator's actions come by a feed, once every mate's is known.
                if (bound == 0 && mates != 0 && cast.ledger.isSteppedByTwo(cast.players.size(), seat, tick)) {
                    throw Invariant.NO_LOOK_AHEAD.broken(
                            "seat " + seat + "'s action for tick " + tick + " reached another peer unseen");
                }
                checked += mates != 0 ? 1 : 0;
            }
        }
        trace.count("checked: an action shown after its mates were bound", checked);
    }

    /** The other story may have come in the cheater's log, or in a briefing that nobody could deny. */
    private int firstOtherStory(int seat, List<List<Action>> history) {
        int cheater = Seats.first(cast.cheaters());
        return cast.ledger.firstOtherStory(addresses[seat], cheater, history.get(cheater));
    }

    /** Returns whether a step has an honest seat's input or commands that have yet to leave its peer. */
    boolean isUnshown(Turn turn, int actor) {
        if (!turn.isPresent(actor) || cast.isCheater(actor)) {
            return false;
        }
        ByteBuffer input = turn.input(actor);
        return (input.hasRemaining() && ProbeBot.stamp(input) > newestShownStamps[actor])
                || (turn.commandCount(actor) > 0 && turn.tick() >= firstUnshownTicks[actor]);
    }

    @Override
    public void onSegmentSent(int from, SegmentDecoder segment) {
        int seat = segment.seat();
        if (cast.players.get(from).seat() != seat) {
            return;
        }
        OverheardLog log = logs.computeIfAbsent(key(seat, segment.stint()), (long unused) -> new OverheardLog());
        long position = segment.position();
        long end = position + segment.entriesLength();
        SeatLog own = logsOf(from).log(seat, segment.stint());
        // Only a cheater may send from a log that it no longer has, or fill a gap that it left in all that it sent.
        boolean isCheater = !cast.players.get(from).isHonest;
        if (end <= log.position()) {
            if (isCheater && log.firstUnboundAt(end) == OverheardLog.UNKNOWN && holds(own, end)) {
                log.place(end, Objects.requireNonNull(own).boundAt(end));
            }
            return;
        }
        if (position > log.position()) {
            if (isCheater && !holds(own, position)) {
                return;
            }
            long revealed = Objects.requireNonNull(own).revealedAt(position);
            // The skipped bytes may yet go to others, so they count as shown now.
            for (long tick = Math.max(log.firstUnrevealed(), own.stint().firstTick()); tick < revealed; tick++) {
                show(from, seat, tick);
            }
            log.resume(position, revealed, own.boundAt(position));
        }
        int skipped = (int) (log.position() - position);
        int first = segment.limit() + SegmentDecoder.entriesHeaderLength();
        for (entries.wrap(segment.buffer(), first + skipped, segment.entriesLength() - skipped); entries.next(); ) {
            long tick = log.append(entries.template(), entries.end() - entries.start());
            if (tick != OverheardLog.UNKNOWN) {
                show(from, seat, tick);
            }
        }
    }

    /** What can't be placed earns its receiver no credit, which can only make the check fail. */
    @Override
    public void onSegmentDelivered(int to, SegmentDecoder segment) {
        OverheardLog log = logs.get(key(segment.seat(), segment.stint()));
        if (log != null) {
            credit(to, segment.seat(), log.firstUnboundAt(segment.position() + segment.entriesLength()));
        }
    }

    /** A briefing tells its receiver of bindings, and may be the first to show its sender's own actions. */
    @Override
    public void onMessageSent(int from, int to, Message message) {
        if (message.templateId() != BriefingDecoder.TEMPLATE_ID) {
            return;
        }
        try {
            long[] firstUnbound = message.decode(new BriefingDecoder(), briefing -> overhear(from, briefing));
            for (int seat = 0; seat < firstUnbound.length; seat++) {
                credit(to, seat, firstUnbound[seat]);
            }
        } catch (MalformedException e) {
            if (cast.players.get(from).isHonest) {
                throw new AssertionError(cast.players.get(from) + " sent a malformed briefing", e);
            }
        }
    }

    /** Returns each seat's first tick whose binding the briefing doesn't hold. */
    private long[] overhear(int from, BriefingDecoder briefing) {
        long[] firstUnbound = new long[cast.players.size()];
        UnsafeBuffer actions = new UnsafeBuffer(0, 0);
        History history =
                Objects.requireNonNull(Peer.history(cast.players.get(from).match()));
        Roster roster = history.rosterAt(Math.max(0, history.numberOf(briefing.tip())));
        int seat = 0;
        for (BriefingDecoder.SeatsDecoder log : briefing.seats()) {
            int commitments = log.commitments();
            log.wrapActions(actions);
            long tick = Math.max(0, briefing.tick() - 1);
            for (int at = 0; at < actions.capacity(); tick++) {
                int length = Short.toUnsignedInt(actions.getShort(at, ByteOrder.LITTLE_ENDIAN));
                at += Short.BYTES + length;
                if (length > 0 && seat == cast.players.get(from).seat() && boundWhenShown.get(key(seat, tick)) == 0) {
                    show(from, seat, tick);
                }
            }
            log.skipParts();
            log.skipSeal();
            Stint stint = roster.spell(seat).stint();
            firstUnbound[seat++] = Math.max(tick, stint == null ? 0 : stint.firstTick()) + commitments;
        }
        return firstUnbound;
    }

    /** Stints of rival forks may show the same tick; either of them may be the one that counts. */
    private void show(int address, int seat, long tick) {
        if (!cast.players.get(address).isHonest) {
            return;
        }
        addresses[seat] = address;
        firstUnshownTicks[seat] = Math.max(firstUnshownTicks[seat], tick + 1);
        if (logsOf(address).read(seat, tick, action) && ActionFormat.inputLength(action, 0) > 0) {
            ByteBuffer input = ByteBuffer.allocate(ActionFormat.inputLength(action, 0));
            action.getBytes(ActionFormat.INPUT_OFFSET, input.array());
            newestShownStamps[seat] = Math.max(newestShownStamps[seat], ProbeBot.stamp(input));
        }
        long bound = 1L << seat;
        for (int other = 0; other < cast.players.size(); other++) {
            bound |= firstUnboundByAddress[address][other] > tick ? 1L << other : 0;
        }
        boundWhenShown.put(key(seat, tick), boundWhenShown.get(key(seat, tick)) | bound);
    }

    private void credit(int address, int seat, long firstUnbound) {
        if (address < firstUnboundByAddress.length) {
            firstUnboundByAddress[address][seat] = Math.max(firstUnboundByAddress[address][seat], firstUnbound);
        }
    }

    private static boolean holds(@Nullable SeatLog log, long position) {
        return log != null && log.boundAt(position) >= 0;
    }

    private Logs logsOf(int address) {
        return Objects.requireNonNull(Peer.logs(cast.players.get(address).match()));
    }

    private static long key(int seat, long tickOrStint) {
        return tickOrStint * Limits.SEATS + seat;
    }
}
