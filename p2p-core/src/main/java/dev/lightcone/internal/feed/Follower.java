package dev.lightcone.internal.feed;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FollowEncoder;
import dev.lightcone.internal.codecs.wire.OpeningDecoder;
import dev.lightcone.internal.codecs.wire.OpeningKind;
import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.codecs.wire.SealDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A follower's side of its source: asks for the feed, checks the seals unless the source is trusted, and collects the
 * state to begin with.
 */
public final class Follower {
    private static final short NO_STREAM = 255;

    /**
     * Where a game can begin to follow the feed.
     *
     * @param state null for the match's first
     */
    public record Start(Mark mark, @Nullable Checkpoint state, long commandsRun) {}

    private final Feed feed;
    private final Remotes remotes;
    private final Time time;
    private final Notary notary;
    private final long tickNs;
    private final int visit;
    private final EntryCursor entry;
    private final FlowDecoder frame = new FlowDecoder();
    private final ParityDecoder parity = new ParityDecoder();
    private final FollowEncoder follow = new FollowEncoder();
    private @Nullable Remote source;
    private @Nullable Flow flow;
    /** Whose seals count; null if the source's own word does. */
    private @Nullable Predicate<PeerKey> origins;

    private int request;
    private boolean canGoOn;
    private boolean wasReady;
    private long askedNs = Time.NEVER;
    private long progressNs;
    private long bulkFragments;
    private long framed;

    // An opening whose mark and state have yet to come, and to be borne out.
    private @Nullable OpeningKind awaited;
    private long awaitedTick;
    private long commandsRun;
    private @Nullable Checkpoint state;

    private @Nullable String fault;

    public Follower(Feed feed, Remotes remotes, Time time, Notary notary, long tickNs, int visit) {
        this.feed = feed;
        this.remotes = remotes;
        this.time = time;
        this.notary = notary;
        this.tickNs = tickNs;
        this.visit = visit;
        entry = new EntryCursor(feed.tape());
        progressNs = time.nowNs();
    }

    public @Nullable Remote source() {
        return source;
    }

    /** Changes the source, or does without one. The feed goes on where it is, if the new source has the same edition. */
    public void follow(@Nullable Remote newSource, @Nullable Predicate<PeerKey> trustedOrigins) {
        if (source != null) {
            source.channel().expectBulk(0);
        }
        source = newSource;
        origins = trustedOrigins;
        flow = newSource == null
                ? null
                : new Flow(newSource, remotes.packet(), time, tickNs, new Inflow(feed.tape(), Feed.MOST_BYTES), null);
        fault = null;
        ask();
    }

    /** Asks for a state to begin anew with. */
    public void startOver() {
        canGoOn = false;
        ask();
    }

    /** Returns whether the feed is the one that the game has been following. */
    public boolean canGoOn() {
        return canGoOn;
    }

    /** Returns whether this peer has all that the source had for it, as of its last packet. */
    public boolean isCurrent() {
        return flow != null && flow.isCurrent();
    }

    public boolean isMeasured() {
        return flow != null && flow.isMeasured();
    }

    /** Returns the time to allow for losses in a row. */
    public long lossMarginNs() {
        return flow == null ? 0 : flow.lossMarginNs();
    }

    /** Returns how much of this peer's moves the source holds. */
    public long movesAcked() {
        return flow == null ? 0 : flow.out().acked();
    }

    /** Returns for how long neither the feed nor an awaited state has grown. */
    public long stagnantNs() {
        return time.since(progressNs);
    }

    /** Says that the source is still getting the state that this peer waits for. */
    public void onSourcesProgress() {
        progressNs = canGoOn ? progressNs : time.nowNs();
    }

    /** Returns the share of an awaited state that has come, or -1 if none is on its way. */
    public double stateProgress() {
        return awaited != OpeningKind.FROM_STATE || source == null
                ? -1
                : state != null ? 1 : source.channel().bulkProgress();
    }

    /** Returns what the source has sent that can't be true. It gets no further hearing. */
    public @Nullable String fault() {
        return fault;
    }

    public void onOpening(Message message) {
        OpeningDecoder opening = message.read(new OpeningDecoder());
        PeerKey origin = new PeerKey(Wire.bytes(opening::wrapOrigin));
        if (opening.request() != request
                || flow == null
                || source == null
                || (origins != null && !origins.test(origin))) {
            return;
        }
        try {
            open(opening, origin, source);
            flow.setStream(opening.stream());
            askedNs = Time.NEVER;
            progressNs = time.nowNs();
        } catch (MalformedException e) {
            fail("an opening that doesn't fit the match");
        }
    }

    /** Takes a Flow or a Parity. */
    public void onFeed(DirectBuffer packet) {
        if (flow != null && fault == null) {
            if (packet.getByte(0) == ParityDecoder.TEMPLATE_ID) {
                flow.onParity(Wire.frame(packet, parity), packet);
            } else {
                flow.onFlow(Wire.frame(packet, frame), packet);
            }
            long before = feed.end();
            try {
                if (origins == null) {
                    feed.accept(feed.tape().end());
                } else {
                    acceptSealed();
                }
            } catch (MalformedException e) {
                canGoOn = false;
                fail("a malformed feed");
            }
            progressNs = feed.end() != before && awaited == null ? time.nowNs() : progressNs;
        }
    }

    public void onState(Message message) {
        if (awaited == OpeningKind.FROM_STATE && source != null) {
            source.channel().expectBulk(0);
            state = Checkpoint.of(awaitedTick, message.array());
        }
    }

    /** Returns where to begin anew, once after each opening, as soon as the feed bears that out. */
    public @Nullable Start takeStart() {
        Mark mark = awaited == null ? null : feed.markAt(awaitedTick);
        if (mark == null || (awaited == OpeningKind.FROM_STATE && (state == null || !isBorneOut(state)))) {
            return null;
        }
        Start start = new Start(mark, state, commandsRun);
        awaited = null;
        state = null;
        canGoOn = true;
        progressNs = time.nowNs();
        return start;
    }

    /** Sends what is due, and returns the work done. The moves are empty unless this peer plays. */
    public int poll(boolean canStart, boolean isReady, long settledTick, boolean isOver, Tape moves, boolean hasBound) {
        if (source == null || flow == null || fault != null) {
            return 0;
        }
        if (source.channel().bulkFragmentsReceived() != bulkFragments) {
            bulkFragments = source.channel().bulkFragmentsReceived();
            progressNs = time.nowNs();
        }
        boolean isSettled = flow.stream() >= 0 && flow.isMeasured();
        if (isReady != wasReady
                || time.since(askedNs) >= (isSettled ? Timings.NOTICE_INTERVAL_NS : Timings.HELLO_INTERVAL_NS)) {
            askedNs = time.nowNs();
            wasReady = isReady;
            Packet packet = remotes.packet();
            follow
                    .wrap(packet.buffer(), packet.open(FollowEncoder.TEMPLATE_ID))
                    .match(feed.first().hash().tag())
                    .visit(visit)
                    .request(request)
                    .edition(canGoOn ? feed.edition() : 0)
                    .position(feed.end())
                    .canStart(Wire.flag(canStart))
                    .stream(flow.stream() < 0 ? NO_STREAM : (short) flow.stream())
                    .isReady(Wire.flag(isReady))
                    .settledTick(settledTick)
                    .isOver(Wire.flag(isOver));
            packet.close(follow.encodedLength());
            source.send(packet);
        }
        return flow.poll(moves, moves.end(), hasBound);
    }

    private void ask() {
        request++;
        askedNs = Time.NEVER;
        progressNs = time.nowNs();
        awaited = null;
        state = null;
        dropUnsealed();
        if (flow != null) {
            flow.setStream(-1);
        }
    }

    private void open(OpeningDecoder opening, PeerKey origin, Remote from) {
        OpeningKind kind = opening.kind();
        MalformedException.unless(
                Hash.read(opening::wrapMatch).equals(feed.first().hash()), "a match");
        if (kind == OpeningKind.GO_ON) {
            MalformedException.unless(canGoOn && opening.position() == feed.end(), "a position");
            dropUnsealed();
            return;
        }
        canGoOn = false;
        long tick = opening.tick();
        MalformedException.unless(
                opening.edition() != 0
                        && (kind == OpeningKind.FROM_STATE
                                || (kind == OpeningKind.FROM_START
                                        && tick == feed.first().firstTick())),
                "an opening");
        Roster roster = RosterEntries.applyAll(feed.first(), Wire.bytes(opening::wrapRoster), tick);
        feed.restart(
                origin,
                opening.edition(),
                new Mark(tick, opening.position(), Hash.read(opening::wrapChain), roster, 0));
        framed = feed.end();
        awaited = kind;
        awaitedTick = tick;
        commandsRun = opening.commandsRun();
        state = null;
        from.channel().expectBulk(kind == OpeningKind.FROM_STATE ? Limits.STATE_BYTES : 0);
    }

    private void acceptSealed() {
        for (; fault == null && entry.moveTo(framed, feed.tape().end()); framed = entry.end()) {
            if (entry.templateId() == SealDecoder.TEMPLATE_ID) {
                Hash chain = Chain.extend(feed.chain(), feed.tape(), feed.sealed(), framed);
                byte[] signature = Wire.bytes(entry.read(new SealDecoder())::wrapSignature);
                if (notary.isSignedBy(
                        feed.origin(), Chain.statement(notary, chain, feed.edition(), framed), signature)) {
                    feed.accept(entry.end());
                } else {
                    fail("ticks that the feed's origin hasn't signed");
                }
            }
        }
    }

    private boolean isBorneOut(Checkpoint candidate) {
        boolean isVouched = feed.vouchesFor(candidate);
        if (!isVouched && feed.agreed(candidate.tick()) != null) {
            fail("another state than the one that the feed names");
        }
        return isVouched;
    }

    private void dropUnsealed() {
        feed.tape().truncate(feed.end());
        framed = feed.end();
    }

    private void fail(String what) {
        fault = what;
        awaited = null;
        state = null;
    }
}
