package dev.lightcone.internal.world;

import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.internal.space.Flood;
import dev.lightcone.internal.space.Space;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * An actor's reach may step as one island when all its members are at one frontier and their actions are known. The
 * clock and the horizon, which hold for all actors alike, are left to the caller.
 */
final class StepRule {
    private final Space space;
    private final Actions actions;
    private final int seats;
    private final Agenda agenda;
    private long awaitedSeats;

    StepRule(Space space, Actions actions, int seats, Agenda agenda) {
        this.space = space;
        this.actions = actions;
        this.seats = seats;
        this.agenda = agenda;
    }

    /** Returns the actor's island if it may step. If not, all of it that was seen waits for what blocks it. */
    @Nullable
    Flood islandOf(int actor) {
        long tick = space.frontier(actor);
        Flood flood = space.flood(actor);
        while (flood.hasUnsearched()) {
            int blocker = examine(flood, flood.nextUnsearched(), tick);
            if (blocker != Agenda.NONE) {
                for (int member = 0; member < flood.size(); member++) {
                    agenda.setWaiting(flood.member(member), blocker);
                }
                return null;
            }
        }
        return flood;
    }

    /** Forgets every actor, before the space is cleared. */
    void clear() {
        awaitedSeats = 0;
        ActorSet living = space.living();
        for (int actor = living.next(0); actor != ActorSet.NONE; actor = living.next(actor + 1)) {
            agenda.remove(actor);
        }
    }

    /** Readies every actor, wherever it stands now. */
    void restart() {
        ActorSet living = space.living();
        for (int actor = living.next(0); actor != ActorSet.NONE; actor = living.next(actor + 1)) {
            onMoved(actor);
        }
    }

    /** Follows an actor that has stepped, come or ended, and readies those that its cone held back. */
    void onMoved(int actor) {
        if (space.living().contains(actor)) {
            agenda.setReady(actor, space.frontier(actor));
        } else {
            agenda.remove(actor);
        }
        wake(actor);
    }

    /** Readies each seat whose awaited action is now known. Its island mates needn't be: they step when it does. */
    void pollActions() {
        for (long left = awaitedSeats; left != 0; left &= left - 1) {
            int seat = Long.numberOfTrailingZeros(left);
            if (actions.isKnown(seat, space.frontier(seat))) {
                awaitedSeats &= ~(1L << seat);
                agenda.setReady(seat, space.frontier(seat));
            }
        }
    }

    /** Returns what blocks a member, or else adds its neighbours to the flood. */
    private int examine(Flood flood, int member, long tick) {
        int blocker = agenda.blocker(member);
        if (blocker != Agenda.NONE && (space.frontier(blocker) < tick || isAwaited(blocker))) {
            return blocker;
        }
        if (member < seats && !actions.isKnown(member, tick)) {
            awaitedSeats |= 1L << member;
            return member;
        }
        IntArrayList neighbours = flood.neighbours(member, tick);
        for (int i = 0; i < neighbours.size(); i++) {
            int neighbour = neighbours.getInt(i);
            if (space.frontier(neighbour) < tick) {
                return neighbour;
            }
            flood.add(neighbour);
        }
        return Agenda.NONE;
    }

    private boolean isAwaited(int seat) {
        return (awaitedSeats & (1L << seat)) != 0;
    }

    private void wake(int blocker) {
        for (int actor = agenda.firstWaitingFor(blocker);
                actor != Agenda.NONE;
                actor = agenda.firstWaitingFor(blocker)) {
            agenda.setReady(actor, space.frontier(actor));
        }
    }
}
