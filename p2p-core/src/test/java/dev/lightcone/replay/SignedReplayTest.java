package dev.lightcone.replay;

import static dev.lightcone.replay.Recording.ACTIONS;
import static dev.lightcone.replay.Recording.GAME_ID;
import static dev.lightcone.replay.Recording.SETUP;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchException;
import dev.lightcone.Setup;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.replay.Checksums;
import dev.lightcone.internal.replay.Recorder;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.internal.world.Worlds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignedReplayTest {
    private static final Signer REFEREE = new JdkSigner(1);
    private static final PeerKey ANN = new JdkSigner(2).key();
    private static final PeerKey BOB = new JdkSigner(3).key();
    private static final Setup SHORT = Swarm.setup(SETUP.rules().withLength(12), 7, 2, 300);

    @TempDir
    Path folder;

    @Test
    void aWholeFileSaysWhoSignedItAndWhoPlayed() throws IOException {
        Recording recording =
                new Recording().owner(0, 0, ANN).sign(REFEREE).playTo(20).owner(0, 22, BOB);

        try (Replay<Swarm> replay = open(recording.playTo(30).endAt(30, REFEREE))) {
            Replay.Signature signature = replay.signature().orElseThrow();

            assertThat(replay.verify(share -> {})).isEqualTo(hashAt(30));
            assertThat(replay.isCutShort()).isFalse();
            assertThat(signature.signer()).isEqualTo(REFEREE.key().fingerprint());
            assertThat(signature.endTick()).isEqualTo(30);
            assertThat(signature.isWhole()).isTrue();
            assertThat(signature.owners(0))
                    .containsExactly(entry(0L, ANN.fingerprint()), entry(22L, BOB.fingerprint()));
            assertThat(signature.owners(1)).isEmpty();
        }
    }

    @Test
    void aFileWithoutASignatureNamesNobody() throws IOException {
        try (Replay<Swarm> replay =
                open(new Recording().owner(0, 0, ANN).playTo(5).end())) {
            assertThat(replay.signature()).isEmpty();
        }
        assertThatIllegalStateException()
                .isThrownBy(() -> new Recorder(OutputStream.nullOutputStream(), SETUP).sign(REFEREE));
    }

    @Test
    void aKilledRefereesFilePlaysOnBeyondItsLastSignature() throws IOException {
        Recording recording = signedTo(20).owner(1, 0, BOB).playTo(27);

        try (Replay<Swarm> replay = open(recording.cut())) {
            assertThat(replay.verify(share -> {})).isEqualTo(hashAt(27));
            assertThat(replay.isCutShort()).isTrue();
            assertThat(replay.signature().orElseThrow().owners(1)).isEmpty();
        }
        assertSignedOnlyTo(20, recording.cut());
    }

    @Test
    void aFileThatIsCutInItsLastSignatureIsNotWhole() throws IOException {
        Recording recording = signedTo(20).playTo(25);
        int length = recording.length();
        byte[] whole = recording.endAt(25, REFEREE);

        for (; length < whole.length; length += 9) {
            assertSignedOnlyTo(20, Arrays.copyOf(whole, length));
        }
    }

    @Test
    void whatIsAppendedAfterTheLastSignatureCannotPassForSigned() throws IOException {
        assertSignedOnlyTo(20, signedTo(20).playTo(25).end());
        assertSignedOnlyTo(12, signedTo(20).endAt(12));
        assertSignedOnlyTo(9, signedTo(20).restore(10).playTo(30).cut());
        assertSignedOnlyTo(4, signedTo(20).verdict(1, 4, false, "cheated").cut());
        assertSignedOnlyTo(9, signedTo(20).hash(10, new byte[32]).cut());
    }

    @Test
    void noByteCanBeChangedEvenWithRightChecksums() throws IOException {
        byte[] whole = new Recording().owner(0, 0, ANN).playTo(2).endAt(2, REFEREE);
        int falseSignatures = 0;

        for (int offset = 0; offset < whole.length; offset += 3) {
            byte[] changed = whole.clone();
            changed[offset] ^= (byte) (1 << (offset % 8));
            if (!Arrays.equals(Checksums.repaired(changed), whole)) {
                try (Replay<Swarm> replay = open(changed)) {
                    assertThat(replay.signature().filter(Replay.Signature::isWhole))
                            .as("a change at byte %d", offset)
                            .isEmpty();
                } catch (MatchException refusal) {
                    falseSignatures += String.valueOf(refusal.getMessage()).contains("is false") ? 1 : 0;
                }
            }
        }

        assertThat(falseSignatures).isGreaterThan(whole.length / 3 / 4);
    }

    @Test
    void aSecondKeyAndBytesAfterTheLastSignatureAreRefused() throws IOException {
        Signer other = new JdkSigner(4);
        byte[] twoKeys = signedTo(20).playTo(25).endAt(25, other);
        byte[] whole = signedTo(20).endAt(20, REFEREE);

        assertThatThrownBy(() -> open(twoKeys))
                .hasMessageContainingAll(
                        REFEREE.key().fingerprint(), other.key().fingerprint());
        assertThatThrownBy(() -> open(Arrays.copyOf(whole, whole.length + 1)))
                .hasMessageContaining("more bytes follow the end");
    }

    @Test
    void anEndVoidsWhatTheRefereeRecordedBeyondIt() throws IOException {
        Recording recording = new Recording()
                .restore(5)
                .playTo(40)
                .verdict(0, 8, false, "late")
                .verdict(1, 30, false, "left")
                .sign(REFEREE);

        try (Replay<Swarm> replay = open(recording.endAt(23, REFEREE))) {
            assertThat(replay.endTick()).isEqualTo(23);
            assertThat(replay.verify(share -> {})).isEqualTo(hashAt(23));
            assertThat(replay.step()).isFalse();
            assertThat(replay.verdicts()).extracting(Replay.Verdict::reason).containsExactly("late");
            assertThat(replay.signature().orElseThrow().endTick()).isEqualTo(23);
        }
    }

    @Test
    void theFileOfARefereeThatNeverHeardOfTheEndEndsWithTheGame() throws IOException {
        String lastHash = HexFormat.of()
                .formatHex(Worlds.checkpoint(Worlds.played(SHORT, Swarm::new, ACTIONS, 12))
                        .hash());

        try (Replay<Swarm> replay = open(overrun(new byte[0]))) {
            replay.seek(replay.endTick());

            assertThat(replay.tick()).isEqualTo(replay.endTick()).isEqualTo(12);
            assertThat(replay.verify(share -> {})).isEqualTo(lastHash);
        }
    }

    @Test
    void aGameThatEndsBeforeASignedHashIsStillRefused() throws IOException {
        try (Replay<Swarm> replay = open(overrun(new byte[32]))) {
            assertThatThrownBy(() -> replay.verify(share -> {})).hasMessageContaining("but the recording goes on");
        }
    }

    /** The file is never to be written again. */
    @Test
    void aFileOfVersion5StillPlays() throws Exception {
        Path file = Path.of(getClass().getResource("version-5.lcr").toURI());

        try (Replay<Swarm> replay = Replay.open(file, GAME_ID, Swarm::new)) {
            Replay.Signature signature = replay.signature().orElseThrow();

            assertThat(replay.verify(share -> {}))
                    .isEqualTo("3d63dd9bbe6931a994426bec8a970f6bf32db86d9d4a0260da36b7708d7abcc0");
            assertThat(replay.setup().rules().spectators()).isEqualTo(100);
            assertThat(replay.setup().rules().spectatorDelay()).isEqualTo(Duration.ofSeconds(30));
            assertThat(signature.signer()).isEqualTo("7ac2526a378247d9ee691fbb225ae76e");
            assertThat(signature.isWhole()).isTrue();
            assertThat(signature.owners(1)).containsExactly(entry(0L, "9ee72330dc0b1a01c039ee860c2fb05d"));
        }
    }

    private static Recording signedTo(long tick) throws IOException {
        return new Recording().playTo(tick).sign(REFEREE);
    }

    /** Returns a file with 15 ticks of a match that lasts 12. */
    private static byte[] overrun(byte[] lastHash) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Recorder recorder = Recorder.forSigning(bytes, SHORT);
        for (int tick = 0; tick < 15; tick++) {
            recorder.tick(tick, ACTIONS);
        }
        recorder.end(15, lastHash, REFEREE);
        return bytes.toByteArray();
    }

    private void assertSignedOnlyTo(long tick, byte[] bytes) throws IOException {
        try (Replay<Swarm> replay = open(bytes)) {
            assertThat(replay.signature().orElseThrow().endTick()).isEqualTo(tick);
            assertThat(replay.signature().orElseThrow().isWhole()).isFalse();
            assertThat(replay.isCutShort()).isTrue();
        }
    }

    private Replay<Swarm> open(byte[] bytes) throws IOException {
        return Replay.open(Files.write(folder.resolve("match.lcr"), bytes), GAME_ID, Swarm::new);
    }

    private static String hashAt(long tick) {
        return HexFormat.of().formatHex(Recording.stateAt(tick).hash());
    }
}
