package dev.lightcone.internal.setup;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.setup.ProfileDecoder;
import dev.lightcone.internal.codecs.setup.SetupDecoder;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetupVersionsTest {
    private static final Rules RULES = Rules.turnBased("g", ofSeconds(1)).withProtection(Protection.SEALED);

    /** Per message: the header, the block, and the variable-length fields. */
    private static final String VERSION_1 = """
            2f00 0100 1400 0100
            0700000000000000 0000000000000000 e8030000 b80b0000 e8030000 e8030000 e8030000 60ea0000 0a00 ffff 01 02 01
            0167 00000000
            0100 0200 1400 0100  03  0161 0000
            0100 0200 1400 0100  00  0162 0000
            """;

    @Test
    void theKnownBlockLengthsEndAtTheSchemas() {
        assertThat(SetupReader.SETUP_BLOCK.in(SetupDecoder.SCHEMA_VERSION)).isEqualTo(SetupDecoder.BLOCK_LENGTH);
        assertThat(SetupReader.PROFILE_BLOCK.in(SetupDecoder.SCHEMA_VERSION)).isEqualTo(ProfileDecoder.BLOCK_LENGTH);
    }

    @Test
    void versionOneKeepsItsRemovalLimit() {
        assertStored(VERSION_1, RULES.withRemovalLimit(10));
    }

    @Test
    void versionTwoMayHaveNoRemovalLimit() {
        assertStored(VERSION_1.replace("1400 0100", "1400 0200").replace("0a00 ffff", "0000 ffff"), RULES);
        assertThat(SetupCodec.decode(SetupCodec.encode(Setup.of(RULES, 1)))
                        .rules()
                        .removalLimit())
                .isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void aFilesBlocksAreAsLongAsItsHeadersSay() {
        String extended = VERSION_1
                .replace("2f00 0100", "3100 0100")
                .replace("ffff 01 02 01", "ffff 01 02 01 eeee")
                .replace("0100 0200 1400 0100  03", "0200 0200 1400 0100  03 ee");

        assertStored(extended, RULES.withRemovalLimit(10));
    }

    @Test
    void aPeerMayUseNeitherAnOlderVersionNorALongerBlock() {
        String newest = HexFormat.of().formatHex(SetupCodec.encodeProfile(Profile.named("")));
        byte[] longer = bytes(newest + "00");
        longer[0]++;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> SetupCodec.decode(bytes(VERSION_1)))
                .withMessageContaining("version 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SetupCodec.decodeProfile(longer))
                .withMessageContaining("a block of");
    }

    @Test
    void aNewerVersionIsToldFromDamage() {
        assertThatThrownBy(() -> SetupCodec.decodeStored(bytes(VERSION_1.replace("1400 0100", "1400 6300"))))
                .isInstanceOf(NewerSetupException.class)
                .hasMessageContainingAll("version 99", "newer build");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0162 0000 | 0162 0000 00 | more bytes follow
            0162 0000 | 0162 00      | cut short
            0161      | 01ff         | isn't UTF-8
            0161      | 02c1a1       | isn't UTF-8
            0167      | 011b         | control characters
            0a00 ffff | 0000 ffff    | removalLimit must be
            0a00 ffff | e903 ffff    | removalLimit must be
            ffff 01   | ffff 3c      | has a tick rate
            2f00 0100 | 2e00 0100    | a block of 46 bytes
            1400 0100 | 1400 0000    | version 0
            1400 0100 | 1500 0100    | aren't a setup
            """)
    void aMalformedFileIsRefused(String sound, String malformed, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SetupCodec.decodeStored(bytes(VERSION_1.replace(sound, malformed))))
                .withMessageContaining(reason);
    }

    private static void assertStored(String hex, Rules rules) {
        assertThat(SetupCodec.decodeStored(bytes(hex)))
                .usingRecursiveComparison()
                .isEqualTo(Setup.of(rules, 7)
                        .withProfiles(List.of(Profile.named("a").withTeam(3), Profile.named("b"))));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replaceAll("\\s", ""));
    }
}
