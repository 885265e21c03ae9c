package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Matches of a game that has its own Aeron ahead of ours on the class path. The build copies the jars. */
@EnabledIfSystemProperty(named = "other.aeron", matches = ".+", disabledReason = "a quick build copies no jars")
class OtherAeronTest {
    @TempDir
    Path folder;

    @Test
    void anOlderKnownReleaseWorksWithoutAWord() throws Exception {
        assertThat(playWith("known")).isEmpty();
    }

    @Test
    void withAnUnknownReleaseEachPeerNamesTheVersionsThatWorkAndPlaysOn() throws Exception {
        assertThat(playWith("unknown"))
                .hasSize(2)
                .allSatisfy(warning -> assertThat(warning).contains("aeron-driver 1.48.5", "from 1.49 to 1.51"));
    }

    private List<String> playWith(String jars) throws Exception {
        String classPath = Path.of(System.getProperty("other.aeron"), jars) + File.separator + "*" + File.pathSeparator
                + ChildJvm.CLASS_PATH;
        return ChildMatch.play(new ChildJvm(List.of(), classPath, folder), ChildMatch.Full.NEVER);
    }
}
