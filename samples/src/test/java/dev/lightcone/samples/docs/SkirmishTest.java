package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.actor.Actor;
import dev.lightcone.actor.Order;
import dev.lightcone.testing.DeterminismCheck;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkirmishTest {
    private static final Rules RULES = Rules.realTime("skirmish/1", 60);

    @ParameterizedTest
    @ValueSource(ints = {0, 24})
    void twoArmiesOnABadLinkMostlyRunFreeAndAgreeOnTheWinner(int prediction) {
        Rules rules = RULES.withPrediction(prediction);
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(
                    LinkConditions.roundTrip(Duration.ofMillis(150)).withLoss(0.05));
            SimulatedPeer<Skirmish> host = network.host(rules, Skirmish::new).setBot(general());
            SimulatedPeer<Skirmish> guest =
                    network.join(host, rules, Skirmish::new).setBot(general());
            assertThat(network.runToEnd(Duration.ofMinutes(10))).isTrue();

            Outcome outcome = host.match().outcome().orElseThrow();
            assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(outcome.isConfirmed()).isTrue();
            assertThat(guest.match().game().scores[outcome.result().get()]).isEqualTo(Skirmish.LOOT_TO_WIN);
            assertThat(host.match().stats().freeTicks())
                    .isGreaterThan(host.match().stats().lockstepTicks());
        }
    }

    @Test
    void theGameIsDeterministic() {
        DeterminismCheck.of(Setup.of(RULES.withSeats(3), 1), Skirmish::new, SkirmishTest::command)
                .run();
    }

    static Bot<Skirmish> general() {
        long[] nextTick = {0};
        return match -> {
            if (match.tick() >= nextTick[0]) {
                nextTick[0] = match.tick() + 30;
                command(match);
            }
        };
    }

    /** The hero goes for the nearest monster, and the soldiers for the nearest loot. */
    private static void command(Match<Skirmish> match) {
        Skirmish game = match.predicted();
        Actor hero = game.seat(match.seat());
        Comparator<Actor> byDistance = Comparator.comparingDouble(it -> Math.hypot(it.x - hero.x, it.y - hero.y));
        game.all(Skirmish.Monster.class).stream().min(byDistance).ifPresent(it -> match.submit(goal(it)));
        List<Skirmish.Soldier> squad = game.all(Skirmish.Soldier.class);
        squad.removeIf(it -> it.commander() != match.seat() || it == hero);
        game.all(Skirmish.Loot.class).stream().min(byDistance).ifPresent(loot -> {
            match.submit(Order.to(squad, goal(loot)));
        });
    }

    private static ByteBuffer goal(Actor actor) {
        return ByteBuffer.allocate(8).putInt(actor.x).putInt(actor.y).flip();
    }
}
