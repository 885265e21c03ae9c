package dev.lightcone.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lightcone.MatchException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityTest {
    @TempDir
    Path folder;

    @Test
    void aCreatedFileIsPrivateAndGivesTheSameIdentityAgain() throws IOException {
        Path file = folder.resolve("new folder/me.key");

        Identity created = Identity.loadOrCreate(file);

        assertThat(Identity.loadOrCreate(file)).isEqualTo(created).isNotEqualTo(Identity.generate());
        assertThat(file.getParent().toFile().list()).containsExactly("me.key");
        assumeTrue(file.getFileSystem().supportedFileAttributeViews().contains("posix"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    /** The fixture holds the first test key of RFC 8032. */
    @Test
    void aFileOfVersionOneStillLoads() throws IOException {
        assertThat(Identity.loadOrCreate(Files.write(folder.resolve("me.key"), versionOne())))
                .hasToString("d75a9801");
    }

    @Test
    void racingCreatorsAllGetTheSameIdentity() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .mapToObj(i -> Identity.loadOrCreate(folder.resolve("me.key")))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aDamagedForeignOrNewerFileIsExplainedAndLeftAlone() throws IOException {
        byte[] flipped = versionOne();
        flipped[20] ^= 1;
        byte[] newer = versionOne();
        newer[14] = 99;

        assertRefused(flipped, "is damaged");
        assertRefused(Arrays.copyOf(versionOne(), 50), "is damaged");
        assertRefused(newer, "format version 99");
        assertRefused(new byte[0], "is empty");
        assertRefused("Dear diary, today I played.".getBytes(UTF_8), "is not a Lightcone identity file");
        assertThatThrownBy(() -> Identity.loadOrCreate(folder))
                .isInstanceOf(MatchException.class)
                .hasMessageContaining("is not a file");
    }

    private void assertRefused(byte[] content, String why) throws IOException {
        Path file = Files.write(folder.resolve("me.key"), content);

        assertThatThrownBy(() -> Identity.loadOrCreate(file))
                .isInstanceOf(MatchException.class)
                .hasMessageContainingAll("me.key", why);
        assertThat(file).hasBinaryContent(content);
    }

    private static byte[] versionOne() throws IOException {
        try (InputStream in = IdentityTest.class.getResourceAsStream("identity-v1.key")) {
            return in.readAllBytes();
        }
    }
}
