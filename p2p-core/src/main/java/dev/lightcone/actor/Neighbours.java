package dev.lightcone.actor;

import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.internal.space.Geometry;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** Finds who is near an actor in one island, by a sweep along x over where all began the tick. */
final class Neighbours {
    private final Census census;
    private final Ranking byX = new Ranking();
    private final List<Found> lists = new ArrayList<>();
    private int lent;

    private final class Found extends AbstractList<Actor> implements RandomAccess {
        final Ranking byDistance = new Ranking();

        @Override
        public Actor get(int index) {
            return census.actor(byDistance.number(Objects.checkIndex(index, size())));
        }

        @Override
        public int size() {
            return byDistance.size();
        }
    }

    Neighbours(Census census) {
        this.census = census;
    }

    /** Called before each island. One that asks for nobody is never sorted. */
    void forget() {
        byX.clear();
        recall();
    }

    /** Takes back the lists that an actor's step was lent. */
    void recall() {
        lent = 0;
    }

    @SuppressWarnings("unchecked") // Only instances of the type are listed.
    <A extends Actor> List<A> of(Turn turn, Actor self, Class<A> type, int distance) {
        if (byX.size() == 0) {
            for (int i = 0; i < turn.size(); i++) {
                byX.add(census.actor(turn.actor(i)).start.x(), turn.actor(i));
            }
            byX.sort();
        }
        if (lent == lists.size()) {
            lists.add(new Found());
        }
        Found found = lists.get(lent++);
        found.byDistance.clear();
        Sphere centre = self.start;
        for (int i = byX.firstFrom((long) centre.x() - distance);
                i < byX.size() && byX.key(i) - centre.x() <= distance;
                i++) {
            Actor other = census.actor(byX.number(i));
            long dx = byX.key(i) - centre.x();
            long dy = (long) other.start.y() - centre.y();
            long dz = (long) other.start.z() - centre.z();
            if (other != self
                    && type.isInstance(other)
                    && Geometry.isWithin(dx, dy, dz, distance)
                    && other.isLiving()) {
                found.byDistance.add(dx * dx + dy * dy + dz * dz, other.number());
            }
        }
        found.byDistance.sort();
        return (List<A>) found;
    }
}
