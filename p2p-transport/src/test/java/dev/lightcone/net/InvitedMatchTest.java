package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.invitation.InvitationText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Invitations and bots in whole matches: with real Aeron on loopback, and on a game's own network. */
@Timeout(120)
class InvitedMatchTest {
    /** More than the players put in between them in a whole match. */
    private static final byte BOT_INPUT = 121;

    private final Rules rules = Rules.realTime("tally/1", 120).withLength(60).withRevealTimeout(Duration.ofSeconds(20));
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

        assertFinishAlike(List.of(host, guest), () -> {});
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
    void aBotGetsIntoAMatchForTheInvitedOnlyInARelaysRoom() {
        try (Relay relay = Relay.open("127.0.0.1", 0)) {
            Network inRoom = network.withRelay("127.0.0.1:" + relay.port()).withRoom("red");
            Match<Tally> host = hostWithBot(inRoom.withInvitedOnly(true));
            Match<Tally> guest = Lightcone.join(host.invitation().orElseThrow(), network, games, Tally::new, options);

            assertFinishAlike(List.of(host, guest), relay::poll);
            assertThat(guest.game().sum).as("the bot's inputs").isGreaterThan(BOT_INPUT);
        }
    }

    @Test
    void onAGamesOwnNetworkABotPlaysThroughItsPeer() {
        Match<Tally> host = hostWithBot(over("ann").withPassword("sesame"));
        Match<Tally> guest = Lightcone.join("ann", over("bob").withPassword("sesame"), games, Tally::new, options);

        assertFinishAlike(List.of(host, guest), () -> {});
        assertThat(guest.game().sum).as("the bot's inputs").isGreaterThan(BOT_INPUT);
    }

    @Test
    void aPeerThatLeavesForwardsItsBotsGoodbyeFirst() {
        List<MatchEvent> events = new ArrayList<>();
        try (Match<Tally> host = hostWithBot(over("ann"));
                Match<Tally> guest = Lightcone.join("ann", over("bob"), games, Tally::new, options)) {
            while (guest.isOpen()) {
                assertThat(Thread.interrupted()).as("timed out").isFalse();
                host.poll(MatchListener.NONE);
                guest.poll(events::add);
                if (guest.tick() > 0) {
                    host.close();
                }
                LockSupport.parkNanos(500_000);
            }
            assertThat(guest.outcome().orElseThrow().isContested()).isFalse();
        }

        assertThat(events)
                .filteredOn(event -> event.type() == MatchEvent.Type.ABSENT)
                .allMatch(event -> event.reason() == MatchEvent.Reason.LEFT);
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

    private Match<Tally> hostWithBot(Network network) {
        Match<Tally> host = Lightcone.host(network, rules.withSeats(3), Tally::new, options.withPlayers(3));
        assertThat(host.addBot(Profile.named("Bot"), bot -> bot.input(ByteBuffer.wrap(new byte[] {BOT_INPUT}))))
                .isTrue();
        return host;
    }

    private static void assertFinishAlike(List<Match<Tally>> matches, Runnable relay) {
        try {
            while (matches.stream().anyMatch(Match::isOpen)) {
                assertThat(Thread.interrupted()).as("timed out").isFalse();
                for (Match<Tally> match : matches) {
                    match.input(ByteBuffer.wrap(new byte[] {1}));
                    match.poll(MatchListener.NONE);
                }
                relay.run();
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
