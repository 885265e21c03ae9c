package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Perspective;
import dev.lightcone.Rules;
import dev.lightcone.net.Lightcone;
import dev.lightcone.net.Network;
import dev.lightcone.net.Referee;
import dev.lightcone.net.RefereeSettings;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The examples of docs/spectators.md and docs/referee.md. */
class WatchingTest {
    static final Rules RULES =
            Rules.realTime("tug/1", 60).withLength(120).withSpectators(100).withSpectatorDelay(Duration.ofSeconds(1));

    private int frames;

    @Test
    @Timeout(60)
    void aSpectatorSeesARefereedMatchToItsEnd() throws Exception {
        try (Referee referee = Referee.open("127.0.0.1", 0, RefereeSettings.defaults());
                Match<FirstGame> host = host("127.0.0.1:" + referee.port(), referee.fingerprint())) {
            pollUntil(() -> host.invitation().isPresent(), referee, host);
            String invitation = host.invitation().orElseThrow();
            FutureTask<Outcome> watched = new FutureTask<>(() -> watch(invitation));
            new Thread(watched).start();
            pollUntil(() -> referee.peers() == 2, referee, host);
            try (Match<FirstGame> guest = Lightcone.join(invitation, RULES, setup -> new FirstGame())) {
                pollUntil(() -> watched.isDone() && !host.isOpen() && !guest.isOpen(), referee, host, guest);
                assertThat(guest.referee()).contains(referee.fingerprint());
            }
            assertThat(watched.get().isConfirmed()).isTrue();
            assertThat(watched.get().finalHash())
                    .isEqualTo(host.outcome().orElseThrow().finalHash());
            assertThat(frames).isPositive();
        }
    }

    private static Match<FirstGame> host(String address, String fingerprint) {
        Network network =
                Network.defaults().withReferee(address).withRoom("friday").withRefereeKey(fingerprint);
        Match<FirstGame> host = Lightcone.host(network, RULES, setup -> new FirstGame(), Options.defaults());
        return host;
    }

    private Outcome watch(String address) throws InterruptedException {
        try (Match<FirstGame> match = Lightcone.watch(address, RULES, setup -> new FirstGame())) {
            while (match.isOpen()) {
                match.poll(MatchListener.NONE);
                if (match.isPlaying()) {
                    draw(match.predicted(), Perspective.of(match));
                }
                Thread.sleep(5);
            }
            return match.outcome().orElseThrow();
        }
    }

    private void draw(FirstGame game, Perspective perspective) {
        assertThat(game.rope + perspective.seat(0)).isZero();
        frames++;
    }

    private static void pollUntil(BooleanSupplier isDone, Referee referee, Match<?>... players)
            throws InterruptedException {
        while (!isDone.getAsBoolean()) {
            referee.poll();
            for (Match<?> player : players) {
                player.poll(MatchListener.NONE);
            }
            Thread.sleep(1);
        }
    }
}
