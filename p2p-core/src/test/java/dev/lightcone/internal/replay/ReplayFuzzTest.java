package dev.lightcone.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.MatchException;
import dev.lightcone.internal.Mutants;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.replay.JdkSigner;
import dev.lightcone.replay.Recording;
import dev.lightcone.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayFuzzTest {
    @TempDir
    static Path folder;

    static Stream<byte[]> files() throws IOException {
        JdkSigner signer = new JdkSigner(1);
        return Stream.of(
                new Recording()
                        .playTo(11, Recording.EVENTFUL)
                        .verdict(1, 3, false, "left")
                        .end(),
                new Recording()
                        .playTo(3)
                        .restore(2)
                        .playTo(4)
                        .restore(6)
                        .playTo(7)
                        .end(),
                new Recording().owner(1, 0, signer.key()).sign(signer).playTo(4).endAt(2, signer));
    }

    @Test
    void mutatedFilesAreRefusedOrPlay() throws IOException {
        for (byte[] bytes : Mutants.of(files(), 700)) {
            anyBytesAreRefusedOrPlayToTheirEnd(bytes);
        }
    }

    @MethodSource("files")
    @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
    @FuzzTest(maxDuration = "10m")
    void anyBytesAreRefusedOrPlayToTheirEnd(byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("fuzz.lcr"), Checksums.repaired(bytes.clone()));
        try (Replay<Swarm> replay = Replay.open(file, Recording.GAME_ID, setup -> new Swarm(Recording.SETUP))) {
            replay.verify(share -> assertThat(share).isBetween(0.0, 1.0));
            assertThat(replay.tick()).isEqualTo(replay.endTick());
            long middle = (replay.firstTick() + replay.endTick()) / 2;
            replay.seek(middle);
            assertThat(replay.tick()).isBetween(middle, replay.endTick());
        } catch (MatchException refusal) {
            assertThat(refusal).hasMessageStartingWith("can't play");
        }
    }
}
