package dev.lightcone.internal.setup;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.Mutants;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

class SetupCodecTest {
    private static final Profile PROFILE =
            Profile.named("Zoë").withTeam(254).withData(ByteBuffer.wrap(new byte[] {1, 2}));
    private static final Setup SETUP = Setup.of(
                    Rules.turnBased("cards/3", Duration.ofDays(1))
                            .withProtection(Protection.OPEN)
                            .withInputDelay(0)
                            .withLength(1L << 40)
                            .withHorizon(ofMillis(1001))
                            .withRevealTimeout(ofMillis(102))
                            .withCheckpointInterval(ofMillis(3))
                            .withRewindLimit(ofMillis(4))
                            .withPauseLimit(ofMillis(5))
                            .withSpectators(10_000)
                            .withSpectatorDelay(Duration.ofMinutes(10))
                            .withRemovalLimit(1000),
                    -7)
            .withSettings(ByteBuffer.wrap(new byte[] {9}))
            .withProfiles(List.of(PROFILE, Profile.named("")));

    @Test
    void everyFieldComesBack() {
        assertThat(SetupCodec.decode(SetupCodec.encode(SETUP)))
                .usingRecursiveComparison()
                .isEqualTo(SETUP);
        assertThat(SetupCodec.decodeProfile(SetupCodec.encodeProfile(PROFILE))).isEqualTo(PROFILE);
    }

    @Test
    void theLargestSetupComesBack() {
        Profile profile = Profile.named("🎲".repeat(32)).withData(ByteBuffer.allocate(1024));
        Rules rules = Rules.realTime("€".repeat(64), 240).withSeats(64).withProtection(Protection.SIGNED);
        Setup setup = Setup.of(rules, 1)
                .withSettings(ByteBuffer.allocate(64 * 1024))
                .withProfiles(Collections.nCopies(64, profile));

        Setup decoded = SetupCodec.decode(SetupCodec.encode(setup));

        assertThat(decoded.rules()).usingRecursiveComparison().isEqualTo(rules);
        assertThat(decoded.settings()).isEqualTo(setup.settings());
        assertThat(decoded.profile(63)).isEqualTo(profile);
    }

    @Test
    void anyOtherLengthIsRefused() {
        byte[] bytes = SetupCodec.encode(SETUP);

        for (int length = 0; length < bytes.length + 3; length++) {
            byte[] wrong = Arrays.copyOf(bytes, length < bytes.length ? length : length + 1);
            assertThatIllegalArgumentException().isThrownBy(() -> SetupCodec.decode(wrong));
        }
    }

    @Test
    void aNewerVersionAndANameThatSteersATerminalAreRefused() {
        byte[] newer = SetupCodec.encode(SETUP);
        newer[6] = 99;
        byte[] steering = SetupCodec.encodeProfile(Profile.named("a"));
        steering[10] = 0x1B;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> SetupCodec.decode(newer))
                .withMessageContaining("version 99");
        assertThatIllegalArgumentException().isThrownBy(() -> SetupCodec.decodeProfile(steering));
    }

    static Stream<byte[]> encodings() {
        return Stream.of(SetupCodec.encode(SETUP), SetupCodec.encode(Setup.of(Rules.realTime("a", 60), 1)));
    }

    @Test
    void mutatedSetupsAreRefusedOrCanonical() {
        Mutants.of(encodings(), 2000).forEach(this::anyBytesAreRefusedOrAreTheOneEncodingOfASetup);
    }

    @MethodSource("encodings")
    @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
    @FuzzTest(maxDuration = "10m")
    void anyBytesAreRefusedOrAreTheOneEncodingOfASetup(byte[] bytes) {
        try {
            assertThat(SetupCodec.encode(SetupCodec.decode(bytes))).isEqualTo(bytes);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).message().isNotBlank();
        }
    }
}
