package dev.lightcone.samples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.testing.DeterminismCheck;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArenaTest {
    private static final Profile IN_THE_MIDDLE = ArenaMap.startingInTheMiddle(Profile.named(""));

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private SimulatedPeer<Arena> shooter;
    private SimulatedPeer<Arena> target;

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    @Test
    void isDeterministic() {
        Setup setup = Setup.of(Arena.RULES.withSeats(4), 1).withProfiles(Collections.nCopies(4, IN_THE_MIDDLE));
        List<ArenaBot> bots =
                Stream.generate(() -> new ArenaBot(BotStyle.MEET)).limit(4).toList();
        Bot<Arena> all = match -> bots.get(match.seat()).play(match);

        DeterminismCheck.of(setup, Arena::new, all).withTicks(1500).run();
    }

    @Test
    void aShotAtWhereARunnerIsDrawnHitsDespiteTheInputDelay() {
        startWithinRange(Arena.RULES.withPrediction(0));
        target.match().input(Arena.walk(0, -1));
        network.run(Duration.ofMillis(350));

        Match<Arena> match = shooter.match();
        double[] drawn = match.pose(1, new double[2]);
        match.submit(Arena.shootAt((int) drawn[0], (int) drawn[1]));

        assertThat(network.runUntil(() -> fighter(0).loadedAtTick > 0, Duration.ofSeconds(1)))
                .isTrue();
        assertThat(fighter(0).aimsAt(fighter(1), (int) drawn[0], (int) drawn[1]))
                .as("the runner is still in the line of fire")
                .isFalse();
        assertThat(fighter(1).health).isEqualTo(Fighter.FULL_HEALTH - 1);
    }

    @Test
    void aShotAtWhereARunnerIsPredictedHitsAtOnceAndIsConfirmed() {
        startWithinRange(Arena.RULES);
        target.match().input(Arena.walk(0, -1));
        network.run(Duration.ofMillis(250));

        Match<Arena> match = shooter.match();
        double[] drawn = match.pose(1, new double[2]);
        match.submit(Arena.shootAt((int) drawn[0], (int) drawn[1]));
        network.run(Duration.ofMillis(25));

        assertThat(match.predicted().fighters[1].health).isEqualTo(Fighter.FULL_HEALTH - 1);
        assertThat(fighter(1).health).isEqualTo(Fighter.FULL_HEALTH);
        network.run(Duration.ofSeconds(1));
        assertThat(fighter(1).health).isEqualTo(Fighter.FULL_HEALTH - 1);
    }

    @Test
    void aCopyHasTheWholeStateAndSharesNone() {
        Setup setup = Setup.of(Arena.RULES, 1);
        Arena original = new Arena(setup);
        Fighter fighter = original.fighters[1];
        fighter.respawn(original.pickups.place(3).x(), original.pickups.place(3).y(), 9);
        original.pickups.take(fighter.x, fighter.y, 9);
        fighter.health = 0;
        fighter.alive = false;
        fighter.present = true;
        fighter.loadedAtTick = 7;
        original.scores[0] = 2;
        String state = original.dump();

        Arena copy = new Arena(setup);
        copy.copyFrom(original);
        original.copyFrom(new Arena(setup));

        assertThat(copy.dump()).isEqualTo(state).isNotEqualTo(original.dump());
    }

    @Test
    void fiveHitsScoreAKillAndTheVictimRespawnsOneHorizonLater() {
        startWithinRange(Arena.RULES);
        shooter.setBot(match -> {
            if (match.pendingCommands().isEmpty()) {
                match.submit(Arena.shootAt(fighter(1).x, fighter(1).y));
            }
        });

        assertThat(network.runUntil(() -> !fighter(1).alive, Duration.ofSeconds(5)))
                .isTrue();
        long diedAtTick = shooter.match().tick();
        assertThat(network.runUntil(() -> fighter(1).alive, Duration.ofSeconds(5)))
                .isTrue();

        assertThat(shooter.match().tick() - diedAtTick).isEqualTo(Arena.RULES.horizonTicks());
        assertThat(fighter(1).health).isEqualTo(Fighter.FULL_HEALTH);
        assertThat(target.match().game().scores).containsExactly(1, 0);
    }

    @Test
    void aCheatersBytesNeitherCrashTheMatchNorOutrunTheCone() {
        startWithinRange(Arena.RULES);
        target.match().input(ByteBuffer.wrap(new byte[] {127, -128}));
        target.match().submit(ByteBuffer.allocate(3));
        network.run(Duration.ofSeconds(1));
        target.match().submit(Arena.shootAt(Integer.MAX_VALUE, Integer.MIN_VALUE));
        target.match().input(ByteBuffer.allocate(1));
        network.run(Duration.ofSeconds(1));

        assertThat(shooter.match().outcome().map(Outcome::message)).isEmpty();
        assertThat(fighter(1).loadedAtTick).isPositive();
    }

    @Test
    void aPickupIsTakenOnceAndComesBackLater() {
        Pickups pickups = new Pickups(new ArenaMap(2), 1);
        ArenaMap.Place pack = pickups.place(17);

        assertThat(pickups.take(pack.x() + 400, pack.y(), 0)).isFalse();
        assertThat(pickups.take(pack.x(), pack.y(), 0)).isTrue();
        assertThat(pickups.take(pack.x(), pack.y(), 599)).isFalse();
        assertThat(pickups.take(pack.x(), pack.y(), 600)).isTrue();
    }

    @Test
    void everySeatHasAHomeOfItsOwnOnTheMap() {
        for (int seats = 2; seats <= 64; seats++) {
            ArenaMap map = new ArenaMap(seats);

            assertThat(Stream.iterate(0, seat -> seat + 1).limit(seats).map(map::home))
                    .doesNotHaveDuplicates()
                    .allMatch(home -> Math.max(Math.abs(home.x()), Math.abs(home.y())) < map.edge);
        }
    }

    /** Starts a match at 150 ms round trip, in which seat 0 has walked up to seat 1. */
    private void startWithinRange(Rules rules) {
        Options options = Options.defaults().withProfile(IN_THE_MIDDLE);
        network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(150)));
        shooter = network.host(rules, Arena::new, options);
        target = network.join(shooter, rules, Arena::new, options);
        assertThat(network.runUntil(() -> shooter.match().isPlaying(), Duration.ofSeconds(5)))
                .isTrue();
        network.run(Duration.ofSeconds(1));
        shooter.match().input(Arena.walk(Integer.signum(fighter(1).x), 0));
        network.run(Duration.ofMillis(750));
        shooter.match().input(Arena.walk(0, 0));
        network.run(Duration.ofSeconds(1));
    }

    private Fighter fighter(int seat) {
        return shooter.match().game().fighters[seat];
    }
}
