package dev.lightcone.samples.archers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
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
import java.awt.geom.Point2D;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchersTest {
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private final ArchersSample sample = new ArchersSample();
    private final Rules rules = sample.rules().withLength(120);
    private final SimulatedNetwork network = new SimulatedNetwork(1);

    @BeforeEach
    void addLatency() {
        network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(150)));
    }

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 7, 8})
    void anyNumberOfSeatsShare1500Archers(int seats) {
        Archers game = sample.create(Setup.of(rules.withSeats(seats), 1));

        assertThat(game.archers).hasSize(1500);
        for (int seat = 0; seat < seats; seat++) {
            assertThat(game.standing(seat)).isBetween(1500L / seats, 1500L / seats + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 150})
    void anOrderGivenInTick10IsAcknowledgedAtOnceAndRunsInTick12(int millisIntoTheTick) {
        SimulatedPeer<Archers> host = network.host(rules, sample);
        Match<Archers> guest = network.join(host, rules, sample).match();
        Match<Archers> match = host.match();
        network.runUntil(() -> match.isPlaying() && match.tick() == 10, LIMIT);
        network.run(Duration.ofMillis(millisIntoTheTick));
        assertThat(match.tick()).isEqualTo(10);

        ByteBuffer order = OrderTest.order(0, 750).encode();
        match.submit(order);
        assertThat(match.pendingCommands()).containsExactly(order);

        // tick() is the next tick to step, so 13 means that tick 12 has just run.
        for (Match<Archers> peer : List.of(match, guest)) {
            network.runUntil(() -> !peer.game().archers.get(0).inCamp, LIMIT);
            assertThat(peer.tick()).isEqualTo(13);
        }
        assertThat(match.pendingCommands()).isEmpty();
    }

    @Test
    void aMarchingArcherMovesALittleInEveryFrame() {
        Duration frame = Duration.ofMillis(20);
        SimulatedPeer<Archers> host = network.host(rules, sample).setPollInterval(frame);
        network.join(host, rules, sample);
        Match<Archers> match = host.match();
        match.submit(OrderTest.order(0, 1).encode());
        network.runUntil(() -> match.isPlaying() && match.tick() == 10, LIMIT);

        Point2D last = drawnLeader(match);
        for (int frames = 0; frames < 100; frames++) {
            network.run(frame);
            assertThat(drawnLeader(match).distance(last)).isCloseTo(Archer.STRIDE / 10.0, withinPercentage(25));
            last = drawnLeader(match);
        }
    }

    private static Point2D drawnLeader(Match<Archers> match) {
        Archer leader = match.game().archers.get(0);
        return BattlePainter.between(leader.lastPlace, leader.place, ArchersView.progress(match));
    }

    @Test
    void botsFightOverTheHillThroughAModemAndAgree() {
        network.setConditions(
                LinkConditions.roundTrip(Duration.ofMillis(250)).withLoss(0.02).withBandwidth(3600));
        Archers game = play(0, 0);

        assertThat(game.standing(0)).isLessThan(750);
        assertThat(game.standing(1)).isLessThan(750);
        assertThat(game.scores[0] + game.scores[1]).isPositive();
    }

    @Test
    void playersOfOneTeamScoreTogetherAndSpareEachOther() {
        Archers game = play(3, 3);

        assertThat(game.archers).allMatch(archer -> archer.health == Archer.HEALTH);
        assertThat(game.scores[0]).isPositive();
        assertThat(game.scores[1]).isZero();
    }

    @Test
    void randomBytesMoveNobodyElsesArchersAndBreakNothing() {
        Random random = new Random(1);
        SimulatedPeer<Archers> host = network.host(rules.withLength(20), sample);
        network.join(host, rules, sample).setBot(cheater -> {
            byte[] bytes = new byte[random.nextInt(200)];
            random.nextBytes(bytes);
            if (bytes.length > 5) {
                bytes[5] &= 3; // or hardly any would name an archer that exists
            }
            cheater.submit(ByteBuffer.wrap(bytes));
        });
        Archers game = finish(host);

        assertThat(game.archers.subList(0, 750)).allMatch(archer -> archer.inCamp);
        assertThat(game.archers.subList(750, 1500))
                .allMatch(archer -> !archer.inCamp && archer.goal.equals(Field.clamp(archer.goal)));
    }

    @Test
    void theBattleIsDeterministic() {
        DeterminismCheck.of(Setup.of(rules.withSeats(4), 1), Archers::new, sample.bot(BotStyle.TOGETHER))
                .withTicks(160)
                .run();
    }

    private Archers play(int hostTeam, int guestTeam) {
        SimulatedPeer<Archers> host = network.host(rules, sample, onTeam(hostTeam));
        host.setBot(sample.bot(BotStyle.TOGETHER));
        network.join(host, rules, sample, onTeam(guestTeam)).setBot(sample.bot(BotStyle.TOGETHER));
        return finish(host);
    }

    private static Options onTeam(int team) {
        return Options.defaults().withProfile(Profile.named("").withTeam(team));
    }

    private Archers finish(SimulatedPeer<Archers> host) {
        assertThat(network.runToEnd(LIMIT)).isTrue();
        Outcome outcome = host.match().outcome().orElseThrow();
        assertThat(outcome.isConfirmed()).as(outcome.message()).isTrue();
        assertThat(host.events()).noneMatch(event -> event.type() == MatchEvent.Type.ABSENT);
        return host.match().game();
    }
}
