package com.example.coins;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.net.Lightcone;
import java.net.DatagramSocket;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CoinsAppTest {
    private static final Rules THREE_SECONDS = Coins.RULES.withLength(180);

    @Test
    void twoHeadlessApplicationsPlayOverLoopbackAndAgree() throws Exception {
        int port;
        try (DatagramSocket free = new DatagramSocket(0)) {
            port = free.getLocalPort();
        }
        try (Peer host = new Peer(() -> Lightcone.host(port, THREE_SECONDS, Coins::new));
                Peer guest = new Peer(() -> Lightcone.join("127.0.0.1:" + port, THREE_SECONDS, Coins::new))) {
            Ending hosts = host.ending.get(60, TimeUnit.SECONDS);
            Ending guests = guest.ending.get(60, TimeUnit.SECONDS);

            assertThat(hosts.outcome().kind()).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(hosts.outcome().ticks()).isEqualTo(180);
            assertThat(hosts.outcome().isConfirmed()).isTrue();
            assertThat(guests.outcome().finalHash()).isEqualTo(hosts.outcome().finalHash());
            assertThat(guests.coins()).isPositive().isEqualTo(hosts.coins());
        }
    }

    private static void chaseTheCoin(Match<Coins> match) {
        Coins game = match.predicted();
        double[] me = match.pose(match.seat(), new double[2]);
        match.input(Coins.run(game.coinX - (int) me[0], game.coinY - (int) me[1]));
    }

    private record Ending(Outcome outcome, int coins) {}

    /** An application on a render thread of its own, which alone touches the match. */
    private static final class Peer implements AutoCloseable {
        final CompletableFuture<Ending> ending = new CompletableFuture<>();
        private final Application application;
        private Match<Coins> match;

        Peer(Supplier<Match<Coins>> opener) {
            application = new HeadlessApplication(
                    new CoinsApp(() -> match = opener.get(), CoinsAppTest::chaseTheCoin, this::onEvent));
        }

        private void onEvent(MatchEvent event) {
            if (event.type() != MatchEvent.Type.ENDED) {
                return;
            }
            Outcome outcome = match.outcome().orElseThrow();
            if (outcome.kind() == Outcome.Kind.FINISHED) {
                ending.complete(new Ending(
                        outcome,
                        Arrays.stream(match.game().players)
                                .mapToInt(p -> p.coins)
                                .sum()));
            } else {
                ending.completeExceptionally(new AssertionError(outcome.message()));
            }
        }

        @Override
        public void close() {
            application.exit();
        }
    }
}
