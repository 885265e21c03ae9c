package dev.lightcone.samples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaBotTest {
    private static final int TICKS = 600;

    @ParameterizedTest
    @ValueSource(ints = {2, 9})
    void botsThatKeepApartRunFreeFromTheFirstTickAtThreeHundredMilliseconds(int seats) {
        assertThat(play(BotStyle.APART, seats, 300, TICKS, Options.defaults())).allSatisfy(peer -> {
            assertThat(peer.match().stats().freeTicks()).isEqualTo(TICKS);
            assertThat(peer.match().stats().meanInputDelay()).isLessThan(0.5);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5})
    void botsThatKeepTogetherStayInLockstepThroughDeathAndRespawn(int seats) {
        List<SimulatedPeer<Arena>> peers = play(BotStyle.TOGETHER, seats, 100, 2 * TICKS, Options.defaults());

        assertThat(Arrays.stream(peers.get(0).match().game().scores).sum()).isPositive();
        assertThat(peers)
                .allSatisfy(
                        peer -> assertThat(peer.match().stats().lockstepTicks()).isGreaterThan(2 * TICKS * 9 / 10));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void botsThatMeetSpendMuchOfAShortMatchEachWay(int seats) {
        assertThat(play(BotStyle.MEET, seats, 100, TICKS, Options.defaults())).allSatisfy(peer -> {
            assertThat(peer.match().stats().freeTicks()).isGreaterThan(TICKS / 6);
            assertThat(peer.match().stats().lockstepTicks()).isGreaterThan(TICKS / 6);
        });
    }

    @Test
    void aCrowdOfBotsThatMeetSpreadsOutUntilEachRunsFree() {
        assertThat(play(BotStyle.MEET, 9, 100, 2 * TICKS, Options.defaults()))
                .allSatisfy(peer -> assertThat(peer.match().stats().freeTicks()).isBetween(60L, 1000L));
    }

    @Test
    void plainLockstepMakesDistantBotsWaitForEachOther() {
        Options plain = Options.defaults().withSettings(Arena.plainLockstep());

        assertThat(play(Arena.RULES.withPrediction(0), BotStyle.APART, 2, 300, TICKS, plain))
                .allSatisfy(peer -> {
                    assertThat(peer.match().stats().freeTicks()).isZero();
                    assertThat(peer.match().stats().meanInputDelay()).isGreaterThan(17);
                });
    }

    @Test
    void botsThatKeepTogetherAreCorrectedAndNotDelayed() {
        assertThat(play(BotStyle.TOGETHER, 2, 150, TICKS, Options.defaults())).allSatisfy(peer -> {
            assertThat(peer.match().stats().meanInputDelay()).isLessThan(0.5);
            assertThat(peer.match().stats().corrections()).isPositive();
        });
    }

    private static List<SimulatedPeer<Arena>> play(
            BotStyle style, int seats, int roundTripMs, int ticks, Options base) {
        return play(Arena.RULES, style, seats, roundTripMs, ticks, base);
    }

    private static List<SimulatedPeer<Arena>> play(
            Rules game, BotStyle style, int seats, int roundTripMs, int ticks, Options base) {
        Rules rules = game.withSeats(seats).withLength(ticks).withProtection(Protection.SEALED);
        Options options =
                style == BotStyle.APART ? base : base.withProfile(ArenaMap.startingInTheMiddle(Profile.named("")));
        try (SimulatedNetwork network = new SimulatedNetwork(seats)) {
            network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(roundTripMs)));
            List<SimulatedPeer<Arena>> peers = new ArrayList<>(List.of(network.host(rules, Arena::new, options)));
            while (peers.size() < seats) {
                peers.add(network.join(peers.get(0), rules, Arena::new, options));
            }
            peers.forEach(peer -> peer.setBot(new ArenaBot(style)));

            assertThat(network.runToEnd(Duration.ofMinutes(1))).isTrue();
            assertThat(peers).allSatisfy(peer -> {
                Outcome outcome = peer.match().outcome().orElseThrow();
                assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
                assertThat(outcome.isConfirmed()).isTrue();
            });
            return peers;
        }
    }
}
