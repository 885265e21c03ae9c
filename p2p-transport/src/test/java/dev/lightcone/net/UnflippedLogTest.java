package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A buffer that comes where there is no listener is logged once per process, so the test needs one of its own. */
class UnflippedLogTest {
    @Test
    void theOneLineIsForTheGamesMistakeAndNotForTheLibrarysOwnBuffers(@TempDir Path folder) throws Exception {
        List<String> lines = new ChildJvm(List.of(), ChildJvm.CLASS_PATH, folder).run(Child.class);

        assertThat(lines).contains("FINISHED");
        assertThat(lines)
                .filteredOn(line -> line.contains("flip()"))
                .singleElement()
                .asString()
                .contains("the settings", "position, 4,");
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) throws InterruptedException {
            Rules rules = Rules.realTime("tally/1", 120).withLength(2);
            try (Match<Tally> match = Lightcone.local(rules, Tally::new, bot -> {})) {
                while (match.isOpen()) {
                    match.poll(MatchListener.NONE);
                    Thread.sleep(1);
                }
                System.out.println(match.outcome().orElseThrow().kind());
            }
            Options.defaults()
                    .withSettings(ByteBuffer.allocate(4).putInt(1))
                    .withProfile(
                            Profile.named("Ann").withData(ByteBuffer.allocate(8).putLong(1)));
        }
    }
}
