package dev.lightcone.samples.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.net.Lightcone;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Holds each published module to its {@code released-api.txt}. With {@code -Dapi.record} it then rewrites that list,
 * so recording can't hide a break. It lives here because this module sees all the others.
 */
class ReleasedApiTest {
    /** An interface belongs here only if its Javadoc has said so since its first release. */
    private static final Set<String> IMPLEMENTED_ONLY_BY_THE_LIBRARY = Set.of(
            "dev.lightcone.Listing",
            "dev.lightcone.Lobby",
            "dev.lightcone.Match",
            "dev.lightcone.MatchEvent",
            "dev.lightcone.MatchStats",
            "dev.lightcone.Outcome",
            "dev.lightcone.Rewind",
            "dev.lightcone.SavedMatch",
            "dev.lightcone.SeatStatus",
            "dev.lightcone.Turn",
            "dev.lightcone.WorldTurn",
            "dev.lightcone.replay.Replay.Signature",
            "dev.lightcone.replay.Replay.Verdict",
            "dev.lightcone.testing.SimulatedPeer",
            "dev.lightcone.testing.SimulatedReferee");

    @Test
    void theCoreKeepsItsReleasedApi() throws Exception {
        assertKept("p2p-core", Game.class);
    }

    @Test
    void theTransportKeepsItsReleasedApi() throws Exception {
        assertKept("p2p-transport", Lightcone.class);
    }

    private static void assertKept(String module, Class<?> member) throws Exception {
        Path list = Path.of("..", module, "released-api.txt");
        Api released = new Api(Files.readAllLines(list));
        Api built = ApiReader.read(classesOf(member), List.of(classesOf(Game.class)));

        assertThat(released.breaksIn(built, IMPLEMENTED_ONLY_BY_THE_LIBRARY))
                .as("breaks of %s; see Promises in docs/architecture.md", list)
                .isEmpty();
        if (Boolean.getBoolean("api.record")) {
            Files.writeString(list, String.join("\n", built.lines()) + "\n");
        } else {
            assertThat(released.lines()).as("%s", list).anyMatch(line -> line.startsWith(member.getName() + ":"));
        }
    }

    private static Path classesOf(Class<?> member) throws URISyntaxException {
        return Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
