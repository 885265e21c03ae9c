package dev.lightcone.replay;

import static dev.lightcone.replay.Recording.GAME_ID;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchException;
import dev.lightcone.internal.world.Swarm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedReplayTest {
    private static final int TICKS = 9;

    @TempDir
    Path folder;

    /** The file's length once it holds so many ticks. */
    private final int[] lengths = new int[TICKS + 1];

    private byte[] whole;

    @BeforeEach
    void recordAMatch() throws IOException {
        Recording recording = new Recording();
        for (int tick = 0; tick <= TICKS; tick++) {
            lengths[tick] = recording.playTo(tick).length();
        }
        whole = recording.end();
    }

    @Test
    void aFileCutAtAnyBytePlaysToItsLastWholeTickAndSaysSo() throws IOException {
        for (int length = lengths[0], ticks = 0; length < whole.length; length++) {
            ticks += ticks < TICKS && length == lengths[ticks + 1] ? 1 : 0;
            assertCutAt(Arrays.copyOf(whole, length), ticks);
        }
    }

    @Test
    void zerosThatAPowerCutLeftAreACutToo() throws IOException {
        for (int kept : new int[] {0, 5, 13}) {
            assertCutAt(Arrays.copyOf(Arrays.copyOf(whole, lengths[4] + kept), 4096), 4);
        }
    }

    @Test
    void aFileCutBeforeTheMatchHasNothingToPlay() throws IOException {
        assertRefused(Arrays.copyOf(whole, lengths[0] - 1), "cut short before the match began");
    }

    @Test
    void anyChangedByteIsRefused() throws IOException {
        for (int offset = 0; offset < whole.length; offset++) {
            byte[] changed = whole.clone();
            changed[offset] ^= (byte) (1 << (offset % 8));
            assertRefused(changed, offset < 4 ? "isn't a Lightcone replay" : offset / 2 == 4 ? "" : "damaged");
        }
    }

    @Test
    void aLostRecordAndAnAppendedFileAreRefused() throws IOException {
        String text = new String(whole, ISO_8859_1);

        assertRefused((text.substring(0, lengths[1]) + text.substring(lengths[2])).getBytes(ISO_8859_1), "damaged");
        assertRefused((text + text).getBytes(ISO_8859_1), "more bytes follow the end");
    }

    @Test
    void aFileCopiedAsTextIsToldApart() throws IOException {
        String text = new String(whole, ISO_8859_1);

        assertRefused(text.replace("\r\n", "\n").getBytes(ISO_8859_1), "copied as text");
        assertRefused(text.replace("\n", "\r\n").getBytes(ISO_8859_1), "copied as text");
    }

    @Test
    void aNewerAnEmptyAndAForeignFileAreEachNamed() throws IOException {
        byte[] newer = whole.clone();
        newer[8]++;

        assertRefused(newer, "format version " + newer[8] + ", and this library reads up to version " + whole[8]);
        assertRefused(new byte[0], "only 0 bytes");
        assertRefused("{\"seat\": 0, \"ticks\": 600}".getBytes(ISO_8859_1), "isn't a Lightcone replay");
    }

    @Test
    void anotherGameAFolderAndAMissingFileAreEachNamed() throws IOException {
        Path file = write(whole);

        assertThatThrownBy(() -> Replay.open(file, "swarm/2", Swarm::new))
                .hasMessageContaining("recorded by swarm/1, and this is swarm/2");
        assertThatThrownBy(() -> Replay.readSetup(folder)).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> Replay.readSetup(folder.resolve("none")))
                .hasMessageContainingAll("none", "no such file");
    }

    private void assertCutAt(byte[] bytes, int ticks) throws IOException {
        try (Replay<Swarm> replay = Replay.open(write(bytes), GAME_ID, Swarm::new)) {
            assertThat(replay.isCutShort()).isTrue();
            assertThat(replay.verify(share -> {}))
                    .isEqualTo(HexFormat.of().formatHex(Recording.stateAt(ticks).hash()));
        }
    }

    private void assertRefused(byte[] bytes, String reason) throws IOException {
        Path file = write(bytes);
        assertThatThrownBy(() -> Replay.open(file, GAME_ID, Swarm::new))
                .isInstanceOf(MatchException.class)
                .hasMessageContaining(reason);
    }

    private Path write(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("match.lcr"), bytes);
    }
}
