package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.net.DatagramNetworkCheck;
import dev.lightcone.net.Lightcone;
import dev.lightcone.net.Network;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class PlatformNetworkTest {
    private final Platform platform = new Platform();
    private final List<Platform.User> users = List.of(platform.logIn(1001), platform.logIn(1002), platform.logIn(1003));
    private final PlatformNetwork ann = inLobby(users.get(0));
    private final PlatformNetwork bob = inLobby(users.get(1));
    private final PlatformNetwork cy = inLobby(users.get(2));

    @Test
    void theExamplePassesTheCheck() {
        assertThatCode(this::check).doesNotThrowAnyException();
    }

    @Test
    void aMatchRunsOverTheExample() throws InterruptedException {
        Rules rules = Rules.realTime("tug/1", 60).withLength(30).withRevealTimeout(Duration.ofSeconds(20));
        List<String> games = List.of(rules.gameId());
        Options options = Options.defaults();

        Network annsNetwork = Network.defaults().withOwnNetwork(ann);
        Match<FirstGame> host = Lightcone.host(annsNetwork, rules, setup -> new FirstGame(), options);

        Network bobsNetwork = Network.defaults().withOwnNetwork(bob);
        Match<FirstGame> guest = Lightcone.join("1001", bobsNetwork, games, setup -> new FirstGame(), options);

        try (host;
                guest) {
            while (host.isOpen() || guest.isOpen()) {
                host.poll(MatchListener.NONE);
                guest.poll(MatchListener.NONE);
                Thread.sleep(1);
            }
        }
        Outcome outcome = guest.outcome().orElseThrow();
        assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
        assertThat(outcome.finalHash()).isEqualTo(host.outcome().orElseThrow().finalHash());
    }

    private void check() {
        DatagramNetworkCheck.run(ann, List.of("1002", "1003"), Duration.ofSeconds(10), () -> {
            DatagramNetworkCheck.echo(bob);
            DatagramNetworkCheck.echo(cy);
        });
    }

    private static PlatformNetwork inLobby(Platform.User user) {
        PlatformNetwork network = new PlatformNetwork(user);
        user.lobbyMembers().forEach(network::admit);
        return network;
    }
}
