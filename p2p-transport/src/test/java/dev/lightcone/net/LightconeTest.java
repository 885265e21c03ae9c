package dev.lightcone.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import java.io.IOException;
import java.net.DatagramSocket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole matches through the public entry points, on loopback. */
@Timeout(120)
class LightconeTest {
    private final Rules rules = Rules.realTime("tally/1", 120).withLength(60).withRevealTimeout(Duration.ofSeconds(20));
    private final int port = FreePort.find();

    @Test
    void aHostAndAGuestEndWithTheSameState() {
        try (Match<Tally> host = Lightcone.host(port, rules, Tally::new);
                Match<Tally> guest = Lightcone.join("localhost:" + port, rules, Tally::new)) {
            play(() -> {}, List.of(host, guest));

            assertFinishedAlike(host, guest);
        }
    }

    @Test
    void aMatchWithAPasswordRunsThroughARelay(@TempDir Path folder) {
        Path identityFile = folder.resolve("me.key");
        String relayAddress = "127.0.0.1:" + port;
        Network network = Network.defaults()
                .withIdentity(Identity.loadOrCreate(identityFile))
                .withPassword("plum-gravel-orbit-lantern")
                .withRoom("friday-x7k2");
        Match<Tally> host = Lightcone.host(network.withRelay(relayAddress), rules, Tally::new, Options.defaults());
        try (host;
                Relay relay = Relay.open(port);
                Match<Tally> guest = join(network.withIdentity(Identity.generate()))) {
            play(relay::poll, List.of(host, guest));

            assertFinishedAlike(host, guest);
        }
    }

    @Test
    void aWrongPasswordIsRefusedAndTheHostCarriesOn() {
        Network network = Network.defaults().withPassword("sesame");
        try (Match<Tally> host = Lightcone.host(network.withPort(port), rules, Tally::new, Options.defaults());
                Match<Tally> wrong = join(network.withPassword("barley"))) {
            play(() -> host.poll(MatchListener.NONE), List.of(wrong));
            assertThat(wrong.outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.REFUSED);
            assertThat(wrong.outcome().orElseThrow().message()).contains("Wrong password");

            try (Match<Tally> guest = join(network)) {
                play(() -> {}, List.of(host, guest));
                assertFinishedAlike(host, guest);
            }
        }
    }

    @Test
    void aHostThatNeverAnswersIsNamed() throws IOException {
        Options hasty = Options.defaults().withPatience(Duration.ofMillis(200));
        try (DatagramSocket mute = new DatagramSocket();
                Match<Tally> guest = Lightcone.join(
                        "127.0.0.1:" + mute.getLocalPort(),
                        Network.defaults(),
                        List.of("tally/1"),
                        Tally::new,
                        hasty)) {
            play(() -> {}, List.of(guest));

            assertThat(guest.outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.UNREACHABLE);
            assertThat(guest.outcome().orElseThrow().message()).contains("127.0.0.1:" + mute.getLocalPort());
        }
    }

    @Test
    void aLocalMatchNeedsNoNetwork() {
        try (Match<Tally> match =
                Lightcone.local(rules, Tally::new, bot -> bot.input(ByteBuffer.wrap(new byte[] {1})))) {
            play(() -> {}, List.of(match));

            assertThat(match.outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.FINISHED);
        }
    }

    @Test
    void withoutTheJvmFlagEveryEntryPointSaysWhatToPaste(@TempDir Path folder) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), WithoutFlag.class.getName(), folder.toString());
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output.lines())
                .filteredOn(line -> line.endsWith("--add-opens java.base/jdk.internal.misc=ALL-UNNAMED"))
                .hasSize(5);
        assertThat(output).contains("Maven", "Gradle");
    }

    static final class WithoutFlag {
        private WithoutFlag() {}

        public static void main(String[] args) {
            Rules rules = Rules.realTime("tally/1", 60);
            List<Runnable> entryPoints = List.of(
                    () -> Lightcone.host(0, rules, Tally::new),
                    () -> Lightcone.join("localhost:" + FreePort.find(), rules, Tally::new),
                    () -> Lightcone.local(rules, Tally::new, bot -> {}),
                    () -> Identity.loadOrCreate(Path.of(args[0], "me.key")),
                    () -> Relay.open(0));
            for (Runnable entryPoint : entryPoints) {
                try {
                    entryPoint.run();
                } catch (MatchException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    private Match<Tally> join(Network network) {
        return Lightcone.join("127.0.0.1:" + port, network, List.of("tally/1"), Tally::new, Options.defaults());
    }

    private static void play(Runnable others, List<Match<Tally>> matches) {
        while (matches.stream().anyMatch(Match::isOpen)) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            others.run();
            for (Match<Tally> match : matches) {
                match.input(ByteBuffer.wrap(new byte[] {1}));
                match.poll(MatchListener.NONE);
            }
            LockSupport.parkNanos(500_000);
        }
    }

    private static void assertFinishedAlike(Match<Tally> host, Match<Tally> guest) {
        Outcome outcome = host.outcome().orElseThrow();
        assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
        assertThat(guest.outcome().orElseThrow().finalHash())
                .isEqualTo(outcome.finalHash())
                .isNotEmpty();
        assertThat(guest.game().sum).as("more than one seat's input").isGreaterThan(60);
    }
}
