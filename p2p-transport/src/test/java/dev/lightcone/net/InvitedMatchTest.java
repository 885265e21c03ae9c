package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.net.internal.Environments;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.invitation.InvitationText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Invitations and siblings in whole matches: with real Aeron on loopback, and on a game's own network. */
@Timeout(120)
class InvitedMatchTest {
    private final Rules rules = Rules.realTime("tally/1", 120).withLength(30).withRevealTimeout(Duration.ofSeconds(20));
    private final List<String> games = List.of(rules.gameId());
    private final Options options = Options.defaults();
    private final Network network =
            Network.defaults().withBindAddress("127.0.0.1").withPort(0);
    private final Map<String, MemoryNetwork> ends = new HashMap<>();

    @Test
    void theInvitationIsAllThatAGuestNeeds() {
        Match<Tally> host = Lightcone.host(network.withInvitedOnly(true), rules, Tally::new, options);
        String invitation = host.invitation().orElseThrow();

        Match<Tally> guest = Lightcone.join(invitation, rules, Tally::new);

        assertFinishAlike(List.of(host, guest));
        assertThat(host.invitation()).isEmpty();
    }

    @Test
    void aPublicAddressComesFirstAndHasThePeersOwnPortUnlessItNamesOne() {
        int port = FreePort.find();
        Network behindRouter = network.withPort(port).withPublicAddress("example.org");
        try (Match<Tally> host = Lightcone.host(behindRouter, rules, Tally::new, options)) {
            assertThat(InvitationText.read(host.invitation().orElseThrow()).addresses())
                    .containsExactly(new HostAndPort("example.org", port), new HostAndPort("127.0.0.1", port));
        }
    }

    @Test
    void aMatchForTheInvitedOnlyTakesNoPassword() {
        Network both = network.withInvitedOnly(true).withPassword("sesame");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Lightcone.host(both, rules, Tally::new, options))
                .withMessageContaining("can't have a password too");
    }

    @Test
    void aSiblingGetsIntoAMatchForTheInvitedOnly() {
        Environment own = Environments.host(network.withInvitedOnly(true));
        Match<Tally> host = Peer.host(own, rules.withSeats(3), Tally::new, options.withPlayers(3));
        Match<Tally> guest = Lightcone.join(host.invitation().orElseThrow(), network, games, Tally::new, options);

        assertFinishAlike(List.of(host, guest, siblingOf(own)));
        assertThat(own.transport().openSibling()).isEmpty();
    }

    @Test
    void onAGamesOwnNetworkASiblingPlaysThroughItsPeer() {
        Environment own = Environments.host(over("ann").withPassword("sesame"));
        Match<Tally> host = Peer.host(own, rules.withSeats(3), Tally::new, options.withPlayers(3));
        Match<Tally> guest = Lightcone.join("ann", over("bob").withPassword("sesame"), games, Tally::new, options);

        assertFinishAlike(List.of(host, guest, siblingOf(own)));
    }

    @Test
    void aGamesOwnNetworkRefusesWhatWouldTakeAnIpAddress() {
        Network own = over("ann");
        for (Network mixed :
                List.of(own.withListed(true), own.withInvitedOnly(true), own.withPublicAddress("example.org"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Lightcone.host(mixed, rules, Tally::new, options))
                    .withMessageContaining("own network has no invitations");
        }
        try (Match<Tally> host = Lightcone.host(network, rules, Tally::new, options)) {
            String invitation = host.invitation().orElseThrow();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Lightcone.join(invitation, own, games, Tally::new, options))
                    .withMessageContaining("join by a peer's id");
        }
    }

    private Network over(String id) {
        return Network.defaults().withOwnNetwork(new MemoryNetwork(ends, id));
    }

    private Match<Tally> siblingOf(Environment own) {
        Transport.Sibling sibling = own.transport().openSibling().orElseThrow();
        Environment beside = new Environment(
                sibling.transport(), sibling.signer(), own.clock(), own.entropy(), own.storage(), false);
        return Peer.join(beside, games, Tally::new, options);
    }

    private static void assertFinishAlike(List<Match<Tally>> matches) {
        try {
            while (matches.stream().anyMatch(Match::isOpen)) {
                assertThat(Thread.interrupted()).as("timed out").isFalse();
                for (Match<Tally> match : matches) {
                    match.input(ByteBuffer.wrap(new byte[] {1}));
                    match.poll(MatchListener.NONE);
                }
                LockSupport.parkNanos(500_000);
            }
        } finally {
            matches.forEach(Match::close);
        }
        Outcome first = matches.get(0).outcome().orElseThrow();
        assertThat(matches).map(match -> match.outcome().orElseThrow()).allSatisfy(outcome -> {
            assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(outcome.finalHash()).isEqualTo(first.finalHash());
        });
    }
}
