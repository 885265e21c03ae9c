package dev.lightcone.internal.follow;

import dev.lightcone.Rules;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.feed.Follower;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.pace.RenderTimes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.world.ActionFormat;
import java.time.Duration;
import org.agrona.concurrent.UnsafeBuffer;

/** Decides when a refereed player binds its moves: by the aim clock, or as its turn ends. It counts the stalls too. */
public final class Binder implements FeedPlayer.Listener {
    private final Rules rules;
    private final Time time;
    private final Feed feed;
    private final FeedReader reader;
    private final Follower follower;
    private final FeedSeat self;
    private final FeedPace pace;
    private final Controls controls;
    private final Moves moves;
    private final RenderTimes renderTimes;
    private final Runnable onSurprise;
    private final Stats stats;
    private final long thinkNs;
    private final long length;
    private final UnsafeBuffer closed = new UnsafeBuffer(0, 0);
    private double commandMoment;
    private long stalledTick = -1;
    private long stallNs;
    private long turn = -1;
    private long turnStartedNs;
    private boolean isTurnEnded;

    /** The action is run when a tick was closed with another action than the one that was aimed at it. */
    public Binder(
            Rules rules,
            Time time,
            Feed feed,
            FeedReader reader,
            Follower follower,
            FeedSeat self,
            FeedPace pace,
            Controls controls,
            Moves moves,
            RenderTimes renderTimes,
            Runnable onSurprise,
            Stats stats) {
        this.rules = rules;
        this.time = time;
        this.feed = feed;
        this.reader = reader;
        this.follower = follower;
        this.self = self;
        this.pace = pace;
        this.controls = controls;
        this.moves = moves;
        this.renderTimes = renderTimes;
        this.onSurprise = onSurprise;
        this.stats = stats;
        thinkNs = rules.thinkTime().orElse(Duration.ZERO).toNanos();
        length = rules.length().orElse(Long.MAX_VALUE);
    }

    @Override
    public void onStart(long commandsRun) {
        moves.onCommandsClosed(commandsRun);
    }

    @Override
    public void onTick(long tick) {
        if (self.isActing() && reader.read(self.seat(), tick, closed) && !moves.onClosed(tick, closed)) {
            onSurprise.run();
        }
    }

    /** Called before the first of some commands is queued: it was aimed at what was on screen then. */
    public void onCommand() {
        commandMoment = renderTimes.ideal();
    }

    public boolean isThinking() {
        return thinkNs > 0 && self.isActing() && turn == reader.nextTick() && !isTurnEnded;
    }

    public Duration thinkTimeLeft() {
        return Duration.ofNanos(Math.max(0, thinkNs - (time.realNs() - turnStartedNs)));
    }

    public void endTurn() {
        isTurnEnded = true;
        controls.close();
    }

    /** Returns whether the picture has stopped for want of a tick. */
    public boolean isStalled() {
        return stalledTick >= 0;
    }

    /** Called after each poll's steps. Returns the ticks bound. */
    public int poll(boolean isPlaying) {
        countStall(isPlaying);
        if (!isPlaying || !self.hasCaughtUp()) {
            return 0;
        }
        moves.skipTo(feed.headTick());
        moves.trim(follower.movesAcked(), reader.nextTick());
        return thinkNs > 0 ? bindTurn() : bindTicks();
    }

    /** An absent seat binds too, so that it comes back with the input that its player holds by then. */
    private int bindTicks() {
        long limit = Math.min(Math.min(pace.aimTick() + 1, length), feed.headTick() + rules.horizonTicks());
        int work = 0;
        for (long tick = moves.bound(); tick < limit; tick++, work++) {
            // Of several ticks at once, only the last can still be reached in time.
            boolean takesCommands = tick == limit - 1 && moves.hasRoomForCommands(follower.movesAcked());
            double lag = takesCommands ? tick - commandMoment : pace.delayTicks() + renderTimes.interpolationTicks();
            moves.bind(ActionFormat.lagUnits(lag), takesCommands ? controls.nextLength(false) : 0, false);
            if (self.isActing()) {
                stats.onBind(Math.max(0, tick - pace.dueTick()));
            }
        }
        return work;
    }

    private int bindTurn() {
        if (!self.isActing() || !feed.hasBegun() || reader.nextTick() != feed.headTick()) {
            turn = self.isActing() ? turn : -1;
            return 0;
        }
        if (turn != reader.nextTick()) {
            turn = reader.nextTick();
            turnStartedNs = time.realNs();
            isTurnEnded = moves.bound() > turn;
        }
        isTurnEnded |= thinkTimeLeft().isZero();
        if (!isTurnEnded || moves.bound() > turn) {
            return 0;
        }
        moves.bind(0, controls.nextLength(true), true);
        stats.onBind(0);
        return 1;
    }

    private void countStall(boolean isPlaying) {
        if (stalledTick >= 0) {
            stallNs += time.elapsedNs();
            stats.onStall((double) time.elapsedNs() / pace.tickNs(), stallNs);
        }
        long tick = reader.nextTick();
        boolean isStalled = isPlaying
                && thinkNs == 0
                && self.isActing()
                && !feed.isHeld()
                && tick == feed.headTick()
                && tick < length
                && tick <= pace.owedTick() - rules.prediction();
        stallNs = isStalled && tick == stalledTick ? stallNs : 0;
        stalledTick = isStalled ? tick : -1;
    }
}
