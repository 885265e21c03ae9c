package dev.lightcone.samples.rps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.testing.DeterminismCheck;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RpsTest {
    private final RpsSample sample = new RpsSample();
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final SimulatedPeer<Rps> host = network.host(sample.rules(), sample);
    private final SimulatedPeer<Rps> guest = network.join(host, sample.rules(), sample);
    private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    @Test
    void theFirstToThreePointsWins() {
        host.setBot(typing(new ByteArrayOutputStream(), "r", "r", "r", "p", "s"));
        guest.setBot(typing(terminal, "s", "r", " Paper ", "scissors", "R"));

        assertThat(winner()).isEqualTo(1);
        assertThat(terminal.toString(UTF_8))
                .containsSubsequence("Round 1", "you: scissors (0)   seat 0: rock (1)", "Round 2", "Round 5");
        assertThat(sample.summary(host.match().game()))
                .isEqualTo("seat 0 has 1, after showing scissors; seat 1 wins with 3, after showing rock");
    }

    @Test
    void aLineThatIsNoHandIsChat() {
        network.run(Duration.ofSeconds(1));
        guest.setBot(typing(terminal, "ready?", "", "x".repeat(501)));
        network.run(Duration.ofSeconds(1));

        assertThat(guest.match().isThinking()).isTrue();
        assertThat(host.events())
                .filteredOn(event -> event.type() == MatchEvent.Type.CHAT)
                .extracting(MatchEvent::text)
                .containsExactly("ready?");
        assertThat(terminal.toString(UTF_8)).containsOnlyOnce("Not sent");
    }

    @Test
    void aPlayerWhoLetsTheTimeRunOutLoses() {
        guest.setBot(sample.bot(BotStyle.MEET));

        assertThat(winner()).isEqualTo(1);
        assertThat(network.elapsed()).isGreaterThan(Duration.ofSeconds(90));
    }

    @Test
    void aMalformedCommandLoses() {
        host.setBot(sample.bot(BotStyle.MEET));
        guest.setBot(match -> {
            if (match.isThinking()) {
                match.submit(ByteBuffer.allocate((int) match.tick()));
                match.endTurn();
            }
        });

        assertThat(winner()).isZero();
        assertThat(host.match().game().points).containsExactly(3, 0);
    }

    @Test
    void theGameIsDeterministic() {
        DeterminismCheck.of(Setup.of(sample.rules().withSeats(3), 1), Rps::new, sample.bot(BotStyle.MEET))
                .run();
    }

    private static TerminalPlayer typing(ByteArrayOutputStream terminal, String... lines) {
        return new TerminalPlayer(new ArrayDeque<>(List.of(lines)), new PrintStream(terminal, true, UTF_8));
    }

    private int winner() {
        assertThat(network.runToEnd(Duration.ofMinutes(5))).isTrue();
        Outcome outcome = host.match().outcome().orElseThrow();
        assertThat(outcome.isConfirmed()).as(outcome.message()).isTrue();
        return outcome.result().get();
    }
}
