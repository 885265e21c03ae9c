package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.internal.space.Forecast;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Asynchronous lockstep: the live instance runs ahead wherever it may, and the settled one trails it. */
final class SpatialSimulation implements Simulation, Scheduler.Listener {
    private final SpatialGame settledGame;
    private final Setup setup;
    private final World.Observer observer;
    private final SpatialInstance live;
    private final SpatialInstance settled;
    private final Scheduler scheduler;
    private final Checksums checksums;
    private final SerialRun serialRun;
    private final Strays strays;
    private final Forecast forecast;

    SpatialSimulation(
            SpatialGame liveGame,
            SpatialGame settledGame,
            Setup setup,
            Actions actions,
            World.Observer observer,
            @Nullable RandomStream shuffle) {
        this.settledGame = settledGame;
        this.setup = setup;
        this.observer = observer;
        Rules rules = setup.rules();
        live = new SpatialInstance(liveGame, setup, actions);
        settled = new SpatialInstance(settledGame, setup, actions);
        GameFault.unlessNewAndEqual(
                liveGame != settledGame && actors() == settled.space().actors());
        scheduler = new Scheduler(live, settled.progress(), rules, actions, this, shuffle);
        checksums = new Checksums(rules, actors(), live.population() instanceof Population.Changing);
        serialRun = new SerialRun(settled, checksums);
        strays = new Strays(liveGame, settledGame, live.globalTurn(), settled.globalTurn(), rules);
        forecast = new Forecast(live.space(), rules.seats(), rules.horizonTicks(), rules.tickRate());
    }

    @Override
    public int actors() {
        return live.space().actors();
    }

    @Override
    public Stepper live() {
        return scheduler;
    }

    @Override
    public Stepper branch(Game game, Actions actions, World.Observer branchObserver) {
        SpatialInstance instance = new SpatialInstance((SpatialGame) game, setup, actions);
        GameFault.unlessNewAndEqual(instance.space().actors() == actors());
        if (instance.population() instanceof Population.Changing population) {
            return new Overlay(instance, population, setup.rules(), actions, branchObserver);
        }
        Scheduler.Listener listener = new Scheduler.Listener() {
            @Override
            public void onIsland(Island island, long tick) {
                instance.report(branchObserver);
            }

            @Override
            public void onWorld(long tick) {
                instance.turn().effects().discard();
            }
        };
        return new Scheduler(instance, instance.progress(), setup.rules(), actions, listener, null);
    }

    @Override
    public Checksums checksums() {
        return checksums;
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
        settled.savePending(copy);
        settledGame.save(copy);
        scheduler.clear();
        live.load(copy.input());
        checksums.startAt(settled.progress().ticks());
        scheduler.restart();
    }

    @Override
    public void onIsland(Island island, long tick) {
        for (int i = 0; i < island.size(); i++) {
            checksums.put(tick, island.actor(i), live.checksum(island.actor(i), tick));
        }
        strays.onLiveStep(tick);
        live.report(observer);
    }

    @Override
    public void onWorld(long tick) {
        serialRun.completeTick();
        GameFault stray = strays.find(tick);
        if (stray != null) {
            observer.onStray(stray);
        }
        live.turn().effects().deliver(tick, observer);
        observer.onSettled(tick + 1);
    }
}
