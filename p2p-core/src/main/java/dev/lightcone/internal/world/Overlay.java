package dev.lightcone.internal.world;

import dev.lightcone.Rules;
import dev.lightcone.internal.space.Flood;
import dev.lightcone.internal.space.Space;
import java.util.function.BooleanSupplier;

/**
 * Steps one seat's reach ahead of the live instance, and shows that instance's actors for all the rest. It copies the
 * reach alone, so a correction costs the same in a world of any size. The global state is the live instance's.
 */
final class Overlay implements Stepper, Scheduler.Listener {
    private final SpatialInstance instance;
    private final Population.Changing population;
    private final Scheduler scheduler;
    private final World.Observer observer;
    private final int seats;
    private SpatialInstance live;
    private long ownSeats;

    Overlay(
            SpatialInstance instance,
            Population.Changing population,
            Rules rules,
            Actions actions,
            World.Observer observer) {
        this.instance = instance;
        this.population = population;
        this.observer = observer;
        seats = rules.seats();
        scheduler = new Scheduler(instance, instance.progress(), rules, actions, this, null);
        live = instance;
    }

    @Override
    public long frontier(int actor) {
        return (population.isOwn(actor) ? instance : live).space().frontier(actor);
    }

    @Override
    public Progress progress() {
        return instance.progress();
    }

    @Override
    public int advance(long dueTick, BooleanSupplier hasTime) {
        return scheduler.advanceIslands(dueTick, hasTime);
    }

    /** All that were copied are guessed, so that none of them falls behind the live instance. */
    @Override
    public long seatsInReach(int seat, long tick) {
        return ownSeats & ~(1L << seat);
    }

    @Override
    public boolean copiesTheGame() {
        return true;
    }

    @Override
    public void copyFrom(Stepper other) {
        live = ((Scheduler) other).instance();
        scheduler.clear();
        instance.clear();
        instance.mail().listenTo(live.mail());
        population.overlay(base());
        ownSeats = 0;
    }

    /** The live cones cover every future, guessed or not, so whoever they leave out of the reach can't be met. */
    @Override
    public boolean follow(int seat, long tick) {
        Space space = live.space();
        long lastTick = live.progress().ticks() + live.mail().horizonTicks() - 1;
        long reachTick = Math.max(space.frontier(seat), Math.min(Math.max(tick, frontier(seat) - 1), lastTick));
        Flood reach = space.flood(seat);
        while (reach.hasUnsearched()) {
            reach.spread(reachTick);
        }
        if (!keepInside(reach)) {
            return false;
        }
        instance.progress().copyFrom(live.progress());
        population.copyGlobalState();
        for (int i = 0; i < reach.size(); i++) {
            int actor = reach.member(i);
            if (!population.isOwn(actor)) {
                population.adopt(actor);
                instance.adopt(actor, live);
                scheduler.onAdopted(actor);
                ownSeats |= actor < seats ? 1L << actor : 0;
            }
        }
        return true;
    }

    @Override
    public void onIsland(Island island, long tick) {
        instance.mail().announcements(tick).clear();
        instance.report(observer);
    }

    @Override
    public void onWorld(long tick) {
        throw new IllegalStateException("an overlay steps no global state");
    }

    /** Returns false once an actor would step without neighbours that weren't copied, or the live instance has passed it. */
    private boolean keepInside(Flood reach) {
        for (int actor = population.nextOwn(0); actor != Population.NOBODY; actor = population.nextOwn(actor + 1)) {
            long freeTick = base().freeTick(actor);
            if (!population.isLiving(actor)) {
                // Once it has ended there too, its number may go to an actor that isn't this one's concern.
                if (freeTick == population.freeTick(actor)) {
                    population.release(actor);
                }
            } else if (base().isLiving(actor)
                    ? !reach.contains(actor) || live.space().frontier(actor) > frontier(actor)
                    : freeTick > frontier(actor)) {
                return false;
            }
        }
        return true;
    }

    private Population.Changing base() {
        return (Population.Changing) live.population();
    }
}
