package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whole matches through the public entry points, over a game's own network. */
@Timeout(120)
class OwnNetworkTest {
    private static final String HOST = "76561197960287930";

    private final Rules rules = Rules.realTime("tally/1", 120).withLength(60).withRevealTimeout(Duration.ofSeconds(20));
    private final Map<String, MemoryNetwork> ends = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    @Test
    void aMatchWithAPasswordIsEncryptedAndAWrongPasswordIsRefused() {
        StringBuilder overheard = new StringBuilder();
        MemoryNetwork tapped = new MemoryNetwork(ends, HOST) {
            @Override
            public void send(String to, ByteBuffer datagram) {
                overheard.append(StandardCharsets.ISO_8859_1.decode(datagram.duplicate()));
                super.send(to, datagram);
            }
        };
        try (Match<Tally> host = host(over(tapped).withPassword("sesame"));
                Match<Tally> wrong = join(HOST, over("wrong").withPassword("barley"))) {
            play(List.of(host, wrong), () -> !wrong.isOpen());
            assertThat(wrong.outcome().orElseThrow().message()).contains("Wrong password for the match at " + HOST);

            try (Match<Tally> guest = join(" " + HOST + "\n", over("guest").withPassword("sesame"))) {
                assertFinishAlike(host, guest);
            }
        }
        assertThat(overheard).hasSizeGreaterThan(1000).doesNotContain(rules.gameId());
        assertThat(warnings).isEmpty();
    }

    @Test
    void aNetworkThatThrowsNowAndThenCostsOneWarningAndTheMatchFinishes() {
        MemoryNetwork flaky = new MemoryNetwork(ends, HOST) {
            private int calls;

            @Override
            public void send(String to, ByteBuffer datagram) {
                failSometimes();
                super.send(to, datagram);
            }

            @Override
            public @Nullable String receive(ByteBuffer into) {
                failSometimes();
                return super.receive(into);
            }

            @Override
            public void flush() {
                failSometimes();
            }

            private void failSometimes() {
                if (calls++ % 7 == 0) {
                    throw new IllegalStateException("not logged on");
                }
            }
        };
        try (Match<Tally> host = host(over(flaky));
                Match<Tally> guest = join(HOST, over("guest"))) {
            assertFinishAlike(host, guest);
        }

        assertThat(warnings).singleElement().asString().contains("not logged on", "in receive");
    }

    @Test
    void anIdThatNobodyHasIsNamedAndNeverLookedUp() {
        Options hasty = Options.defaults().withPatience(Duration.ofMillis(200));
        try (Match<Tally> guest =
                Lightcone.join("steam:[nobody]:1", over("guest"), List.of("tally/1"), Tally::new, hasty)) {
            play(List.of(guest), () -> !guest.isOpen());

            assertThat(guest.outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.UNREACHABLE);
            assertThat(guest.outcome().orElseThrow().message()).contains("steam:[nobody]:1");
        }
    }

    @Test
    void aNetworkThatIsTooSmallIsRefusedWhereItIsSet() {
        MemoryNetwork small = new MemoryNetwork(ends, HOST) {
            @Override
            public int maxDatagramBytes() {
                return 1151;
            }
        };

        assertThatIllegalArgumentException().isThrownBy(() -> over(small)).withMessageContainingAll("1152", "1151");
    }

    @Test
    void whatIsNoIdIsRefusedWithTheRule() {
        for (String id : List.of("", "two words", "caf\u00e9", "x".repeat(129))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> join(id, over("guest")))
                    .withMessageContaining("1 to 128 visible ASCII characters");
        }
    }

    @Test
    void theSettingsOfUdpAreRefused() {
        Network own = over(HOST);
        for (Network mixed : List.of(
                own.withPort(0), own.withBindAddress("127.0.0.1"), own.withRelay("127.0.0.1"), own.withRoom("r"))) {
            assertThatIllegalArgumentException().isThrownBy(() -> host(mixed)).withMessageContaining("own network");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> join(HOST, mixed))
                    .withMessageContaining("own network");
        }
    }

    @Test
    void aMatchLoadsNoClassOfAeronOrOfASocket() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-verbose:class",
                        "-cp",
                        ChildJvm.CLASS_PATH,
                        OneMatch.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(process.waitFor()).isZero();
        assertThat(output.lines())
                .anyMatch(line -> line.contains(" dev.lightcone.net.internal.port.OwnPort "))
                .noneMatch(Pattern.compile(" (io\\.aeron\\.|sun\\.nio\\.ch\\.(Net |\\w*(Socket|Datagram)))")
                        .asPredicate());
    }

    static final class OneMatch {
        private OneMatch() {}

        public static void main(String[] args) {
            OwnNetworkTest test = new OwnNetworkTest();
            try (Match<Tally> host = test.host(test.over(HOST));
                    Match<Tally> guest = join(HOST, test.over("guest"))) {
                Thread main = Thread.currentThread();
                CompletableFuture.delayedExecutor(100, TimeUnit.SECONDS).execute(main::interrupt);
                test.assertFinishAlike(host, guest);
            }
        }
    }

    private Network over(String id) {
        return over(new MemoryNetwork(ends, id));
    }

    private static Network over(DatagramNetwork network) {
        return Network.defaults().withOwnNetwork(network);
    }

    private Match<Tally> host(Network network) {
        return Lightcone.host(network, rules, Tally::new, Options.defaults());
    }

    private static Match<Tally> join(String id, Network network) {
        return Lightcone.join(id, network, List.of("tally/1"), Tally::new, Options.defaults());
    }

    private void play(List<Match<Tally>> matches, BooleanSupplier isOver) {
        while (!isOver.getAsBoolean()) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            for (Match<Tally> match : matches) {
                assertThat(match.invitation()).isEmpty();
                match.input(ByteBuffer.wrap(new byte[] {1}));
                match.poll(event -> {
                    if (event.type() == MatchEvent.Type.WARNING && event.text().contains("own network")) {
                        warnings.add(event.text());
                    }
                });
            }
            LockSupport.parkNanos(500_000);
        }
    }

    private void assertFinishAlike(Match<Tally> host, Match<Tally> guest) {
        play(List.of(host, guest), () -> !host.isOpen() && !guest.isOpen());
        Outcome outcome = host.outcome().orElseThrow();
        assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
        assertThat(guest.outcome().orElseThrow().finalHash()).isEqualTo(outcome.finalHash());
        assertThat(guest.game().sum).as("more than one seat's input").isGreaterThan(60);
    }
}
