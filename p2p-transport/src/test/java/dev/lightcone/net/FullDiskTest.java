package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.net.ChildMatch.Full;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Matches on a real disk of 32 MB, mounted where only their own process sees it. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
    private static final String MOUNT =
            "mount -t tmpfs -o size=32m none \"$0\" && mount -t tmpfs -o size=1m none /dev/shm";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"BEFORE_THE_START", "NEARLY_BEFORE_THE_START", "IN_THE_LOBBY"})
    void peersThatCannotHaveTheirSpaceWarnOnceAndPlayOn(Full full) throws Exception {
        assertThat(play(full))
                .hasSize(2)
                .allSatisfy(warning -> assertThat(warning).contains("plain datagrams", "Make room there"));
    }

    @Test
    void streamsThatAreOpenHaveAllTheSpaceThatTheyNeed() throws Exception {
        assertThat(play(Full.IN_MID_MATCH)).isEmpty();
    }

    private List<String> play(Full full) throws IOException, InterruptedException {
        return ChildMatch.play(ChildJvm.inNamespace("mount", MOUNT, folder), full);
    }
}
