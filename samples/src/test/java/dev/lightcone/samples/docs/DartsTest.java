package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.replay.Replay;
import dev.lightcone.testing.DeterminismCheck;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/determinism.md and docs/replays.md. */
class DartsTest {
    private final List<String> frames = new ArrayList<>();

    @Test
    void dartsIsDeterministic() {
        Setup setup = Setup.of(Rules.realTime("darts/1", 60).withSeats(4), 42);
        Bot<Darts> bot = match -> match.input(ByteBuffer.allocate(2).putShort(0, (short) match.tick()));

        DeterminismCheck.of(setup, Darts::new, bot).withTicks(600).run();
    }

    @Test
    void aRecordingVerifiesAndPlaysFromAnyTick(@TempDir Path folder) {
        Path file = folder.resolve("darts.lcr");
        String recordedHash = record(file);

        String finalHash;
        try (Replay<Darts> replay = Replay.open(file, "darts/1", Darts::new)) {
            finalHash = replay.verify(progress -> {});
            replay.seek(replay.endTick() - 60);
            while (replay.step()) {
                draw(replay.game());
            }
        }

        assertThat(finalHash).isEqualTo(recordedHash);
        assertThat(frames).hasSize(60).doesNotHaveDuplicates();
    }

    private void draw(Darts game) {
        frames.add(game.dump());
    }

    private static String record(Path file) {
        Rules rules = Rules.realTime("darts/1", 60).withLength(200);
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            SimulatedPeer<Darts> host =
                    network.host(rules, Darts::new, Options.defaults().withRecording(file));
            network.join(host, rules, Darts::new);
            network.runToEnd(Duration.ofMinutes(1));
            return host.match().outcome().orElseThrow().finalHash();
        }
    }
}
