package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.feed.Follower;
import dev.lightcone.internal.feed.Mark;
import dev.lightcone.internal.follow.FeedPace;
import dev.lightcone.internal.follow.FeedPlayer;
import dev.lightcone.internal.follow.FeedSeat;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.pace.RenderTimes;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.play.Presentation;
import dev.lightcone.internal.play.Recording;
import dev.lightcone.internal.play.StepBudget;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Lineup;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.standing.PresenceEvents;
import dev.lightcone.internal.standing.SlowMachine;
import dev.lightcone.internal.strict.Promises;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.OwnActions;
import dev.lightcone.internal.world.World;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A match that this peer follows by a feed: the wiring that a spectator and a refereed player have in common. */
abstract class FeedSession<G extends Game, M extends OwnActions> implements Session<G>, SeatFigures {
    final Sheet sheet;
    final Setup setup;
    final Rules rules;
    final Time time;
    final Remotes remotes;
    final Events events;
    final Notary notary;
    final Feed feed;
    final FeedReader reader;
    final Follower follower;
    final FeedSeat self;
    final FeedPace pace;
    final M moves;
    final RenderTimes renderTimes;
    final Checkpoints checkpoints;
    final Presentation<G> presentation;
    final LocalState<G> local;

    private final Recording recording;
    private final PresenceEvents presence;
    private final StepBudget budget;
    private final SlowMachine slowMachine;
    private long upkeepNs = Time.NEVER;
    private boolean isPaused;

    FeedSession(
            Environment environment,
            Options options,
            Time time,
            Remotes remotes,
            Function<Self, M> newMoves,
            Events events,
            Stats stats,
            Sheet sheet,
            GameFactory<G> factory,
            boolean plays) {
        this.sheet = sheet;
        this.time = time;
        this.remotes = remotes;
        this.events = events;
        Lineup lineup = sheet.lineup();
        setup = lineup.setup();
        rules = setup.rules();
        Roster first = new Roster(lineup, sheet.matchId());
        notary = new Notary(environment.signer(), first.hash());
        // What a spectator gets has been held back already.
        feed = new Feed(rules, first, time, plays ? rules.spectatorDelay() : Duration.ZERO);
        if (sheet.phase() == LobbyPhase.RUNNING) {
            feed.assumeBegun();
        }
        reader = new FeedReader(rules, feed, new Reading());
        follower = new Follower(
                feed,
                remotes,
                time,
                notary,
                Time.SECOND / rules.tickRate(),
                environment.entropy().nextInt() | 1);
        self = new FeedSeat(feed, reader, plays ? notary.key() : null);
        pace = new FeedPace(rules, time, feed, follower, plays);
        moves = newMoves.apply(self);
        renderTimes = new RenderTimes(pace::nowNs, pace.tickNs(), time, options.interpolation(), lineup.firstTick());
        checkpoints = new Checkpoints(rules);
        recording = new Recording(
                setup, time, environment.storage(), options.recording().orElse(null), events);
        // A spectator has nothing of its own to predict, and so needs no further instance of the game.
        Rules shown = plays ? rules : rules.withPrediction(0);
        presentation =
                new Presentation<>(shown, time, self, reader, moves, renderTimes, environment.clock(), stats, events);
        local = new LocalState<>(
                (actions, observer) -> new World<>(setup, factory, actions, observer, environment.newShuffle()),
                self,
                reader,
                checkpoints,
                new Stepping(),
                recording,
                presentation,
                new Promises(setup, factory, reader, events, options.hasStrictChecks()),
                stats);
        presence = new PresenceEvents(first, reader::roster, self, recording, events);
        budget = new StepBudget(time, environment.clock());
        slowMachine = new SlowMachine(time, events);
    }

    abstract FeedPlayer<G> player();

    /** Does what a player or a spectator has to, ten times a second. The time is for how long steps have lost ground. */
    abstract void upkeep(long tooSlowNs);

    /** Returns what hears of the entries that speak of the state. */
    abstract FeedReader.Listener stateListener();

    abstract LocalState.Listener worldListener();

    final FeedPlayer<G> newPlayer(boolean plays, boolean isFromTheLobby, FeedPlayer.Listener listener) {
        return new FeedPlayer<>(
                sheet,
                plays,
                isFromTheLobby,
                feed,
                reader,
                follower,
                self,
                pace,
                local,
                presentation,
                presence,
                budget,
                events,
                listener);
    }

    /** Returns whether the feed has come to its end, so that no source is needed any more. */
    final boolean hasAll() {
        return feed.finish() != null && follower.canGoOn();
    }

    final boolean isHeldByAPause() {
        return isPaused;
    }

    @Override
    public final Sheet sheet() {
        return sheet;
    }

    @Override
    public final Setup setup() {
        return setup;
    }

    @Override
    public final Roster roster() {
        return reader.roster();
    }

    @Override
    public final Self self() {
        return self;
    }

    @Override
    public final LocalState<G> local() {
        return local;
    }

    @Override
    public final Presentation<G> presentation() {
        return presentation;
    }

    @Override
    public final SeatFigures figures() {
        return this;
    }

    @Override
    public final Feed feed() {
        return feed;
    }

    @Override
    public final void tend() {
        player().tend();
        if (time.since(upkeepNs) < Timings.CALM_UPKEEP_NS) {
            return;
        }
        upkeepNs = time.nowNs();
        World<G> world = local.world();
        if (world != null && follower.canGoOn()) {
            checkpointForJoiners(world); // A turn or a pause may last longer than a joiner waits.
        }
        Checkpoint checkpoint =
                checkpoints.areRegular() || checkpoints.latestTick() < 0 ? checkpoints.agreed() : checkpoints.latest();
        if (checkpoint != null && player().isStepping() && feed.states().isWanted()) {
            feed.offerOwn(checkpoint);
        }
        if (follower.canGoOn()) {
            feed.trim(reader.neededPosition(), Feed.MOST_BYTES / 2);
        }
        recording.flushIfDue();
        upkeep(slowMachine.update(local.tick(), pace.dueTick() - local.settledTick(), player().isOutOfTime()));
    }

    @Override
    public final void sendLast(Remote to, Message goodbye) {
        remotes.send(to, goodbye);
    }

    @Override
    public final Ending leave() {
        return player().cutShort(Outcome.Kind.LEFT, "left the match at tick " + local.tick());
    }

    @Override
    public Ending close(Ending outcome) {
        presentation.stop();
        if (outcome.kind() == Outcome.Kind.GAME_FAULT && player().isStepping()) {
            recording.closeAfterFault(outcome.ticks(), reader);
        }
        recording.close(outcome);
        return outcome;
    }

    @Override
    public final @Nullable Remote link(int seat) {
        return seat == self.seat() || Seats.has(roster().free(), seat) ? null : follower.source();
    }

    @Override
    public final int ticksBehind(int seat) {
        long behind = pace.dueTick() - rules.prediction() + 1 - local.settledTick();
        return seat == self.seat() ? (int) Math.max(0, Math.min(behind, 255)) : 0;
    }

    private void checkpointForJoiners(World<?> world) {
        if (!checkpoints.areRegular() && feed.states().isWanted() && hasMark(world.settledTick())) {
            local.checkpoint(world);
        }
    }

    /** A mark comes one seal later than the tick before it, which a spectator by turns has stepped by then. */
    private boolean hasMark(long tick) {
        return tick % Mark.intervalTicks(rules) == 0 || feed.markAt(tick) != null;
    }

    private final class Reading implements FeedReader.Listener {
        @Override
        public void onRoster(Roster before) {
            Roster roster = reader.roster();
            presence.update(local.tick());
            for (int seat : Seats.list(roster.free() & ~before.free())) {
                boolean bans = roster.bans().has(Objects.requireNonNull(before.owner(seat)));
                presence.onRelease(new Verdict.Release(seat, bans), local.tick());
            }
            presentation.onVerdict();
            stateListener().onRoster(before);
        }

        @Override
        public void onHold(boolean isHeld, int seat) {
            if (seat >= 0 && isHeld != isPaused) {
                isPaused = isHeld;
                events.add(isHeld ? MatchEvent.Type.PAUSED : MatchEvent.Type.RESUMED, seat, reader.nextTick(), "");
            }
        }

        @Override
        public void onAgreed(long tick, Hash hash, long[] receipts) {
            byte[] own = checkpoints.hashAt(tick);
            if (own != null && hash.matches(own)) {
                checkpoints.agree(tick);
            }
            stateListener().onAgreed(tick, hash, receipts);
        }

        @Override
        public void onAttestation(int seat, long tick, byte[] signature) {
            stateListener().onAttestation(seat, tick, signature);
        }

        @Override
        public void onDiffers(long tick, long seats, int witness) {
            stateListener().onDiffers(tick, seats, witness);
        }
    }

    private final class Stepping implements LocalState.Listener {
        @Override
        public void onWorld(World<?> world) {
            isPaused = false;
            worldListener().onWorld(world);
        }

        @Override
        public void onSettled(World<?> world) {
            checkpointForJoiners(world);
            worldListener().onSettled(world);
        }

        @Override
        public void onCheckpoint(World<?> world) {
            worldListener().onCheckpoint(world);
        }
    }
}
