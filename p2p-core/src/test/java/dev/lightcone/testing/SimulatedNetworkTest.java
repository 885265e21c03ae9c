package dev.lightcone.testing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.GameFactory;
import dev.lightcone.Listing;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Perspective;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.oracle.Ledger;
import dev.lightcone.internal.simulation.oracle.ProbeBot;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.Terrain;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulatedNetworkTest {
    private static final Rules RULES =
            Rules.realTime("probe/1", 30).withSeats(3).withLength(450);
    private static final GameFactory<ProbeGame> GAME = setup -> new Terrain(1000, 1, 0).create(setup, new Ledger(0));

    @Test
    void theSameSeedGivesTheSameRunAndAnotherSeedAnother() {
        assertThat(storyOf(1)).isEqualTo(storyOf(1)).isNotEqualTo(storyOf(2));
    }

    @Test
    void runUntilStopsAtTheConditionOrAtTheLimit() {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Match<ProbeGame> match =
                    network.host(RULES, GAME, Options.defaults().withPlayers(1)).match();

            assertThat(network.runUntil(() -> match.tick() == 300, ofSeconds(2)))
                    .isFalse();
            assertThat(network.elapsed()).isEqualTo(ofSeconds(2));
            assertThat(network.runUntil(() -> match.tick() == 300, ofMinutes(1)))
                    .isTrue();
            assertThat(network.elapsed()).isBetween(ofMillis(9900), ofSeconds(11));
            assertThat(Perspective.of(match).seat(0)).isZero();
        }
    }

    @Test
    void aWrongSettingIsRefusedWithItsRange() {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            SimulatedPeer<ProbeGame> host = network.host(RULES, GAME);

            assertThatThrownBy(() -> LinkConditions.perfect().withLoss(5))
                    .hasMessage("loss must be from 0 to 1, but is 5.0");
            assertThatThrownBy(() -> host.setPollInterval(Duration.ZERO)).hasMessageContaining("poll interval");
            assertThatThrownBy(() -> network.run(ofSeconds(-1))).hasMessageContaining("time to run");
            assertThatThrownBy(() -> new SimulatedNetwork(2).join(host, RULES, GAME))
                    .hasMessageContaining("another network");
        }
    }

    @Test
    void aMatchIsFoundAndAGuestsInvitationOutlivesTheHost() {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            SimulatedPeer<ProbeGame> host =
                    network.host(RULES, GAME, Options.defaults().withPlayers(2).withProfile(Profile.named("Ada")));
            Listing listing = network.discover().get(0);
            assertThat(listing.players()).containsExactly("Ada");
            assertThat(listing.openSeats()).isEqualTo(2);
            assertThat(listing.isRunning()).isFalse();

            SimulatedPeer<ProbeGame> guest = network.join(network.contact(listing.address()), RULES, GAME);
            network.run(ofSeconds(2));
            String invitation = guest.match().invitation().orElseThrow();
            host.match().close();
            network.run(ofSeconds(1));
            assertThat(network.discover()).singleElement().matches(Listing::isRunning);
            SimulatedPeer<ProbeGame> late = network.join(network.contact(invitation), RULES, GAME);

            assertThat(network.runToEnd(ofMinutes(1))).isTrue();
            assertThat(late.match().outcome().orElseThrow().isConfirmed()).isTrue();
            assertThat(network.discover()).isEmpty();
            assertThatThrownBy(() -> network.contact("hello")).hasMessageContaining("no invitation");
        }
    }

    private static String storyOf(long seed) {
        try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
            network.setConditions(LinkConditions.roundTrip(ofMillis(80))
                    .withJitter(ofMillis(20))
                    .withLoss(0.05));
            SimulatedPeer<ProbeGame> host = network.host(RULES, GAME).setBot(new ProbeBot(0, new Dice(1)));
            SimulatedPeer<ProbeGame> guest = network.join(host, RULES, GAME).setClockDrift(500);
            SimulatedPeer<ProbeGame> third = network.join(host, RULES, GAME);
            network.run(ofSeconds(3));
            network.partition(List.of(guest));
            network.run(ofSeconds(3));
            network.heal();
            network.run(ofSeconds(3));
            third.restart(host);

            assertThat(network.runToEnd(ofMinutes(1))).isTrue();
            String hash = host.match().outcome().orElseThrow().finalHash();
            assertThat(List.of(guest, third))
                    .extracting(peer -> peer.match().outcome().orElseThrow().finalHash())
                    .containsOnly(hash);
            return hash + " " + network.elapsed() + " " + host.bytesSentTo(guest) + " " + host.packetsSentTo(third);
        }
    }
}
