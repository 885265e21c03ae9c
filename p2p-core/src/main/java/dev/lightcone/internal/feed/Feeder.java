package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FollowDecoder;
import dev.lightcone.internal.codecs.wire.OpeningEncoder;
import dev.lightcone.internal.codecs.wire.OpeningKind;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A source's side of one follower: finds where the feed can begin for it, hands it the state there, and sends on. */
public final class Feeder {
    private static final int STREAMS = 255;

    /** What a player may take of a referee's line, beside the feed and its copies. */
    private static final int PLAYERS_BYTES_PER_SECOND = 512_000;

    /** What a spectator may take of a line that carries a game, beside three times the feed: 200 kbit/s. */
    private static final int CATCH_UP_BYTES_PER_SECOND = 25_000;

    private final Remote remote;
    private final Feed feed;
    private final Flow flow;
    private final boolean isDelayed;
    private final int visit;
    private int request = -1;
    private int theirEdition;
    private long theirPosition;
    private boolean canStart;
    private int edition;
    private int stream;
    private boolean isOpen;
    private @Nullable Message owedState;

    /**
     * Serves one visit of a follower.
     *
     * @param moves receives what the follower sends back, up to so many bytes at a time
     * @param isDelayed whether it is a spectator, and gets only what has been released
     */
    public Feeder(
            Remote remote,
            Packet packet,
            Time time,
            long tickNs,
            Feed feed,
            int visit,
            Tape moves,
            int mostMoveBytes,
            boolean isDelayed) {
        this.remote = remote;
        this.feed = feed;
        this.visit = visit;
        this.isDelayed = isDelayed;
        flow = new Flow(remote, packet, time, tickNs, new Inflow(moves, mostMoveBytes), new ParityWriter());
        stream = Math.floorMod(visit, STREAMS); // so that an earlier visit's packets don't pass for this one's
    }

    Feed feed() {
        return feed;
    }

    /** Returns the position up to which the follower holds the feed. */
    long acked() {
        return flow.out().acked();
    }

    public int request() {
        return request;
    }

    public int visit() {
        return visit;
    }

    /** Returns whether the follower has asked, and can't be served without a state that this source lacks. */
    public boolean awaitsOpening() {
        return request >= 0 && !isOpen;
    }

    /** Returns whether the follower is being served, and has yet to get all that there is. */
    public boolean isOwed() {
        return isOpen && (flow.out().acked() < limit() || !remote.channel().isBulkIdle());
    }

    /** Returns whether this is a new request, which can't be met by going on from where the follower is. */
    public boolean onFollow(FollowDecoder follow) {
        boolean isNew = follow.request() > request;
        if (isNew) {
            request = follow.request();
            theirEdition = follow.edition();
            theirPosition = follow.position();
            canStart = follow.canStart() == Flag.YES;
            close();
        } else if (isOpen && follow.request() == request && flow.stream() != stream) {
            if (follow.stream() == stream) {
                beginFlow();
            } else if (remote.channel().isIdle()) {
                close(); // A channel that finds a new process at its other end drops what it had queued.
            }
        }
        return isNew && !canGoOn();
    }

    /** Returns whether the last poll left bytes that the next could send at once. */
    public boolean isInMidBurst() {
        return flow.stream() >= 0 && flow.out().isSpent();
    }

    public void onFlow(FlowDecoder frame, DirectBuffer packet) {
        flow.onFlow(frame, packet);
    }

    /** Returns the work done. The count of commands is for a follower that plays. */
    public int poll(long commandsRun) {
        if (isOpen
                && (edition != feed.edition()
                        || flow.out().acked() < feed.tape().start())) {
            theirEdition = 0;
            canStart = false;
            close();
        }
        if (awaitsOpening()
                && feed.edition() != 0
                && remote.channel().isIdle()
                && remote.channel().isBulkIdle()) {
            open(commandsRun);
        }
        if (!isDelayed) {
            flow.out().setRate(PLAYERS_BYTES_PER_SECOND + 6 * feed.bytesPerSecond());
        } else {
            flow.out()
                    .setRate(
                            feed.finish() != null
                                    ? Long.MAX_VALUE
                                    : CATCH_UP_BYTES_PER_SECOND + 3 * feed.bytesPerSecond());
        }
        return flow.poll(feed.tape(), limit(), false);
    }

    private long limit() {
        return isDelayed ? feed.released() : feed.end();
    }

    private boolean canGoOn() {
        return theirEdition == feed.edition() && theirPosition >= feed.tape().start();
    }

    private void beginFlow() {
        flow.setStream(stream);
        if (owedState != null) {
            remote.channel().sendBulk(owedState);
            owedState = null;
        }
    }

    private void close() {
        isOpen = false;
        owedState = null;
        flow.setStream(-1);
    }

    private void open(long commandsRun) {
        Mark first = canStart ? feed.firstMark() : null;
        if (canGoOn()) {
            send(OpeningKind.GO_ON, new Mark(0, theirPosition, Hash.ZERO, feed.first(), 0), commandsRun);
        } else if (first != null) {
            send(OpeningKind.FROM_START, first, commandsRun);
        } else {
            States.State state = feed.states().newest(limit(), isDelayed);
            if (state == null) {
                feed.states().ask();
            } else {
                send(OpeningKind.FROM_STATE, state.mark(), commandsRun);
                owedState = state.bytes();
            }
        }
    }

    private void send(OpeningKind kind, Mark mark, long commandsRun) {
        isOpen = true;
        edition = feed.edition();
        stream = (stream + 1) % STREAMS;
        flow.out().restartAt(mark.position());
        byte[] roster = RosterEntries.between(feed.first(), mark.roster(), Long.MAX_VALUE);
        remote.channel()
                .send(Message.of(Message.start(new OpeningEncoder()).request(request).stream((short) stream)
                        .kind(kind)
                        .putMatch(feed.first().hash().bytes(), 0, Wire.HASH_LENGTH)
                        .edition(edition)
                        .position(mark.position())
                        .tick(mark.tick())
                        .putChain(mark.chain().bytes(), 0, Wire.HASH_LENGTH)
                        .commandsRun(commandsRun)
                        .putOrigin(feed.origin().bytes(), 0, PeerKey.LENGTH)
                        .putRoster(roster, 0, roster.length)));
    }
}
