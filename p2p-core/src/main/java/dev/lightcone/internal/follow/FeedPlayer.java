package dev.lightcone.internal.follow;

import dev.lightcone.Game;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.internal.codecs.wire.EndCause;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.feed.Finish;
import dev.lightcone.internal.feed.Follower;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.play.Presentation;
import dev.lightcone.internal.play.StepBudget;
import dev.lightcone.internal.standing.PresenceEvents;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Steps a world along a feed: begins where the source has opened it, catches up, keeps pace, and finds how it ended. */
public final class FeedPlayer<G extends Game> {
    /** Hears what the player of a seat must know. */
    public interface Listener {
        /** The game begins anew, and so many of this process's commands have been closed. */
        default void onStart(long commandsRun) {}

        /** A tick has been read, and is about to be stepped. */
        default void onTick(long tick) {}
    }

    private final Feed feed;
    private final FeedReader reader;
    private final Follower follower;
    private final FeedSeat self;
    private final FeedPace pace;
    private final LocalState<G> local;
    private final Presentation<G> presentation;
    private final PresenceEvents presence;
    private final StepBudget budget;
    private final Events events;
    private final Listener listener;
    private final boolean isResumed;
    private final boolean plays;
    private final PresenceTrail trail = new PresenceTrail();
    private boolean isAnotherHistory;
    private boolean hasOpened;
    private boolean hasStarted;
    private boolean isInStep;
    private int progressPercent = -1;

    public FeedPlayer(
            Sheet sheet,
            boolean plays,
            boolean isFromTheLobby,
            Feed feed,
            FeedReader reader,
            Follower follower,
            FeedSeat self,
            FeedPace pace,
            LocalState<G> local,
            Presentation<G> presentation,
            PresenceEvents presence,
            StepBudget budget,
            Events events,
            Listener listener) {
        this.plays = plays;
        this.feed = feed;
        this.reader = reader;
        this.follower = follower;
        this.self = self;
        this.pace = pace;
        this.local = local;
        this.presentation = presentation;
        this.presence = presence;
        this.budget = budget;
        this.events = events;
        this.listener = listener;
        isResumed = sheet.terms().origin() != null;
        // Whoever comes from the lobby has missed nothing.
        self.setCaughtUp(isFromTheLobby);
    }

    /** Returns whether the game could begin at the match's first tick. */
    public boolean canStart() {
        return !hasOpened && (!isResumed || local.world() != null);
    }

    /** Returns whether there is a world, and the feed is the one that it has been following. */
    public boolean isStepping() {
        return local.world() != null && follower.canGoOn();
    }

    /** Returns whether the last poll stepped all that was due, of a feed that is up to date. */
    public boolean isInStep() {
        return isInStep;
    }

    /** Returns whether the last poll stopped short of the clock for want of ticks, and not of time. */
    public boolean isWaiting() {
        return reader.nextTick() <= pace.dueTick() && !budget.isSpent();
    }

    public boolean isOutOfTime() {
        return isStepping() && budget.isSpent();
    }

    /** Gives the state up, and asks for another. */
    public void startOver() {
        follower.startOver();
        tend();
    }

    /** Takes up a new opening, and moves the clocks. */
    public void tend() {
        if (hasOpened && !follower.canGoOn() && local.world() != null) {
            local.forget();
            self.setCaughtUp(false);
            presence.update(local.tick());
        }
        // A joiner's seat is given in the newest entries.
        Follower.Start start = !plays || self.hasCaughtUp() || (follower.isCurrent() && self.seat() >= 0)
                ? follower.takeStart()
                : null;
        if (start != null) {
            begin(start);
        }
        int percent = (int) Math.floor(100 * follower.stateProgress());
        if (percent >= 0 && percent != progressPercent) {
            events.addProgress(-1, feed.headTick(), percent / 100.0);
        }
        progressPercent = percent;
        pace.advance();
    }

    /** Returns the ticks stepped. */
    public int play() {
        World<G> world = local.world();
        isInStep = false;
        if (world == null || !follower.canGoOn()) {
            return 0;
        }
        if (feed.hasBegun() && self.hasCaughtUp()) {
            announceStart();
        }
        budget.reset();
        int work = 0;
        long dueTick = pace.dueTick();
        while (!world.isOver() && (work == 0 || budget.getAsBoolean()) && reader.readTick(dueTick)) {
            listener.onTick(world.settledTick());
            if (trail.forksAt(world.settledTick(), reader.roster().present())) {
                onFork(world.settledTick());
            }
            world.advance(world.settledTick());
            work++;
        }
        if (world.isOver()) {
            local.checkpoint(world);
            reader.skim();
        }
        isInStep = follower.isCurrent() && !budget.isSpent() && (pace.isRunning() || !feed.hasBegun());
        if (!self.hasCaughtUp() && (isInStep || world.isOver()) && feed.hasBegun()) {
            self.setCaughtUp(true);
            presentation.resumeAt(world.settledTick(), isAnotherHistory);
            isAnotherHistory = false;
            presence.update(world.settledTick());
            announceStart();
        }
        return work;
    }

    /** Returns the outcome, once the game has reached the feed's end. */
    public @Nullable Ending ending() {
        Finish finish = feed.finish();
        World<G> world = local.world();
        if (finish == null || world == null || !follower.canGoOn()) {
            return null;
        }
        long ticks = world.settledTick();
        if (!world.isOver() && !reader.isAtEnd() && (finish.cause() != EndCause.FINISHED || ticks < finish.tick())) {
            return null;
        }
        if (finish.cause() == EndCause.ABANDONED) {
            return lost("every player has left the match");
        }
        if (finish.cause() == EndCause.OUT_OF_SYNC) {
            return outOfSync("the players are out of sync at tick " + finish.tick());
        }
        if (!world.isOver()
                || ticks != finish.tick()
                || !finish.hash().matches(local.checkpoint(world).hash())) {
            return outOfSync("the match finished after " + finish.tick() + " ticks, in another state than this peer's");
        }
        return finished(world).contested(finish.isContested()).confirmed(finish.isConfirmed());
    }

    /** Returns the outcome if the feed ends here for this reason. A game that has ended has a result all the same. */
    public Ending cutShort(Outcome.Kind kind, String message) {
        World<G> world = local.world();
        return world != null && world.isOver()
                ? finished(world)
                : local.withState(Ending.of(kind, message, local.settledTick()));
    }

    public Ending lost(String message) {
        return cutShort(Outcome.Kind.UNREACHABLE, message);
    }

    public Ending outOfSync(String message) {
        return local.withState(Ending.of(Outcome.Kind.OUT_OF_SYNC, message, local.settledTick()));
    }

    private Ending finished(World<G> world) {
        Checkpoint last = local.checkpoint(world);
        return Ending.of(Outcome.Kind.FINISHED, "the match finished after " + last.tick() + " ticks", last.tick())
                .withState(HexFormat.of().formatHex(last.hash()), world.result());
    }

    private void begin(Follower.Start start) {
        Checkpoint state = start.state();
        if (state == null && !canStart()) {
            follower.startOver(); // It wasn't asked for.
            return;
        }
        hasOpened = true;
        reader.restartAt(start.mark());
        pace.reset();
        listener.onStart(start.commandsRun());
        if (state != null) {
            self.setCaughtUp(false);
            local.restore(state);
            events.add(MatchEvent.Type.RESTORED, self.seat(), state.tick(), "");
        } else if (local.world() == null) {
            local.begin();
            if (self.hasCaughtUp()) {
                pace.showAllFrom(start.mark().tick());
            } else {
                local.keep();
            }
            local.beginRecording(false);
        }
        presence.update(start.mark().tick());
    }

    /** A source that trails may bring the fork only after this peer has caught up with it. */
    private void onFork(long tick) {
        if (self.hasCaughtUp()) {
            local.keep();
            presentation.resumeAt(tick, true);
        } else {
            isAnotherHistory = true;
        }
    }

    private void announceStart() {
        if (!hasStarted) {
            hasStarted = true;
            local.beginRecording(
                    isResumed && local.settledTick() == feed.roster().firstTick());
            events.add(MatchEvent.Type.STARTED, self.seat(), local.settledTick(), "");
        }
    }
}
