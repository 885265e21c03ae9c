package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.wire.Seats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Every action that any peer of one match has stepped, in any fork.
 *
 * <p>A probe game keeps, for each seat, a hash of all its actions so far: its trail. So a state leads back through the
 * ledger to the actions behind it, however many restores it came by, and without asking the protocol.
 */
public final class Ledger {
    private record Entry(
            long trail,
            long parent,
            Action action,
            BitSet writers,
            @Nullable Entry rival) {}

    private final List<List<Entry>> bySeatAndTick;
    private final @Nullable Long2LongHashMap firstIslands;
    private final int writer;

    /** Keeps the actions of this many seats; 0 makes a ledger that keeps nothing. */
    public Ledger(int seats) {
        this(seats, false);
    }

    /** The same, which can also keep the islands in which each machine first stepped each seat. */
    public Ledger(int seats, boolean keepsIslands) {
        this(new ArrayList<>(), keepsIslands ? new Long2LongHashMap(-1) : null, 0);
        for (int seat = 0; seat < seats; seat++) {
            bySeatAndTick.add(new ArrayList<>());
        }
    }

    private Ledger(List<List<Entry>> bySeatAndTick, @Nullable Long2LongHashMap firstIslands, int writer) {
        this.firstIslands = firstIslands;
        this.bySeatAndTick = bySeatAndTick;
        this.writer = writer;
    }

    /** Returns this ledger for the games of one machine. */
    public Ledger writtenBy(int machine) {
        return new Ledger(bySeatAndTick, firstIslands, machine);
    }

    /** Returns whether two of the machines below {@code players} have stepped one action of the seat for the tick. */
    public boolean isSteppedByTwo(int players, int seat, int tick) {
        return entries(seat, tick)
                .anyMatch(entry -> entry.action.isPresent()
                        && entry.writers.get(0, players).cardinality() > 1);
    }

    /** Returns the actions, by seat and tick, that brought a game to where it stands after this many ticks. */
    public List<List<Action>> history(ProbeGame game, int ticks) {
        List<List<Action>> history = new ArrayList<>();
        for (int seat = 0; seat < bySeatAndTick.size(); seat++) {
            Action[] actions = new Action[ticks];
            long trail = game.trail(seat);
            for (int tick = ticks - 1; tick >= 0; tick--) {
                Entry entry = find(seat, tick, trail);
                if (entry == null) {
                    throw new AssertionError("the state of seat " + seat + " doesn't stem from a step of tick " + tick);
                }
                actions[tick] = entry.action;
                trail = entry.parent;
            }
            history.add(Arrays.asList(actions));
        }
        return history;
    }

    /** Returns the seats with which the machine first stepped the seat in the tick; all of them if it never did. */
    public long firstIsland(int machine, int seat, long tick) {
        return firstIslands == null ? -1 : firstIslands.get(key(machine, seat, tick));
    }

    /** Returns the first tick in which the machine saw the seat act otherwise than it does here, or the last tick. */
    public int firstOtherStory(int machine, int seat, List<Action> actions) {
        return IntStream.range(0, actions.size())
                .filter(tick -> actions.get(tick).isPresent()
                        && entries(seat, tick)
                                .anyMatch(it -> it.writers.get(machine)
                                        && it.action.isPresent()
                                        && !it.action.equals(actions.get(tick))))
                .findFirst()
                .orElse(actions.size() - 1);
    }

    /** Returns whether peers have stepped different actions of the seat for one tick. */
    public boolean hasRivals(int seat) {
        return bySeatAndTick.get(seat).stream().anyMatch(entry -> entry.rival != null);
    }

    private Stream<Entry> entries(int seat, int tick) {
        return Stream.iterate(bySeatAndTick.get(seat).get(tick), Objects::nonNull, Entry::rival);
    }

    void noteIsland(Turn turn) {
        long seats = 0;
        for (int i = 0; firstIslands != null && i < turn.size() && turn.actor(i) < bySeatAndTick.size(); i++) {
            seats |= Seats.of(turn.actor(i));
        }
        for (long s = seats; s != 0; s &= s - 1) {
            Objects.requireNonNull(firstIslands).putIfAbsent(key(writer, Seats.first(s), turn.tick()), seats);
        }
    }

    /** Notes the seat's action in this turn, and returns its new trail. */
    long extend(long parent, Turn turn, int seat) {
        long trail = Mix.of(Mix.of(parent, turn.isPresent(seat) ? 1 : 0), turn.input(seat));
        for (int i = 0; i < turn.commandCount(seat); i++) {
            trail = Mix.of(trail, turn.command(seat, i));
        }
        int tick = (int) turn.tick();
        if (seat < bySeatAndTick.size()) {
            List<Entry> entries = bySeatAndTick.get(seat);
            if (tick > entries.size()) {
                throw new AssertionError("seat " + seat + " steps tick " + tick + " before tick " + entries.size());
            }
            Entry entry = find(seat, tick, trail);
            if (entry == null && tick == entries.size()) {
                entry = new Entry(trail, parent, Action.copyOf(turn, seat), new BitSet(), null);
                entries.add(entry);
            } else if (entry == null) {
                entry = new Entry(trail, parent, Action.copyOf(turn, seat), new BitSet(), entries.get(tick));
                entries.set(tick, entry);
            }
            entry.writers.set(writer);
        }
        return trail;
    }

    private @Nullable Entry find(int seat, int tick, long trail) {
        List<Entry> entries = bySeatAndTick.get(seat);
        Entry entry = tick < entries.size() ? entries.get(tick) : null;
        while (entry != null && entry.trail != trail) {
            entry = entry.rival;
        }
        return entry;
    }

    private static long key(int machine, int seat, long tick) {
        return (tick * Limits.SEATS + machine) * Limits.SEATS + seat;
    }
}
