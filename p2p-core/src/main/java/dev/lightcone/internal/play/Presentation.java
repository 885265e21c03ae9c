package dev.lightcone.internal.play;

import dev.lightcone.Game;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.pace.RenderTimes;
import dev.lightcone.internal.pose.Poses;
import dev.lightcone.internal.prediction.PendingEffects;
import dev.lightcone.internal.prediction.Prediction;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Instance;
import dev.lightcone.internal.world.OwnActions;
import dev.lightcone.internal.world.World;
import org.agrona.concurrent.NanoClock;

/**
 * What the player sees and hears: the predicted instance, the moment and the pose at which to draw each actor, and the
 * effects. It only follows the match.
 *
 * @param <G> the game
 */
public final class Presentation<G extends Game> {
    private final Time time;
    private final Self self;
    private final RenderTimes renderTimes;
    private final EffectGate effects;
    private final Poses poses;
    private final Prediction<G> prediction;
    private final boolean isTurnBased;

    public Presentation(
            Rules rules,
            Time time,
            Self self,
            Actions known,
            OwnActions own,
            RenderTimes renderTimes,
            NanoClock clock,
            Stats stats,
            Events events) {
        this.time = time;
        this.self = self;
        this.renderTimes = renderTimes;
        PendingEffects pending = new PendingEffects(rules, events);
        effects = new EffectGate(rules, pending);
        poses = new Poses(rules);
        prediction = new Prediction<>(rules, known, own, pending, clock, stats, events, new Predicted());
        isTurnBased = rules.thinkTime().isPresent();
    }

    /** Returns the instance to draw. A finished world has none that is ahead of its end. */
    public Instance<G> shown(World<G> world) {
        return world.isOver() ? world.settled() : prediction.shown(world, seat());
    }

    public double renderTime(World<G> world, int actor) {
        Instance<G> shown = shown(world);
        return isTurnBased || world.isOver()
                ? (double) shown.frontier(actor)
                : renderTimes.of(actor, seat(), world.actors(), shown);
    }

    public double[] pose(World<G> world, int actor, double[] out) {
        poses.draw(shown(world), actor, renderTime(world, actor), time.nowNs(), out);
        return out;
    }

    /** Called once per poll in which the world was stepped. A seat that doesn't act has nothing to see early. */
    public int predict(World<G> world, long dueTick, boolean isWaiting) {
        if (self.isActing() && !world.isOver()) {
            return prediction.update(world, self.seat(), dueTick, isWaiting);
        }
        stop();
        return 0;
    }

    /** Called instead, while there is nothing to step, and at the end. */
    public void stop() {
        prediction.stop();
    }

    public void onVerdict() {
        prediction.onVerdict();
    }

    /** Called when this peer has caught up with the tick. */
    public void resumeAt(long tick, boolean isAnotherHistory) {
        effects.resumeAt(tick, isAnotherHistory);
    }

    void onWorld(World<G> world) {
        poses.clear();
        prediction.prepare(world);
    }

    void mute() {
        effects.mute();
    }

    void onStep(Game game, Turn turn) {
        poses.record(game, turn);
    }

    void onBirth(Game game, int actor, long tick) {
        poses.begin(game, actor, tick);
    }

    void onEffect(long tick, Object effect) {
        effects.offer(tick, effect);
    }

    private int seat() {
        return Math.max(0, self.seat());
    }

    private final class Predicted implements Prediction.Listener {
        @Override
        public void onStep(Game game, Turn turn) {
            poses.record(game, turn);
        }

        @Override
        public void onBirth(Game game, int actor, long tick) {
            poses.begin(game, actor, tick);
        }

        @Override
        public void onEffect(long tick, int actor, Object effect) {
            effects.offerPredicted(tick, actor, effect);
        }
    }
}
