package dev.lightcone.net.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchException;
import dev.lightcone.internal.codecs.identity.IdentityFileDecoder;
import dev.lightcone.net.Identity;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityFileTest {
    private static final int BLOCK_LENGTH_OFFSET = 8;

    @Test
    void theKnownBlockLengthsEndAtTheSchemas() {
        assertThat(IdentityFile.BLOCK.in(IdentityFileDecoder.SCHEMA_VERSION))
                .isEqualTo(IdentityFileDecoder.BLOCK_LENGTH);
    }

    @Test
    void theBlockIsAsLongAsTheHeaderSays(@TempDir Path folder) throws IOException {
        byte[] extended = resized(1);
        extended[BLOCK_LENGTH_OFFSET]++;

        assertThat(Identity.loadOrCreate(Files.write(folder.resolve("me.key"), extended)))
                .hasToString("d75a9801");
    }

    @Test
    void aBlockTooShortForTheKeysAndTrailingBytesAreRefused() throws IOException {
        byte[] shortened = resized(-1);
        shortened[BLOCK_LENGTH_OFFSET]--;

        assertRefused(shortened);
        assertRefused(resized(1));
    }

    @Test
    void anyChangedByteIsRefused() throws IOException {
        for (int offset = 0; offset < resized(0).length; offset++) {
            byte[] changed = resized(0);
            changed[offset] ^= 1;
            assertRefused(changed);
        }
    }

    private static void assertRefused(byte[] bytes) {
        assertThatThrownBy(() -> IdentityFile.decode(bytes, Path.of("me.key"))).isInstanceOf(MatchException.class);
    }

    /** Returns the file of version 1, with so many bytes more. */
    private static byte[] resized(int extraBytes) throws IOException {
        try (InputStream in = Identity.class.getResourceAsStream("identity-v1.key")) {
            byte[] bytes = in.readAllBytes();
            return Arrays.copyOf(bytes, bytes.length + extraBytes);
        }
    }
}
