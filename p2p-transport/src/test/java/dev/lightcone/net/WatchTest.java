package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.internal.feed.Audience;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whole watched matches through the public entry points, with more spectators than a player feeds. */
@Timeout(60)
class WatchTest {
    private static final int SPECTATORS = Audience.MOST_FED_BY_A_PEER + 1;

    private final Rules rules = Rules.realTime("tally/1", 120)
            .withLength(60)
            .withSpectators(SPECTATORS)
            .withRevealTimeout(Duration.ofSeconds(20));
    private final List<String> games = List.of(rules.gameId());
    private final Options options = Options.defaults();

    @Test
    void spectatorsFormATreeOnLoopback() {
        Network network =
                Network.defaults().withBindAddress("127.0.0.1").withPort(0).withInvitedOnly(true);
        Match<Tally> host = Lightcone.host(network, rules, Tally::new, options);

        watch(host, host.invitation().orElseThrow(), id -> network);
    }

    @Test
    void spectatorsFormATreeOnAGamesOwnNetwork() {
        Map<String, MemoryNetwork> ends = new HashMap<>();
        Function<String, Network> over = id -> Network.defaults().withOwnNetwork(new MemoryNetwork(ends, id));

        watch(Lightcone.host(over.apply("ann"), rules, Tally::new, options), "ann", over);
    }

    private void watch(Match<Tally> host, String address, Function<String, Network> networks) {
        try (Loopback loopback = new Loopback(() -> {})) {
            loopback.add(host);
            List<Match<Tally>> spectators = IntStream.range(0, SPECTATORS)
                    .mapToObj(i -> loopback.add(
                            Lightcone.watch(address, networks.apply("fan-" + i), games, Tally::new, options)))
                    .toList();
            loopback.await(() -> spectators.stream().allMatch(match -> match.phase() == Match.Phase.LOBBY));

            loopback.add(Lightcone.join(address, networks.apply("bob"), games, Tally::new, options));

            loopback.assertFinishAlike();
            assertThat(spectators).allMatch(Match::isSpectator);
        }
    }
}
