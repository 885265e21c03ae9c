package dev.lightcone.net.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.MatchException;
import dev.lightcone.internal.PlainText;
import java.nio.file.Path;
import java.util.Arrays;

class InputFuzzTest {
    @FuzzTest(maxDuration = "10m")
    void anAddressOrIdentityFileIsEitherReadFaithfullyOrRefusedWithAReason(byte[] input) {
        try {
            HostAndPort address = HostAndPort.parse(new String(input, UTF_8));
            assertThat(HostAndPort.parse(address.toString())).isEqualTo(address);
        } catch (IllegalArgumentException e) {
            assertThat(e.getMessage()).contains("is not an address").isEqualTo(PlainText.of(e.getMessage()));
        }
        try {
            byte[] newest = IdentityFile.encode(IdentityFile.decode(input, Path.of("me.key")));
            assertThat(keysOf(newest)).isEqualTo(keysOf(input));
        } catch (MatchException e) {
            assertThat(e).hasMessageStartingWith("The identity file me.key");
        }
    }

    /** They lie at the same place in every version. */
    private static byte[] keysOf(byte[] identityFile) {
        return Arrays.copyOfRange(identityFile, 16, 80);
    }
}
