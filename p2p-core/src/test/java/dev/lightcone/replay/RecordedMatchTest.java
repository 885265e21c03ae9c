package dev.lightcone.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordedMatchTest {
    private static final Rules RULES =
            Rules.realTime("swarm/1", 30).withSeats(3).withLength(900);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"restart", "freeze", "partition"})
    void everyPeersReplayOfAMatchWithADropAndAReturnReachesTheFinalHash(String drop) {
        List<SimulatedPeer<Swarm>> peers = new ArrayList<>();
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(
                    LinkConditions.roundTrip(Duration.ofMillis(60)).withLoss(0.02));
            peers.add(network.host(RULES, Swarm::new, recording(0).withSettings(Recording.SETUP.settings())));
            peers.add(network.join(peers.get(0), RULES, Swarm::new, recording(1)));
            peers.add(network.join(peers.get(0), RULES, Swarm::new, recording(2)));
            peers.forEach(peer ->
                    peer.setBot(match -> match.input(ByteBuffer.allocate(8).putLong(0, match.tick() / 5))));
            network.run(Duration.ofSeconds(5));
            switch (drop) {
                case "restart" -> peers.get(2).crash();
                case "freeze" -> peers.get(2).freeze(Duration.ofSeconds(6));
                default -> network.partition(List.of(peers.get(2)));
            }
            network.run(Duration.ofSeconds(6));
            network.heal();
            if (drop.equals("restart")) {
                peers.get(2).restart(peers.get(1));
            }
            assertThat(network.runToEnd(Duration.ofMinutes(2))).isTrue();
        }

        Outcome outcome = peers.get(0).match().outcome().orElseThrow();
        for (int peer = 0; peer < peers.size(); peer++) {
            try (Replay<Swarm> replay = Replay.open(file(peer), RULES.gameId(), Swarm::new)) {
                assertThat(replay.verify(share -> {})).isEqualTo(outcome.finalHash());
                assertThat(replay.isCutShort()).isFalse();
                if (peer < 2) {
                    assertThat(replay.verdicts())
                            .filteredOn(verdict -> verdict.tick() > 0)
                            .extracting(Replay.Verdict::isPresent)
                            .containsExactly(false, true);
                }
            }
        }
    }

    private Options recording(int peer) {
        return Options.defaults().withRecording(file(peer));
    }

    private Path file(int peer) {
        return folder.resolve(peer + ".lcr");
    }
}
