package dev.lightcone.net.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.simulation.Dice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The machines of one match on one switchboard: lets virtual time pass, and checks where they end up. */
final class Table {
    private static final int POLL_MS = 10;

    private record Timer(long dueNs, int serial, Runnable action) {}

    private final PriorityQueue<Timer> timers =
            new PriorityQueue<>(Comparator.comparingLong(Timer::dueNs).thenComparingInt(Timer::serial));
    private int serial;
    final Switchboard board;
    final Machine.Plan plan;
    final List<Machine> machines = new ArrayList<>();
    final List<String> trace = new ArrayList<>();

    Table(Machine.Plan plan, Dice dice) {
        this.plan = plan;
        board = new Switchboard(plan.rules().seats(), dice.fork());
        for (int i = 0; i < plan.rules().seats(); i++) {
            machines.add(new Machine(i, board, plan, dice.fork()));
        }
    }

    /** Runs the lobby, until all the founders play. */
    void begin() {
        machines.get(0).host();
        machines.subList(1, plan.founders()).forEach(guest -> guest.join(machines.get(0), true));
        await("the start", 60_000, () -> running().stream().allMatch(Machine::isPlaying));
    }

    List<Machine> running() {
        return those(machine -> machine.isRunning);
    }

    List<Machine> those(Predicate<Machine> test) {
        return machines.stream().filter(test).toList();
    }

    void after(int ms, Runnable action) {
        timers.add(new Timer(board.nowNs + MILLISECONDS.toNanos(ms), serial++, action));
    }

    void note(String what) {
        trace.add(NANOSECONDS.toMillis(board.nowNs) + " ms: " + what);
    }

    void run(int ms) {
        for (int passed = 0; passed < ms; passed += POLL_MS) {
            board.nowNs += MILLISECONDS.toNanos(POLL_MS);
            while (!timers.isEmpty() && timers.element().dueNs() <= board.nowNs) {
                timers.remove().action().run();
            }
            for (Machine machine : machines) {
                if (machine.isRunning) {
                    machine.poll(event -> onEvent(machine, event));
                }
            }
        }
    }

    /** Waits until every running machine has seen exactly the running ones present for two seconds. */
    void awaitConvergence() {
        long[] lastApartNs = {board.nowNs};
        await("convergence", 120_000, () -> {
            if (!running().stream().allMatch(this::seesWhoRuns)) {
                lastApartNs[0] = board.nowNs;
            }
            return board.nowNs - lastApartNs[0] >= MILLISECONDS.toNanos(2000);
        });
    }

    /** Ends the match, and returns the hash that every running machine has confirmed. */
    String finish() {
        running().forEach(machine -> machine.wantsToEnd = true);
        await("the end", 60_000, () -> running().stream().noneMatch(machine -> machine.match.isOpen()));
        String hash = running().get(0).match.outcome().orElseThrow().finalHash();
        for (Machine machine : running()) {
            Outcome outcome = machine.match.outcome().orElseThrow();
            assertThat(outcome.isConfirmed())
                    .as("%s has a confirmed outcome: %s", machine, outcome.message())
                    .isTrue();
            assertThat(outcome.finalHash()).as("the hash of %s", machine).isEqualTo(hash);
        }
        return hash;
    }

    void await(String what, int limitMs, BooleanSupplier isReached) {
        for (int passed = 0; !isReached.getAsBoolean(); passed += 10 * POLL_MS) {
            if (passed > limitMs) {
                throw new AssertionError("waited in vain for " + what
                        + running().stream().map(this::view).collect(joining()));
            }
            run(10 * POLL_MS);
        }
    }

    private boolean seesWhoRuns(Machine machine) {
        return machine.isPlaying()
                && running().stream().allMatch(machine::seesPresent)
                && presentSeats(machine).size() == running().size();
    }

    private List<Integer> presentSeats(Machine machine) {
        return IntStream.range(0, machines.size())
                .filter(seat -> machine.match.status(seat).presence() == SeatStatus.Presence.PRESENT)
                .boxed()
                .toList();
    }

    private String view(Machine machine) {
        return "\n" + machine + " in seat " + machine.match.seat() + " is " + machine.match.phase() + " at tick "
                + machine.match.tick() + ", sees " + presentSeats(machine) + " present and has addressed "
                + those(other -> other.isRunning && machine.plug.knows(other.plug))
                + machine.match
                        .outcome()
                        .map(outcome -> ": " + outcome.message())
                        .orElse("");
    }

    private void onEvent(Machine machine, MatchEvent event) {
        note(machine + " hears " + event.type() + " " + event.text());
        assertThat(event.type())
                .as("%s hears: %s", machine, event.text())
                .isNotIn(MatchEvent.Type.CHEAT, MatchEvent.Type.DESYNC, MatchEvent.Type.EVICTED);
        // The library turns an exception in its own code into such a warning.
        assertThat(event.text()).doesNotContain("Exception");
    }
}
