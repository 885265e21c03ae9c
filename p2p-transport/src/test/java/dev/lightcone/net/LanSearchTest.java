package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Listing;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real broadcasts, in a network namespace that they can't leave. */
class LanSearchTest {
    private static final String NETWORK = "ip link set lo up && ip link add lan type veth peer name far"
            + " && ip address add 192.0.2.1/24 dev lan && ip link set lan up && ip link set far up";

    @Test
    void aListedMatchIsFoundInItsLobbyAndAfterItsHostHasGone(@TempDir Path folder) throws Exception {
        List<String> lines = ChildJvm.inNamespace("net", NETWORK, folder).run(Evening.class);

        assertThat(lines)
                .containsSubsequence(
                        "192.0.2.1:7001 tally/1 [Ann] 2 open, running: false",
                        "192.0.2.1:7003 tally/1 [Ann, Bob] 1 open, running: true",
                        "the host's invitation gave it back seat 0")
                .noneMatch(line -> line.contains(":7002"));
    }

    static final class Evening {
        private static final Rules RULES =
                Rules.realTime("tally/1", 30).withSeats(3).withRevealTimeout(Duration.ofSeconds(20));
        private static final List<Match<Tally>> matches = new ArrayList<>();
        private static final Network LISTED = Network.defaults().withListed(true);

        private Evening() {}

        public static void main(String[] args) {
            Identity ann = Identity.generate();
            host(Network.defaults().withPort(7002), "Hidden");
            Match<Tally> host = host(LISTED.withPort(7001).withIdentity(ann), "Ann");
            String invitation = host.invitation().orElseThrow();

            Match<Tally> guest = join(find().address(), LISTED.withPort(7003), "Bob");
            await(() -> guest.isPlaying() && guest.tick() > 15);
            host.close();
            find();

            Match<Tally> back = join(invitation, LISTED.withIdentity(ann), "Ann");
            await(() -> back.isPlaying() || !back.isOpen());
            System.out.println("the host's invitation gave it back seat " + back.seat());
            matches.forEach(Match::close);
        }

        private static Listing find() {
            try (LanSearch search = LanSearch.open()) {
                while (search.matches().isEmpty()) {
                    search.poll();
                    nextFrame();
                }
                search.matches().forEach(Evening::show);
                return search.matches().get(0);
            }
        }

        private static void show(Listing match) {
            System.out.printf(
                    "%s %s %s %d open, running: %b%n",
                    match.address(), match.rules().gameId(), match.players(), match.openSeats(), match.isRunning());
        }

        private static Match<Tally> host(Network network, String name) {
            matches.add(Lightcone.host(network, RULES, Tally::new, named(name).withPlayers(2)));
            return matches.get(matches.size() - 1);
        }

        private static Match<Tally> join(String address, Network network, String name) {
            matches.add(Lightcone.join(address, network, List.of("tally/1"), Tally::new, named(name)));
            return matches.get(matches.size() - 1);
        }

        private static Options named(String name) {
            return Options.defaults().withProfile(Profile.named(name));
        }

        private static void await(BooleanSupplier condition) {
            while (!condition.getAsBoolean()) {
                nextFrame();
            }
        }

        private static void nextFrame() {
            matches.forEach(match -> match.poll(MatchListener.NONE));
            LockSupport.parkNanos(2_000_000);
        }
    }
}
