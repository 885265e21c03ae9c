package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.SavedMatch;
import dev.lightcone.SeatStatus.Health;
import dev.lightcone.SeatStatus.Wait;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.OpeningDecoder;
import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.feed.Search;
import dev.lightcone.internal.follow.FeedPlayer;
import dev.lightcone.internal.follow.NoMoves;
import dev.lightcone.internal.follow.Scrutiny;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A match that this peer watches. It follows whichever source the {@link Search} has found, and checks what it is fed. */
final class SpectatorSession<G extends Game> extends FeedSession<G, NoMoves> {
    /** A game that misses the feed's hashes so often has been fed a false one, or isn't the players' build. */
    private static final int MOST_DIFFERENCES = 3;

    private final Search search;
    private final FeedPlayer<G> player;
    private final Scrutiny scrutiny;
    private final Checks checks = new Checks();
    private final Playing watching = this::isHeldByAPause;

    private @Nullable Ending failure;

    SpectatorSession(
            Environment environment,
            Options options,
            Time time,
            Remotes remotes,
            Events events,
            Stats stats,
            Sheet sheet,
            GameFactory<G> factory,
            Search search) {
        super(environment, options, time, remotes, self -> new NoMoves(), events, stats, sheet, factory, false);
        this.search = search;
        player = newPlayer(false, search.hasSeenTheLobby(), new FeedPlayer.Listener() {});
        scrutiny = new Scrutiny(rules, search.referee() != null, time, notary, checkpoints, events);
    }

    /** Returns whether the source passes on all that can be expected of it. */
    boolean isServed() {
        return !search.isLive() || follower.stagnantNs() < Timings.SEAL_INTERVAL_NS * 4;
    }

    /** Returns the outcome of a search that has come to nothing, once all that has come has been shown. */
    @Nullable
    Ending onLost(Ending lost) {
        boolean hasMore =
                player.isStepping() && pace.isRunning() && !local.isOver() && reader.nextTick() < feed.headTick();
        return hasMore ? null : player.cutShort(lost.kind(), lost.message());
    }

    @Override
    FeedPlayer<G> player() {
        return player;
    }

    @Override
    FeedReader.Listener stateListener() {
        return checks;
    }

    @Override
    LocalState.Listener worldListener() {
        return checks;
    }

    @Override
    void upkeep(long tooSlowNs) {
        scrutiny.poll(local.settledTick(), roster());
        if (scrutiny.takeDifference()) {
            failure = scrutiny.misses() < MOST_DIFFERENCES
                    ? null
                    : player.outOfSync(
                            "this spectator's game keeps missing the states that its feed names; use the players' build");
            player.startOver();
        } else if (tooSlowNs > 2 * Timings.TOO_SLOW_NS && !hasAll()) {
            player.startOver(); // which skips what it can't catch up on
        }
        String fault = follower.fault();
        if (fault != null) {
            search.shun(fault, local.settledTick());
        } else if (!hasAll() && follower.source() != null && search.isLive() && follower.stagnantNs() > patienceNs()) {
            search.moveOn();
        }
        followTheSource();
    }

    @Override
    public Playing playing() {
        return watching;
    }

    @Override
    public void offer(byte[] savedState) {}

    @Override
    public boolean isUnderWay() {
        return true;
    }

    @Override
    public boolean isLoaded() {
        return true;
    }

    @Override
    public void start() {}

    @Override
    public int play() {
        followTheSource();
        return player.play()
                + follower.poll(player.canStart(), false, local.settledTick(), local.isOver(), moves.tape(), false);
    }

    @Override
    public int predict() {
        return 0;
    }

    @Override
    public @Nullable Ending ending() {
        Ending ending = failure != null ? failure : player.ending();
        return ending == null
                ? null
                : ending.confirmed(ending.isConfirmed() && scrutiny.isConfirmed(ending.ticks(), roster()));
    }

    @Override
    public boolean onPacket(Remote from, int templateId, UnsafeBuffer packet) {
        boolean isFeed = (templateId == FlowDecoder.TEMPLATE_ID || templateId == ParityDecoder.TEMPLATE_ID)
                && from == follower.source();
        if (isFeed) {
            follower.onFeed(packet);
        }
        return isFeed;
    }

    @Override
    public void onMessage(Remote from, Message message) {
        if (from == follower.source() && message.templateId() == OpeningDecoder.TEMPLATE_ID) {
            follower.onOpening(message);
        } else if (from == follower.source() && message.templateId() == StateDecoder.TEMPLATE_ID) {
            follower.onState(message);
        }
    }

    @Override
    public void onHello(Remote from, HelloDecoder hello, Door door) {
        door.refuse(from, "this peer only watches the match; join one of its players");
    }

    @Override
    public void onGoodbye(Remote from, boolean hasFinished) {}

    @Override
    public List<Remote> listeners() {
        return List.of();
    }

    @Override
    public int speaker(Remote from, int claimedSeat) {
        return -1;
    }

    @Override
    public long gone() {
        return 0;
    }

    @Override
    public @Nullable SavedMatch save() {
        return null;
    }

    @Override
    public Wait waitingFor(int seat) {
        return Wait.NOTHING;
    }

    @Override
    public Health health(int seat) {
        return Health.GOOD;
    }

    @Override
    public int inputDelay(int seat) {
        return 0;
    }

    /** A source may first have to get a state, which can take until the next checkpoint. */
    private long patienceNs() {
        return follower.canGoOn() ? Timings.SEAL_PATIENCE_NS : Timings.SEAL_PATIENCE_NS + Timings.FRESH_STATE_NS;
    }

    private void followTheSource() {
        if (search.source() != follower.source() && !hasAll()) {
            follower.follow(search.source(), search::trusts);
        }
    }

    private final class Checks implements FeedReader.Listener, LocalState.Listener {

        @Override
        public void onAgreed(long tick, Hash hash, long[] receipts) {
            scrutiny.onAgreed(tick, hash);
        }

        @Override
        public void onAttestation(int seat, long tick, byte[] signature) {
            scrutiny.onAttestation(seat, tick, signature, roster());
        }

        @Override
        public void onDiffers(long tick, long seats, int witness) {
            Seats.list(seats)
                    .forEach(seat ->
                            events.add(MatchEvent.Type.DESYNC, seat, tick, "seat " + witness + " writes the report"));
        }

        @Override
        public void onWorld(World<?> world) {
            scrutiny.onWorld(world);
        }
    }
}
