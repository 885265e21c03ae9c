package dev.lightcone.actor;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.state.Words;
import dev.lightcone.internal.world.Population;

/** A run of numbers that one actor, or the world, gives to its children of one kind. */
final class Pool {
    final Kind<?> kind;
    final int first;
    /** Where the search for a free number starts. It is the owner's state. */
    int cursor;

    Pool(Kind<?> kind, int first) {
        this.kind = kind;
        this.first = first;
    }

    static Pool of(Class<?> type, Pool[] pools, Object owner) {
        for (Pool pool : pools) {
            if (pool.kind.type == type) {
                return pool;
            }
        }
        throw new IllegalArgumentException(
                owner.getClass().getSimpleName() + " has no pool of " + type.getSimpleName() + "; declare its Kind");
    }

    static void read(Pool[] pools, Words out) {
        for (Pool pool : pools) {
            out.add(pool.cursor);
        }
    }

    static void write(Pool[] pools, Words in) {
        for (Pool pool : pools) {
            pool.cursor = (int) Check.range("a pool's cursor", in.take(), 0, pool.kind.poolSize - 1);
        }
    }

    /** Returns the next free number, or {@link Population#NOBODY}. Taking turns finds the longest free first. */
    int take(Census census, long tick) {
        for (int tried = 0; tried < kind.poolSize; tried++) {
            int number = first + cursor;
            cursor = cursor + 1 == kind.poolSize ? 0 : cursor + 1;
            if (census.freeTick(number) <= tick) {
                return number;
            }
        }
        return Population.NOBODY;
    }
}
