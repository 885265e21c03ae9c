package dev.lightcone.net.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.simulation.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Whole matches over the real handshakes, encryption and routes, in virtual time, under faults from a seed. */
class TransportSeedsTest {
    private static final long FIRST = Long.getLong("lightcone.transportSeed", 1);
    private static final int SEEDS = Integer.getInteger("lightcone.transportSeeds", 6);

    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void allLivePeersConvergeAndEndWithOneConfirmedHash() {
        List<String> failures = new ArrayList<>();
        for (long seed = FIRST; seed < FIRST + SEEDS; seed++) {
            Dice dice = new Dice(seed);
            Table table = draw(dice);
            try {
                play(table, dice);
            } catch (AssertionError | RuntimeException e) {
                failures.add("\nseed " + seed + ": " + e + "\nreplay: ./mvnw -Dquick -pl p2p-transport -am test"
                        + " -Dsurefire.failIfNoSpecifiedTests=false -Dtest=TransportSeedsTest"
                        + " -Dlightcone.transportSeeds=1 -Dlightcone.transportSeed=" + seed);
                System.out.println(failures.get(failures.size() - 1));
            }
            if (SEEDS == 1) {
                table.trace.forEach(System.out::println);
            }
        }
        System.out.println(SEEDS + " seeds from " + FIRST + ": " + counts);

        assertThat(failures).isEmpty();
    }

    @Test
    void aSeedGivesTheSameMatchAgain() {
        List<List<String>> traces = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            Dice dice = new Dice(0);
            Table table = draw(dice);
            play(table, dice);
            traces.add(table.trace);
        }

        assertThat(traces.get(0)).anyMatch(line -> line.contains("FAULT")).isEqualTo(traces.get(1));
    }

    private static Table draw(Dice dice) {
        int seats = dice.between(2, 6);
        Rules rules = Rules.realTime("ledger/1", dice.oneOf(10, 20, 30))
                .withSeats(seats)
                .withProtection(dice.oneOf(List.of(Protection.values())));
        int founders = dice.chance(0.4) ? dice.between(2, seats) : seats;
        Table table = new Table(
                new Machine.Plan(rules, founders, dice.oneOf(8, 8, 3000, 60_000), dice.chance(0.1)), dice.fork());
        int longestDelayMs = dice.oneOf(5, 40, 120);
        for (int from = 0; from < seats; from++) {
            for (int to = 0; to < seats; to++) {
                Switchboard.Wire wire = table.board.wire(from, to);
                wire.delayMs = dice.between(longestDelayMs / 5, longestDelayMs);
                wire.jitterMs = dice.between(0, longestDelayMs / 4);
                wire.lossPercent = dice.oneOf(0, 0, 1, 2, 5, 10);
                wire.duplicatePercent = dice.oneOf(0, 0, 2, 10);
                wire.reorderPercent = dice.oneOf(0, 0, 2, 10);
                // Some guests can't reach each other from the start, so their first route is through a third peer.
                if (from != 0 && to != 0 && dice.chance(0.2)) {
                    wire.cuts++;
                    table.after(dice.between(1000, 15_000), () -> wire.cuts--);
                }
            }
        }
        return table;
    }

    private void play(Table table, Dice dice) {
        table.note(table.plan.toString());
        table.begin();
        new Storm(table, dice.fork(), counts).rage();
        table.awaitConvergence();
        String hash = table.finish();
        table.note("the hash is " + hash + " after " + table.board.datagrams() + " datagrams");
    }
}
