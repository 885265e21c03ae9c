package dev.lightcone.internal.world;

import dev.lightcone.Rules;
import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.internal.space.Flood;
import dev.lightcone.internal.space.Reach;
import dev.lightcone.internal.space.Space;
import dev.lightcone.math.RandomStream;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Steps each island of one spatial instance as soon as it may, and the global state once all have passed a tick. */
final class Scheduler implements Stepper {
    /** Hears of each step, with what it emitted still in the instance's turn. */
    interface Listener {
        void onIsland(Island island, long tick);

        void onWorld(long tick);
    }

    private final SpatialInstance instance;
    private final Progress progress;
    private final Listener listener;
    private final @Nullable RandomStream shuffle;
    private final int horizonTicks;
    private final Space space;
    private final Agenda agenda;
    private final StepRule stepRule;
    private final Reach reach;

    /** All actors below this one have stepped the lowest tick. */
    private int firstUnsettledActor;

    /** The progress is the instance's own, or that of one which the listener keeps level with it. */
    Scheduler(
            SpatialInstance instance,
            Progress progress,
            Rules rules,
            Actions actions,
            Listener listener,
            @Nullable RandomStream shuffle) {
        this.instance = instance;
        this.progress = progress;
        this.listener = listener;
        this.shuffle = shuffle;
        horizonTicks = rules.horizonTicks();
        space = instance.space();
        agenda = new Agenda(space.actors(), horizonTicks);
        stepRule = new StepRule(space, actions, rules.seats(), agenda);
        reach = new Reach(space, rules.seats(), horizonTicks);
        restart();
    }

    @Override
    public long frontier(int actor) {
        return space.frontier(actor);
    }

    @Override
    public Progress progress() {
        return progress;
    }

    /**
     * Walks the ticks upward: a step can only unblock actors at later ticks, so one pass finds every legal step. Many
     * ticks may settle at once, and the walk skips them, since the agenda gives their lists to later ticks.
     */
    @Override
    public int advance(long dueTick, BooleanSupplier hasTime) {
        stepRule.pollActions();
        int steps = shuffle == null ? 0 : stepAtRandom(dueTick, shuffle);
        for (long tick = progress.ticks(); mayStep(tick, dueTick); tick = Math.max(tick + 1, progress.ticks())) {
            if (steps > 0 && agenda.firstReady(tick) != Agenda.NONE && !hasTime.getAsBoolean()) {
                break;
            }
            steps += stepReady(tick);
            settle();
        }
        return steps;
    }

    @Override
    public long seatsInReach(int seat, long tick) {
        return reach.seats(seat, tick, progress.ticks());
    }

    @Override
    public void copyFrom(Stepper other) {
        clear();
        instance.copyFrom(((Scheduler) other).instance);
        restart();
    }

    /** Does as {@link #advance}, but leaves the global state alone. */
    int advanceIslands(long dueTick, BooleanSupplier hasTime) {
        stepRule.pollActions();
        int steps = 0;
        for (long tick = progress.ticks(); mayStep(tick, dueTick) && (steps == 0 || hasTime.getAsBoolean()); tick++) {
            steps += stepReady(tick);
        }
        return steps;
    }

    SpatialInstance instance() {
        return instance;
    }

    /** Called before the instance's actors are put elsewhere. */
    void clear() {
        stepRule.clear();
    }

    /** Called when the instance has adopted an actor. */
    void onAdopted(int actor) {
        stepRule.onMoved(actor);
    }

    /** Called when the instance's actors have been put elsewhere. */
    void restart() {
        firstUnsettledActor = 0;
        stepRule.restart();
    }

    /** One horizon after the lowest frontier, that actor's cone is everywhere. */
    private boolean mayStep(long tick, long dueTick) {
        return tick <= dueTick
                && tick - progress.ticks() < horizonTicks
                && tick <= progress.lastTick()
                && !progress.isOver();
    }

    /** Lets random actors run ahead by random stretches, until they keep finding nothing to do. */
    private int stepAtRandom(long dueTick, RandomStream random) {
        int steps = 0;
        ActorSet living = space.living();
        for (int misses = 0; misses < 2 * living.size(); misses++) {
            int actor = Math.max(0, living.next(random.nextInt(space.actors())));
            int stretch = 1 << random.nextInt(5);
            while (stretch-- > 0
                    && living.contains(actor)
                    && mayStep(space.frontier(actor), dueTick)
                    && tryStep(actor) > 0) {
                settle();
                steps++;
                misses /= 2;
            }
        }
        return steps;
    }

    private int stepReady(long tick) {
        int steps = 0;
        for (int actor = agenda.firstReady(tick); actor != Agenda.NONE; actor = agenda.firstReady(tick)) {
            steps += tryStep(actor);
        }
        return steps;
    }

    private int tryStep(int actor) {
        Flood flood = stepRule.islandOf(actor);
        if (flood == null) {
            return 0;
        }
        long tick = space.frontier(actor);
        Island island = instance.step(flood);
        for (int i = 0; i < island.size(); i++) {
            stepRule.onMoved(island.actor(i));
        }
        readyNewborn();
        listener.onIsland(island, tick);
        return 1;
    }

    private void settle() {
        while (!progress.isOver() && haveAllStepped(progress.ticks())) {
            long tick = progress.ticks();
            firstUnsettledActor = 0;
            instance.stepWorld();
            readyNewborn();
            listener.onWorld(tick);
        }
    }

    private void readyNewborn() {
        Population population = instance.population();
        for (int birth = 0; birth < population.births(); birth++) {
            stepRule.onMoved(population.child(birth));
        }
    }

    private boolean haveAllStepped(long tick) {
        int actor;
        while ((actor = space.living().next(firstUnsettledActor)) != ActorSet.NONE && space.frontier(actor) > tick) {
            firstUnsettledActor = actor + 1;
        }
        return actor == ActorSet.NONE;
    }
}
