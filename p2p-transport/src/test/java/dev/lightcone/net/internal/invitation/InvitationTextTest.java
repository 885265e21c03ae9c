package dev.lightcone.net.internal.invitation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lightcone.net.internal.HostAndPort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InvitationTextTest {
    private static final String DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

    private final SplittableRandom random = new SplittableRandom(1);
    private final Invitation invitation = invitation(bytes(16), null, "203.0.113.7");
    private final String word = InvitationText.write(invitation);

    @Test
    void everyKindIsOneWordThatReadsBackTheSame() {
        for (Invitation each : List.of(
                invitation,
                invitation(null, null, "example.org:9", "192.0.2.1:9", "[2001:db8:0:0:0:0:0:7]:65535", "192.0.2.2"),
                invitation(bytes(16), "caf\u00e9 \ud83c\udfb2", "relay.example.org"))) {
            String text = InvitationText.write(each);

            assertThat(text).matches("lc1[0-9a-z]+");
            assertThat(InvitationText.read(text)).usingRecursiveComparison().isEqualTo(each);
        }
    }

    @Test
    void oneAddressTakes45CharactersAnd71WithASecret() {
        assertThat(InvitationText.write(invitation(null, null, "203.0.113.7"))).hasSize(45);
        assertThat(word).hasSize(71);
    }

    @Test
    void itSurvivesWhatChatProgramsAdd() {
        for (String pasted : List.of(
                " " + word + ".\r\n",
                "\u201c" + word + "\u201d!",
                "`" + word + "`",
                "_" + word + "_",
                "invite: " + word,
                word.toUpperCase(Locale.ROOT),
                word.replaceAll("(.{20})", "$1-\n> "),
                word.replaceAll("(.{7})", "$1\u200b\u00ad\u00a0"),
                word.replace('0', 'O').replace('1', 'l'))) {
            assertThat(InvitationText.read(pasted))
                    .as(pasted)
                    .usingRecursiveComparison()
                    .isEqualTo(invitation);
        }
    }

    @Test
    void everyWrongMissingExtraOrSwappedCharacterIsNamedAsATypoWithoutQuotingTheSecret() {
        List<String> typos = new ArrayList<>();
        for (int i = 0; i < word.length(); i++) {
            String before = word.substring(0, i);
            char other = DIGITS.charAt((DIGITS.indexOf(word.charAt(i)) + 3 + random.nextInt(28)) % DIGITS.length());
            typos.add(before + other + word.substring(i + 1));
            typos.add(before + word.substring(i + 1));
            if (i > 3) {
                typos.add(before + other + word.substring(i));
                typos.add(word.substring(0, i - 1) + word.charAt(i) + word.charAt(i - 1) + word.substring(i + 1));
            }
        }
        typos.add(word.substring(0, 30));
        typos.add("invite: " + word.substring(0, 60) + "...");
        typos.removeIf(word::equals);

        for (String typo : typos) {
            assertThatIllegalArgumentException()
                    .as(typo)
                    .isThrownBy(() -> InvitationText.read(typo))
                    .withMessage("This invitation has a typo, or a part of it is missing. Copy the whole word again.");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "localhost",
                "lc1",
                "icicle-the-desktop-in-the-basement",
                "lc1-game-server-frankfurt.example.org",
                "lc1-game-server-frankfurt-a:7777",
                "[2001:db8:1c1a:4f00:a1b2:c3d4:e5f6:789a]:7777",
                "2001:db8:1c1a:4f00:a1b2:c3d4:e5f6:789a"
            })
    void anAddressIsNeverTakenForOne(String address) {
        assertThat(InvitationText.read(address)).isNull();
    }

    @Test
    void oneFromAnotherReleaseSaysSo() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> InvitationText.read(InvitationText.spell(2, bytes(40))))
                .withMessageContaining("another release");
    }

    @Test
    void anyBytesUnderARightChecksumAreReadOrRefusedWithAReason() {
        byte[] sound = invitation(bytes(16), null, "example.org:9", "192.0.2.1").toBytes();
        int refused = 0;
        for (int i = 0; i < 2000; i++) {
            byte[] bytes = Arrays.copyOf(sound, 1 + random.nextInt(sound.length + 4));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertThat(InvitationText.read(InvitationText.spell(1, bytes)).addresses())
                        .isNotEmpty();
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageContaining("not one that Lightcone made");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 1999);
    }

    @Test
    void anInvitationFromBeforeRefereesStillLeadsToItsRelay() {
        Invitation old = InvitationText.read(
                "lc12c000019000g40r40m30e209185ge1r70w3ge1r70w3ge1r70w3ge1gvb1s6av31f4q6ay31dnr6rs9edxs6e03jcnjcr82370");

        assertThat(old.addresses()).containsExactly(new HostAndPort("relay.example.org", 7000));
        assertThat(List.of(old.party(), old.room(), old.isListed(), old.isRefereed()))
                .containsExactly(41, "red", true, false);
    }

    private Invitation invitation(byte[] secret, String room, String... addresses) {
        return new Invitation(
                random.nextInt(),
                Pin.ofBytes(bytes(Pin.LENGTH)),
                secret,
                Stream.of(addresses).map(HostAndPort::parse).toList(),
                room,
                random.nextBoolean(),
                room != null && random.nextBoolean());
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
