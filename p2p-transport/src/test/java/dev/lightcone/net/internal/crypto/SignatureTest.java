package dev.lightcone.net.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SignatureTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Signer alice = new Ed25519Signer(Ed25519Signer.newSecret(random));
    private final Signer bob = new Ed25519Signer(Ed25519Signer.newSecret(random));

    @Test
    void aSignatureHoldsOnlyForItsKeyAndItsBytes() {
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        alice.sign(new byte[] {1, 2, 3}, 2, signature);

        assertThat(bob.verify(alice.key(), new byte[] {1, 2, 9}, 2, signature)).isTrue();
        assertThat(bob.verify(alice.key(), new byte[] {1, 9, 3}, 2, signature)).isFalse();
        assertThat(bob.verify(bob.key(), new byte[] {1, 2, 3}, 2, signature)).isFalse();
    }

    @Test
    void theNeutralPointIsNoKey() {
        byte[] neutral = Arrays.copyOf(new byte[] {1}, PeerKey.LENGTH);

        assertThat(bob.verify(new PeerKey(neutral), new byte[1], 1, Arrays.copyOf(neutral, Signer.SIGNATURE_LENGTH)))
                .isFalse();
    }

    @Test
    void aCredentialCannotBeReusedWithAnotherStaticKey() {
        Credentials real = new Credentials(alice);
        Credentials impostor = new Credentials(bob);
        Credentials checker = new Credentials(bob);

        assertThat(checker.check(real.present(1), real.staticKey()).key()).isEqualTo(alice.key());
        assertThat(checker.check(real.present(1), impostor.staticKey())).isNull();
    }
}
