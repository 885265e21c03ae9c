package dev.lightcone.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.samples.rps.Rps;
import dev.lightcone.samples.rps.RpsSample;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WaitingTest {
    private final RpsSample game = new RpsSample();
    private final Rules rules = game.rules();
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final SimulatedPeer<Rps> host =
            network.host(rules, game, named("Ann").withReady(false));
    private final SimulatedPeer<Rps> guest = network.join(host, rules, game, named("Bob"));

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    @Test
    void aGuestNamesAHostThatIsNotReadyAndThenOneThatIsSilent() {
        network.run(Duration.ofSeconds(1));
        assertThat(sentence(guest.match())).isEqualTo("waiting for Ann (the host) to be ready");
        assertThat(sentence(host.match())).isEmpty();

        host.crash();
        network.run(Duration.ofSeconds(3));

        assertThat(sentence(guest.match())).matches("waiting for Ann \\(the host\\) to answer, 1[23] s at most");
    }

    @Test
    void aHostNamesAGuestThatDiedWhileLoading() {
        network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(60)));
        network.run(Duration.ofSeconds(1));
        host.match().lobby().setReady(true);
        network.runUntil(() -> guest.match().phase() == Match.Phase.LOADING, Duration.ofSeconds(5));

        guest.crash();
        network.run(Duration.ofSeconds(2));

        assertThat(sentence(host.match())).matches("waiting for Bob to load, \\d+ s at most");
    }

    private static String sentence(Match<?> match) {
        return Waiting.forWhom(match) + Waiting.limit(match.lobby());
    }

    private static Options named(String name) {
        return Options.defaults().withProfile(Profile.named(name));
    }
}
