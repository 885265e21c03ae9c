package dev.lightcone.internal.feed;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.ActDecoder;
import dev.lightcone.internal.codecs.wire.AgreedDecoder;
import dev.lightcone.internal.codecs.wire.AttestationDecoder;
import dev.lightcone.internal.codecs.wire.BanDecoder;
import dev.lightcone.internal.codecs.wire.CloseDecoder;
import dev.lightcone.internal.codecs.wire.DiffersDecoder;
import dev.lightcone.internal.codecs.wire.EndDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.HoldDecoder;
import dev.lightcone.internal.codecs.wire.MarkDecoder;
import dev.lightcone.internal.codecs.wire.SealDecoder;
import dev.lightcone.internal.codecs.wire.SeatChangeDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.world.ActionFormat;
import dev.lightcone.internal.world.Checkpoint;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.TreeMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The recent part of a match's feed, as its origin writes it or as a follower gets it. Bytes count once they are
 * {@linkplain #accept accepted}, which also checks them: readers rely on that.
 */
public final class Feed {
    /** The most that a peer keeps of one feed. */
    public static final int MOST_BYTES = 64 * 1024 * 1024;

    /** However long the ticks, a joiner finds a mark whose checkpoint all have agreed on. */
    private static final int LEAST_MARKS = 3;

    private static final long LAST_TICK = 1L << 40;

    private record Sealed(long end, long atNs) {}

    private final Roster first;
    private final Time time;
    private final long delayNs;
    private final boolean areStatesAgreed;
    private final Tape tape = new Tape();
    private final EntryCursor entry = new EntryCursor(tape);
    private final ActDecoder act = new ActDecoder();
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private final ArrayDeque<Mark> marks = new ArrayDeque<>();
    private final ArrayDeque<Sealed> unreleased = new ArrayDeque<>();
    private final TreeMap<Long, Hash> agreed = new TreeMap<>();
    private final States states;
    private Roster roster;
    private Hash chain = Hash.ZERO;
    private PeerKey origin = PeerKey.NOBODY;
    private int edition;
    private long startPosition;
    private long accepted;
    private long sealed;
    private long released;
    private long headTick;
    private long holds;
    private long holdTick;
    private long leadNs;
    private boolean isHeld;
    private boolean hasBegun;
    private @Nullable Finish finish;

    /** Spectators get the feed so much later than this peer has. */
    public Feed(Rules rules, Roster first, Time time, Duration delay) {
        this.first = first;
        this.time = time;
        roster = first;
        headTick = first.firstTick();
        delayNs = delay.toNanos();
        areStatesAgreed = !rules.checkpointInterval().isZero();
        states = new States(time, delayNs);
    }

    public States states() {
        return states;
    }

    /** Returns 0 until there is one. */
    public int edition() {
        return edition;
    }

    /** Returns the seats after the newest entry. */
    public Roster roster() {
        return roster;
    }

    /** Returns the first tick that isn't closed. */
    public long headTick() {
        return headTick;
    }

    /** Returns whether the newest word on the clock is that it stands still. */
    public boolean isHeld() {
        return isHeld;
    }

    /** Returns how often the clock has stopped or started. */
    public long holds() {
        return holds;
    }

    /** Returns the head tick when the clock last stopped or started. */
    public long holdTick() {
        return holdTick;
    }

    /** Returns how long before that tick was due the clock last started. */
    public long leadNs() {
        return leadNs;
    }

    /** Returns whether the clock has ever run. */
    public boolean hasBegun() {
        return hasBegun;
    }

    /** Says that the clock has run, for a follower that begins after the entry which said so. */
    public void assumeBegun() {
        hasBegun = true;
    }

    public @Nullable Finish finish() {
        return finish;
    }

    /** Returns the hash that the feed gives for a recent checkpoint. */
    public @Nullable Hash agreed(long tick) {
        return agreed.get(tick);
    }

    public @Nullable Mark markAt(long tick) {
        for (Iterator<Mark> newest = marks.descendingIterator(); newest.hasNext(); ) {
            Mark mark = newest.next();
            if (mark.tick() <= tick) {
                return mark.tick() == tick ? mark : null;
            }
        }
        return null;
    }

    /** Returns the position up to which entries count. */
    public long end() {
        return accepted;
    }

    /** Returns the position up to which spectators may have it. Once the match is over, nobody can be coached. */
    public long released() {
        while (!unreleased.isEmpty() && (finish != null || time.since(unreleased.element().atNs) >= delayNs)) {
            released = unreleased.remove().end;
        }
        return released;
    }

    /** Returns whether spectators should be getting seals: not for the delay's length at first, nor after the end. */
    public boolean isLive() {
        return released() > startPosition && finish == null;
    }

    public int bytes() {
        return tape.length();
    }

    /** Does as {@link #offer} with this peer's latest checkpoint, unless a newer one is worth waiting for. */
    public void offerOwn(Checkpoint checkpoint) {
        Mark mark = markAt(checkpoint.tick());
        if (mark != null && states.isWorthOffering(mark)) {
            offer(checkpoint);
        }
    }

    /** Keeps a checkpoint for joiners, if the feed bears it out. */
    public void offer(Checkpoint checkpoint) {
        Mark mark = markAt(checkpoint.tick());
        if (mark != null && vouchesFor(checkpoint)) {
            states.add(mark, checkpoint);
        }
    }

    /** Without regular checkpoints there is nothing to hold a state against, and it is taken on trust. */
    public boolean vouchesFor(Checkpoint checkpoint) {
        Hash hash = agreed(checkpoint.tick());
        return hash == null ? !areStatesAgreed : hash.matches(checkpoint.hash());
    }

    /** Forgets what no follower should need any more, or else what exceeds so many bytes. Nothing from a position on. */
    public void trim(long neededPosition, long mostBytes) {
        long keptNs = Timings.KEPT_SECONDS * Time.SECOND + delayNs;
        long overflow = accepted - mostBytes;
        while (!marks.isEmpty()) {
            Mark oldest = marks.element();
            boolean isStale = marks.size() > LEAST_MARKS && time.since(oldest.atNs()) > keptNs && !states.needs(oldest);
            if (!isStale && oldest.position() >= overflow) {
                break;
            }
            marks.remove();
        }
        long start = marks.isEmpty() ? overflow : marks.element().position();
        tape.discardBefore(Math.min(start, neededPosition));
        states.trim(start);
        while (!agreed.isEmpty()
                && agreed.firstKey()
                        < (marks.isEmpty() ? headTick : marks.element().tick())) {
            agreed.pollFirstEntry();
        }
        released();
    }

    PeerKey origin() {
        return origin;
    }

    Roster first() {
        return first;
    }

    /** Returns how fast the feed has lately grown, counting its first second as a whole one. */
    long bytesPerSecond() {
        Mark oldest = marks.peekFirst();
        return oldest == null
                ? 0
                : (accepted - oldest.position()) * Time.SECOND / Math.max(Time.SECOND, time.since(oldest.atNs()));
    }

    Tape tape() {
        return tape;
    }

    Hash chain() {
        return chain;
    }

    /** Returns where the newest seal ends. */
    long sealed() {
        return sealed;
    }

    /** Returns the mark of the match's first tick, while this edition has it. */
    @Nullable
    Mark firstMark() {
        return markAt(first.firstTick());
    }

    /** Empties the feed. Its next entry must be the mark. */
    void restart(PeerKey sealer, int newEdition, Mark mark) {
        MalformedException.unless(
                mark.tick() >= first.firstTick()
                        && mark.tick() < LAST_TICK
                        && mark.position() >= 0
                        && mark.position() < 1L << 60,
                "a mark");
        origin = sealer;
        edition = newEdition;
        tape.restartAt(mark.position());
        startPosition = mark.position();
        accepted = startPosition;
        sealed = accepted;
        released = accepted;
        chain = mark.chain();
        roster = mark.roster();
        headTick = mark.tick();
        isHeld = false;
        finish = null;
        marks.clear();
        unreleased.clear();
        agreed.clear();
        states.trim(Long.MAX_VALUE);
    }

    /** Takes the whole entries up to a position. After a {@link MalformedException} only a restart helps. */
    void accept(long limit) {
        for (; entry.moveTo(accepted, limit); accepted = entry.end()) {
            switch (entry.templateId()) {
                case ActDecoder.TEMPLATE_ID -> {
                    entry.viewData(entry.dataPosition(), action);
                    MalformedException.unless(
                            entry.read(act).seat() < first.seats()
                                    && ActionFormat.isWellFormed(action, 0, action.capacity()),
                            "an action");
                }
                case CloseDecoder.TEMPLATE_ID -> {
                    headTick++;
                    hasBegun = true;
                }
                case MarkDecoder.TEMPLATE_ID -> onMark(entry.read(new MarkDecoder()));
                case SeatChangeDecoder.TEMPLATE_ID, BanDecoder.TEMPLATE_ID ->
                    roster = RosterEntries.apply(roster, entry, headTick);
                case HoldDecoder.TEMPLATE_ID -> onHold(entry.read(new HoldDecoder()));
                case AgreedDecoder.TEMPLATE_ID -> onAgreed(entry.read(new AgreedDecoder()));
                case SealDecoder.TEMPLATE_ID -> {
                    chain = Chain.extend(chain, tape, sealed, entry.position());
                    sealed = entry.end();
                    unreleased.add(new Sealed(sealed, time.nowNs()));
                }
                case EndDecoder.TEMPLATE_ID -> finish = Finish.read(entry.read(new EndDecoder()));
                case AttestationDecoder.TEMPLATE_ID ->
                    MalformedException.unless(
                            entry.read(new AttestationDecoder()).seat() < first.seats(), "a seat");
                case DiffersDecoder.TEMPLATE_ID -> {
                    DiffersDecoder differs = entry.read(new DiffersDecoder());
                    MalformedException.unless(
                            differs.witness() < first.seats()
                                    && Seats.hasAll(Seats.all(first.seats()), differs.seats()),
                            "a seat");
                }
                default -> throw new MalformedException("an entry");
            }
        }
    }

    private void onMark(MarkDecoder mark) {
        Mark last = marks.peekLast();
        MalformedException.unless(mark.tick() == headTick && (last == null || last.tick() < headTick), "a mark");
        // The roster that came with the opening is nobody's word until the origin's own entry bears it out.
        MalformedException.unless(
                last != null
                        || Hash.read(mark::wrapRoster).equals(Hash.of(RosterEntries.between(first, roster, headTick))),
                "a roster");
        marks.add(new Mark(headTick, accepted, chain, roster, time.nowNs()));
    }

    private void onHold(HoldDecoder hold) {
        MalformedException.unless(hold.seat() >= -1 && hold.seat() < first.seats(), "a seat");
        isHeld = hold.isHeld() == Flag.YES;
        leadNs = hold.leadMillis() * Time.MS;
        hasBegun |= !isHeld;
        holdTick = headTick;
        holds++;
    }

    private void onAgreed(AgreedDecoder hash) {
        if (markAt(hash.tick()) != null) {
            agreed.put(hash.tick(), Hash.read(hash::wrapHash));
        }
    }
}
