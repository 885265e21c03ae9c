package dev.lightcone.samples.docs;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.KickPolicy;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SavedMatch;
import dev.lightcone.SeatStatus;
import dev.lightcone.net.Lightcone;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples of kicks, stand-ins, rematches and saved matches. */
class EveningTest {
    private static final Rules RULES =
            Rules.turnBased("auction/1", ofSeconds(2)).withSeats(3).withKicks(KickPolicy.VOTE);

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final List<String> shown = new ArrayList<>();
    private final Set<String> banned = new HashSet<>();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        network.close();
    }

    @Test
    void aGameKeepsItsOwnBans() {
        List<SimulatedPeer<Auction>> peers = gather(Options.defaults().withReady(false));
        banned.add(peers.get(2).match().status(peers.get(2).match().seat()).fingerprint());
        showWaits(peers.get(0).match());
        assertThat(shown).hasSize(3);

        kickTheBanned(peers.get(0).match());
        network.run(ofSeconds(1));

        assertThat(peers.get(2).match().outcome().orElseThrow().message()).contains("kicked");
        assertThat(peers.get(1).match().lobby().players()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aBotTakesOverFromAPlayerWhoLeft(int leaver) {
        List<SimulatedPeer<Auction>> peers = gather(Options.defaults());
        peers.forEach(peer -> peer.setListener(substituting(peer.match(), Match::endTurn)));
        int seat = peers.get(leaver).match().seat();
        peers.get(leaver).match().close();

        assertThat(network.runToEnd(ofSeconds(30))).isTrue();
        assertThat(peers.get(1).match().status(seat).profile().name()).isEqualTo("Stand-in");
    }

    @Test
    void aRematchFollowsOnTheSameLoop() {
        Options options = Options.defaults().withRematch(true);
        Match<Auction> match = Lightcone.local(RULES, Auction::new, Match::endTurn, options);
        for (int round = 1; round < 3; round++) {
            play(match);
            match = match.rematch().orElseThrow();
        }
        play(match);
        match.close();

        assertThat(shown).containsExactly("FINISHED", "FINISHED", "FINISHED");
    }

    @Test
    void aSavedMatchGoesOnAnotherDay() throws IOException {
        List<SimulatedPeer<Auction>> peers = gather(Options.defaults());
        network.run(ofSeconds(2));
        Path file = folder.resolve("auction.lcs");
        save(peers.get(1).match(), file);

        Options options = Options.defaults().withResume(SavedMatch.read(file));
        peers.get(2).resume(options.resume().orElseThrow());
        peers.subList(0, 2).forEach(peer -> peer.restart(peers.get(2)));

        assertThat(network.runToEnd(ofSeconds(30))).isTrue();
        assertThat(peers.get(0).match().lobby().resumedTick()).hasValue(1);
        assertThat(peers.get(0).match().outcome().orElseThrow().isConfirmed()).isTrue();
    }

    private void showWaits(Match<?> match) {
        Lobby lobby = match.lobby();
        String limit = lobby.timeLeft()
                .map(left -> ", " + left.toSeconds() + " s at most")
                .orElse("");
        for (int seat = 0; seat < lobby.players().size(); seat++) {
            String name = lobby.players().get(seat).name();
            if (lobby.isAwaited(seat)) show("Waiting for " + name + limit);
        }
    }

    private void kickTheBanned(Match<?> match) {
        for (int seat = 0; seat < match.lobby().players().size(); seat++) {
            if (banned.contains(match.status(seat).fingerprint())) match.lobby().kick(seat);
        }
    }

    private static MatchListener substituting(Match<Auction> match, Bot<Auction> bot) {
        return event -> {
            if (event.type() == MatchEvent.Type.ABSENT && event.reason() == MatchEvent.Reason.LEFT) {
                match.lobby().free(event.seat()); // every peer votes for it
            } else if (event.type() == MatchEvent.Type.FREED && isLowestPresentSeat(match)) {
                match.addBot(Profile.named("Stand-in"), bot); // one peer runs it
            }
        };
    }

    private static boolean isLowestPresentSeat(Match<?> match) {
        return IntStream.range(0, match.seat())
                .noneMatch(seat -> match.status(seat).presence() == SeatStatus.Presence.PRESENT);
    }

    private static void save(Match<?> match, Path file) throws IOException {
        Optional<SavedMatch> saved = match.save();
        if (saved.isPresent()) saved.get().write(file);
    }

    private List<SimulatedPeer<Auction>> gather(Options options) {
        SimulatedPeer<Auction> host = network.host(RULES, Auction::new, options);
        List<SimulatedPeer<Auction>> peers = List.of(
                host,
                network.join(host, RULES, Auction::new, options),
                network.join(host, RULES, Auction::new, options));
        network.run(ofSeconds(1));
        return peers;
    }

    private void play(Match<Auction> match) {
        while (match.isOpen()) {
            match.endTurn();
            match.poll(MatchListener.NONE);
        }
        show(match.outcome().orElseThrow().kind().name());
    }

    private void show(String line) {
        shown.add(line);
    }
}
