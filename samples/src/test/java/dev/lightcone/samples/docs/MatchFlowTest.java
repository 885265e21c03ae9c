package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Perspective;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.net.Lightcone;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The examples of docs/match-flow.md, and of the lobby, bots and turns. */
class MatchFlowTest {
    private static final Rules AUCTION = Rules.turnBased("auction/1", Duration.ofSeconds(30));
    private static final Rules TUG = Rules.realTime("tug/1", 60);

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final List<String> screen = new ArrayList<>();

    @BeforeEach
    void addLatency() {
        network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(40)));
    }

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    @Test
    void whatTheLobbyAgreesOnReachesTheGameAndAllShareTheResult() {
        Options options = Options.defaults().withProfile(Profile.named("North")).withReady(false);
        SimulatedPeer<Auction> host =
                network.host(AUCTION.withSeats(4), Auction::new, options).setBot(bidding(20));
        SimulatedPeer<Auction> guest =
                network.join(host, AUCTION, Auction::new, Options.defaults().withReady(false));
        guest.setBot(bidding(30));
        network.run(Duration.ofSeconds(1));

        chooseLotsAndStart(host.match().lobby());
        network.run(Duration.ofSeconds(1));
        showLobby(guest.match().lobby());
        assertThat(screen).containsExactly("North, team 0, ready", ", team 0");
        assertThat(guest.match().phase()).isEqualTo(Match.Phase.LOBBY);

        joinTeamAndGetReady(guest.match().lobby());
        assertThat(network.runToEnd(Duration.ofMinutes(1))).isTrue();

        assertThat(host.match().setup().profile(1).name()).isEqualTo("South");
        assertThat(result(host.match())).isEqualTo(result(guest.match())).isEqualTo("2 : 3");
    }

    private static void chooseLotsAndStart(Lobby lobby) {
        lobby.setSettings(ByteBuffer.wrap(new byte[] {5})); // the host only: five lots
        lobby.setReady(true);
        lobby.start(); // the host only: don't wait for the empty seats
    }

    private static void joinTeamAndGetReady(Lobby lobby) {
        lobby.setProfile(Profile.named("South").withTeam(1));
        lobby.setReady(true);
    }

    private void showLobby(Lobby lobby) {
        for (int seat = 0; seat < lobby.players().size(); seat++) {
            Profile player = lobby.players().get(seat);
            show(player.name() + ", team " + player.team() + (lobby.isReady(seat) ? ", ready" : ""));
        }
    }

    private static Bot<Auction> bidding(int amount) {
        return match -> {
            if (match.isThinking()) {
                match.submit(ByteBuffer.wrap(new byte[] {(byte) amount}));
                match.endTurn();
            }
        };
    }

    private static String result(Match<Auction> match) {
        Outcome outcome = match.outcome().orElseThrow();
        if (outcome.kind() != Outcome.Kind.FINISHED) {
            return outcome.message();
        }
        ByteBuffer lots = outcome.result();
        return lots.get() + " : " + lots.get() + (outcome.isConfirmed() ? "" : " (unconfirmed)");
    }

    @Test
    void aPauseStopsEveryClockWhileChatGoesOn() {
        SimulatedPeer<FirstGame> host = network.host(TUG, setup -> new FirstGame());
        Match<FirstGame> match =
                network.join(host, TUG, setup -> new FirstGame()).match();
        host.setListener(noticeBoard(host.match()));
        network.run(Duration.ofSeconds(2));

        match.chat("doorbell!");
        match.pause(Duration.ofSeconds(20)); // match.resume() ends it early
        network.run(Duration.ofSeconds(2));
        long pausedAt = host.match().tick();
        match.chat("back");
        network.run(Duration.ofSeconds(5));
        assertThat(host.match().tick()).isEqualTo(pausedAt);
        assertThat(host.match().isPaused()).isTrue();

        match.resume();
        network.run(Duration.ofSeconds(2));
        assertThat(host.match().tick()).isGreaterThan(pausedAt + 60);
        assertThat(screen).containsExactly("Seat 1: doorbell!", "Seat 1 paused the match", "Seat 1: back");
    }

    @Test
    void aCrashedPlayerIsWaitedForThenAbsentThenBack() {
        SimulatedPeer<FirstGame> host = network.host(TUG, setup -> new FirstGame());
        SimulatedPeer<FirstGame> guest = network.join(host, TUG, setup -> new FirstGame());
        host.setListener(noticeBoard(host.match()));
        network.run(Duration.ofSeconds(2));

        guest.crash();
        network.run(Duration.ofMillis(600));
        showStalls(host.match());
        network.run(Duration.ofSeconds(5));
        guest.restart(host);
        network.run(Duration.ofSeconds(5));

        assertThat(screen).hasSize(3);
        assertThat(screen.get(0)).startsWith("Waiting for Seat 1");
        assertThat(screen.get(1)).startsWith("Seat 1 is away: ");
        assertThat(screen.get(2)).isEqualTo("Seat 1 is here");
    }

    private MatchListener noticeBoard(Match<?> match) {
        return event -> {
            switch (event.type()) {
                case CHAT -> show(name(match, event.seat()) + ": " + event.text());
                case PAUSED -> show(name(match, event.seat()) + " paused the match");
                case ABSENT -> show(name(match, event.seat()) + " is away: " + event.text());
                case PRESENT -> show(name(match, event.seat()) + " is here");
                case RESTORING -> show("Catching up: " + Math.round(100 * event.progress()) + " %");
                default -> {} // later releases may add types
            }
        };
    }

    private void showStalls(Match<?> match) {
        for (int seat = 0; seat < match.setup().seats(); seat++) {
            SeatStatus status = match.status(seat);
            if (status.waitingFor() != SeatStatus.Wait.NOTHING) {
                long ping = status.roundTrip().toMillis();
                show("Waiting for " + name(match, seat) + " (" + status.health() + ", " + ping + " ms)");
            }
        }
    }

    @Test
    @Timeout(60)
    void theSameGameRunsOfflineAgainstABot() throws InterruptedException {
        Bot<Auction> player = bidding(10);
        try (Match<Auction> match = Lightcone.local(AUCTION, Auction::new, bidding(25))) {
            while (match.isOpen()) {
                if (match.isPlaying()) player.play(match);
                if (match.poll(MatchListener.NONE) == 0) Thread.sleep(1);
            }
            assertThat(purses(match)).isEqualTo("You have 70, your rival 25");
        }
    }

    @Test
    void eachPlayerIsPlayerZeroOnTheirOwnScreen() {
        SimulatedPeer<Auction> host = network.host(AUCTION, Auction::new).setBot(bidding(10));
        SimulatedPeer<Auction> guest = network.join(host, AUCTION, Auction::new).setBot(bidding(25));
        assertThat(network.runToEnd(Duration.ofMinutes(1))).isTrue();

        assertThat(purses(host.match())).isEqualTo("You have 70, your rival 25");
        assertThat(purses(guest.match())).isEqualTo("You have 25, your rival 70");
    }

    private static String purses(Match<Auction> match) {
        Perspective players = Perspective.of(match);
        int[] purses = match.game().purses;
        return "You have " + purses[players.seat(0)] + ", your rival " + purses[players.seat(1)];
    }

    private static String name(Match<?> match, int seat) {
        String name = match.status(seat).profile().name();
        return name.isEmpty() ? "Seat " + seat : name;
    }

    private void show(String line) {
        screen.add(line);
    }
}
