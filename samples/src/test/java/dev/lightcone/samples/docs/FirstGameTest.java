package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.io.IOException;
import java.net.DatagramSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstGameTest {
    private final List<Process> peers = new ArrayList<>();

    @AfterEach
    void stopPeers() {
        peers.forEach(Process::destroyForcibly);
    }

    @Test
    void twoProcessesPlayItAndPrintTheSameHash(@TempDir Path logs) throws Exception {
        int port;
        try (DatagramSocket free = new DatagramSocket(0)) {
            port = free.getLocalPort();
        }
        start(logs.resolve("host"), "-Dport=" + port, FirstGame.class.getName());
        start(logs.resolve("guest"), FirstGame.class.getName(), "127.0.0.1:" + port);
        for (Process peer : peers) {
            assertThat(peer.waitFor(60, TimeUnit.SECONDS)).isTrue();
        }

        List<String> host = Files.readAllLines(logs.resolve("host"));
        List<String> guest = Files.readAllLines(logs.resolve("guest"));
        String hash = host.get(host.size() - 1);
        assertThat(hash).as("%s", host).matches("[0-9a-f]{64}");
        assertThat(guest).endsWith(hash).anyMatch(line -> line.matches("rope at -?[1-9].*"));
    }

    @Test
    void whoeverPullsAloneWinsOnABadLink() {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            LinkConditions far = LinkConditions.roundTrip(Duration.ofMillis(150));
            network.setConditions(far.withLoss(0.05));
            Rules rules = Rules.realTime("tug/1", 60).withLength(120);
            SimulatedPeer<FirstGame> host = network.host(rules, setup -> new FirstGame());
            SimulatedPeer<FirstGame> guest = network.join(host, rules, setup -> new FirstGame());
            guest.setBot(match -> match.input(ByteBuffer.wrap(new byte[] {1})));

            assertThat(network.runToEnd(Duration.ofMinutes(1))).isTrue();
            assertThat(host.match().outcome().orElseThrow().isConfirmed()).isTrue();
            assertThat(host.match().game().rope).isGreaterThan(90);
        }
    }

    private void start(Path log, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        peers.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
    }
}
