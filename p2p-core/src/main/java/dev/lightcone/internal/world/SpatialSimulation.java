package dev.lightcone.internal.world;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.internal.space.Flood;
import dev.lightcone.internal.space.Forecast;
import dev.lightcone.internal.space.Reach;
import dev.lightcone.internal.space.Space;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Asynchronous lockstep: the live instance runs ahead wherever it may, and the settled one trails it. */
final class SpatialSimulation implements Simulation {
    private final SpatialGame settledGame;
    private final World.Observer observer;
    private final @Nullable RandomStream shuffle;
    private final int horizonTicks;
    private final SpatialInstance live;
    private final SpatialInstance settled;
    private final Space space;
    private final Agenda agenda;
    private final StepRule stepRule;
    private final Checksums checksums;
    private final SerialRun serialRun;
    private final Reach reach;
    private final Forecast forecast;

    /** All actors below this one have stepped the settled tick. */
    private int firstUnsettledActor;

    SpatialSimulation(
            SpatialGame liveGame,
            SpatialGame settledGame,
            Setup setup,
            Actions actions,
            World.Observer observer,
            @Nullable RandomStream shuffle) {
        this.settledGame = settledGame;
        this.observer = observer;
        this.shuffle = shuffle;
        Rules rules = setup.rules();
        horizonTicks = rules.horizonTicks();
        live = new SpatialInstance(liveGame, setup, actions);
        settled = new SpatialInstance(settledGame, setup, actions);
        space = live.space();
        if (liveGame == settledGame || space.actors() != settled.space().actors()) {
            throw new GameFault(0, GameFault.NO_ACTOR, "the factory must return a new and equal game on each call");
        }
        agenda = new Agenda(space.actors(), horizonTicks);
        stepRule = new StepRule(space, actions, rules.seats(), agenda);
        checksums = new Checksums(rules, space.actors());
        serialRun = new SerialRun(settled, checksums);
        reach = new Reach(space, rules.seats(), horizonTicks);
        forecast = new Forecast(space, rules.seats(), horizonTicks, rules.tickRate());
        start();
    }

    @Override
    public int actors() {
        return space.actors();
    }

    @Override
    public long frontier(int actor) {
        return space.frontier(actor);
    }

    @Override
    public Progress progress() {
        return settled.progress();
    }

    @Override
    public Checksums checksums() {
        return checksums;
    }

    /** Walks the ticks upward: a step can only unblock actors at later ticks, so one pass finds every legal step. */
    @Override
    public int advance(long dueTick, BooleanSupplier hasTime) {
        stepRule.pollActions();
        int steps = shuffle == null ? 0 : stepAtRandom(dueTick, shuffle);
        for (long tick = progress().ticks(); mayStep(tick, dueTick); tick++) {
            if (steps > 0 && agenda.firstReady(tick) != Agenda.NONE && !hasTime.getAsBoolean()) {
                break;
            }
            for (int actor = agenda.firstReady(tick); actor != Agenda.NONE; actor = agenda.firstReady(tick)) {
                steps += tryStep(actor);
            }
            settle();
        }
        return steps;
    }

    @Override
    public long seatsInReach(int seat, long tick) {
        return reach.seats(seat, tick, progress().ticks());
    }

    @Override
    public void ticksUntilReach(int seat, long nowTick, int[] maxStaleness, int limit, int[] out) {
        forecast.ticksUntilReach(seat, nowTick, maxStaleness, limit, out);
    }

    @Override
    public void savePending(DataOutput out) throws IOException {
        settled.savePending(out);
    }

    @Override
    public void load(DataInput in) throws IOException {
        settled.load(in);
        StateBuffer copy = new StateBuffer();
        settled.savePending(copy.output());
        settledGame.save(copy.output());
        live.load(copy.input());
        start();
    }

    private void start() {
        checksums.startAt(progress().ticks());
        for (int actor = 0; actor < space.actors(); actor++) {
            stepRule.onMoved(actor);
        }
    }

    /** One horizon after the lowest frontier, that actor's cone is everywhere. */
    private boolean mayStep(long tick, long dueTick) {
        Progress progress = progress();
        return tick <= dueTick
                && tick - progress.ticks() < horizonTicks
                && tick <= progress.lastTick()
                && !progress.isOver();
    }

    /** Lets random actors run ahead by random stretches, until they keep finding nothing to do. */
    private int stepAtRandom(long dueTick, RandomStream random) {
        int steps = 0;
        for (int misses = 0; misses < 2 * space.actors(); misses++) {
            int actor = random.nextInt(space.actors());
            int stretch = 1 << random.nextInt(5);
            while (stretch-- > 0 && mayStep(space.frontier(actor), dueTick) && tryStep(actor) > 0) {
                settle();
                steps++;
                misses /= 2;
            }
        }
        return steps;
    }

    private int tryStep(int actor) {
        Flood flood = stepRule.islandOf(actor);
        if (flood == null) {
            return 0;
        }
        long tick = space.frontier(actor);
        Island island = live.step(flood);
        for (int i = 0; i < island.size(); i++) {
            int member = island.actor(i);
            checksums.put(tick, member, live.checksum(member, tick));
            stepRule.onMoved(member);
        }
        live.turn().report(observer);
        return 1;
    }

    private void settle() {
        while (!progress().isOver() && haveAllStepped(progress().ticks())) {
            long tick = progress().ticks();
            firstUnsettledActor = 0;
            live.stepWorld();
            serialRun.completeTick();
            live.turn().effects().deliver(tick, observer);
            observer.onSettled(tick + 1);
        }
    }

    private boolean haveAllStepped(long tick) {
        while (firstUnsettledActor < space.actors() && space.frontier(firstUnsettledActor) > tick) {
            firstUnsettledActor++;
        }
        return firstUnsettledActor == space.actors();
    }
}
