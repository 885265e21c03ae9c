package dev.lightcone.internal.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.KickPolicy;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.SavedMatch;
import dev.lightcone.internal.codecs.save.MessageHeaderDecoder;
import dev.lightcone.internal.codecs.save.SavedMatchDecoder;
import dev.lightcone.internal.local.LocalMatch;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.replay.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveFileTest {
    private static final int VERSION_OFFSET = 8 + MessageHeaderDecoder.versionEncodingOffset();

    @TempDir
    Path folder;

    /** The files are never to be written again. Their match, played on without a break, ended with this hash. */
    @ParameterizedTest
    @ValueSource(strings = {"version-1.lcs", "version-1-setup-5.lcs"})
    void aFileOfVersion1StillResumesWithAllThatWasPending(String name) throws IOException {
        Saved saved = (Saved) SavedMatch.read(write(kept(name)));
        assertThat(saved.setup().rules().kicks()).isEqualTo(KickPolicy.HOST);
        assertThat(saved.owners()).extracting(it -> it.profile().name()).containsExactly("Ada", "Bo", "Zoë");
        assertThat(saved.owners()).allMatch(it -> it.receipt() != 0);
        assertThat(saved.bans().keys()).hasSize(1);

        AtomicLong nowNs = new AtomicLong();
        try (Match<Swarm> match = LocalMatch.create(
                saved.setup().rules(),
                Swarm::new,
                bot -> {},
                Options.defaults().withResume(saved),
                nowNs::get,
                new SplittableRandom(1),
                file -> OutputStream.nullOutputStream())) {
            while (match.isOpen() && nowNs.addAndGet(10 * Time.MS) < 60 * Time.SECOND) {
                match.poll(MatchListener.NONE);
            }

            assertThat(match.seat()).isOne();
            assertThat(match.outcome().orElseThrow().finalHash())
                    .isEqualTo("0f80097f884b06ee94dbad35a2e98db63c5226572b6a957c619a4a45740a3855");
        }
    }

    @Test
    void theKnownBlockLengthsEndAtTheSchemas() {
        int newest = SavedMatchDecoder.SCHEMA_VERSION;
        assertThat(SaveFile.BLOCK.in(newest)).isEqualTo(SavedMatchDecoder.BLOCK_LENGTH);
        assertThat(SaveFile.OWNER_BLOCK.in(newest)).isEqualTo(SavedMatchDecoder.OwnersDecoder.sbeBlockLength());
        assertThat(SaveFile.BAN_BLOCK.in(newest)).isEqualTo(SavedMatchDecoder.BannedDecoder.sbeBlockLength());
    }

    @Test
    void aChangedByteOrACutIsRefusedWithTheFilesName() throws IOException {
        byte[] whole = versionOne();
        for (int at = 0; at < whole.length; at += at < 400 ? 1 : 37) {
            byte[] changed = whole.clone();
            changed[at] ^= 0x10;
            for (byte[] bytes : List.of(changed, Arrays.copyOf(whole, at))) {
                Path file = write(bytes);
                assertThatThrownBy(() -> SavedMatch.read(file))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining(file.toString());
            }
        }
    }

    @Test
    void nonsenseUnderARightChecksumThrowsNothingElse() throws IOException, GeneralSecurityException {
        int refusals = 0;
        for (int at = 8; at < 500; at++) {
            byte[] bytes = versionOne();
            bytes[at] ^= (byte) 0xff;
            MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
            sha256.update(bytes, 0, bytes.length - 32);
            sha256.digest(bytes, bytes.length - 32, 32);
            Path file = write(bytes);
            try {
                SavedMatch.read(file);
            } catch (IOException e) {
                refusals++;
            }
        }
        assertThat(refusals).isGreaterThan(50);
    }

    @Test
    void aNewerFileAnotherKindAndNoFileAreNotCalledDamaged() throws IOException {
        byte[] newer = versionOne();
        newer[VERSION_OFFSET] = 99;

        assertThatThrownBy(() -> SavedMatch.read(write(newer))).hasMessageContainingAll("version 99", "newer build");
        assertThatThrownBy(() -> SavedMatch.read(write(new Recording().playTo(5).end())))
                .hasMessageEndingWith("isn't a saved match");
        assertThatThrownBy(() -> SavedMatch.read(folder)).hasMessageStartingWith("there is no saved match");
    }

    @Test
    void aFileIsReplacedWholeOrNotAtAll() throws IOException {
        Path file = write(versionOne());
        SavedMatch saved = SavedMatch.read(file);
        Path link = Files.createSymbolicLink(folder.resolve("latest"), file);

        Thread.currentThread().interrupt(); // Which fails the channel's first write.
        assertThatThrownBy(() -> saved.write(link)).isInstanceOf(IOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(file).hasBinaryContent(versionOne());
        assertThatThrownBy(() -> saved.write(folder)).hasMessageContaining("isn't a plain file");

        Files.writeString(file, "older");
        saved.write(link);
        assertThat(SavedMatch.read(file)).usingRecursiveComparison().isEqualTo(saved);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("latest", "match.lcs");
    }

    private Path write(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("match.lcs"), bytes);
    }

    private static byte[] versionOne() throws IOException {
        return kept("version-1.lcs");
    }

    private static byte[] kept(String name) throws IOException {
        try (InputStream in = SaveFileTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }
}
