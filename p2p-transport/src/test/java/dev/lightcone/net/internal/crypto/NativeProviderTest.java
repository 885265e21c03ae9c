package dev.lightcone.net.internal.crypto;

import static dev.lightcone.net.internal.crypto.Ed25519Library.BOUNCY_CASTLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.security.GeneralSecurityException;
import java.security.Provider;
import java.security.Security;
import java.security.Signature;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NativeProviderTest {
    private static final List<OddSignatures.Case> ODD = OddSignatures.all();

    private final SplittableRandom random = new SplittableRandom(1);
    private final byte[] secret = Ed25519Signer.newSecret(random);
    private final Signer bouncyCastle = new Ed25519Signer(secret, BOUNCY_CASTLE);

    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void bothProvidersLoadWithoutBeingRegistered() {
        assertThat(Ed25519Library.values()).allMatch(Ed25519Library::isAvailable);
        assertThat(Ed25519Library.fastest()).isEqualTo(Ed25519Library.CORRETTO);
        assertThat(Security.getProviders())
                .extracting(Provider::getName)
                .doesNotContain("AmazonCorrettoCryptoProvider", "Conscrypt");
    }

    @ParameterizedTest
    @EnumSource(names = {"CORRETTO", "CONSCRYPT"})
    void aProviderSignsTheSameBytesAndRefusesAnyFlippedBit(Ed25519Library library) {
        Signer signer = signerWith(library);
        byte[] message = new byte[80];
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        byte[] expected = new byte[Signer.SIGNATURE_LENGTH];
        for (int length = 0; length < signature.length; length++) {
            random.nextBytes(message);
            signer.sign(message, length, signature);
            bouncyCastle.sign(message, length, expected);

            assertThat(signature).isEqualTo(expected);
            assertThat(signer.verify(signer.key(), message, length, signature)).isTrue();
            signature[length] ^= (byte) (1 << (length % 8));
            assertThat(signer.verify(signer.key(), message, length, signature)).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CORRETTO", "CONSCRYPT"})
    void peersAgreeOnOddSignaturesWhereTheirLibrariesDiffer(Ed25519Library library) {
        Signer signer = signerWith(library);
        Set<String> onlyNative = new TreeSet<>();
        Set<String> onlyBouncyCastle = new TreeSet<>();
        for (OddSignatures.Case odd : ODD) {
            boolean isValid = accepts(bouncyCastle, odd);

            assertThat(accepts(signer, odd)).as("%s", odd).isEqualTo(isValid);
            if (acceptsAlone(library, odd) != isValid) {
                (isValid ? onlyBouncyCastle : onlyNative).add(odd.kind());
            }
        }
        assertThat(onlyNative).contains("key of small order", "key of mixed order");
        assertThat(onlyBouncyCastle).contains("R of small order", "R of mixed order");
    }

    @ParameterizedTest
    @ValueSource(classes = {Unlinked.class, Empty.class, String.class})
    void aProviderThatCannotWorkIsPassedOver(Class<?> provider) {
        assertThat(NativeProvider.load(provider.getName())).isNull();
    }

    @Test
    void aMissingProviderIsPassedOver() {
        assertThat(NativeProvider.load("org.example.Missing")).isNull();
    }

    private Signer signerWith(Ed25519Library library) {
        assumeTrue(library.isAvailable(), "not for this platform");
        return new Ed25519Signer(secret, library);
    }

    private static boolean accepts(Signer signer, OddSignatures.Case odd) {
        return signer.verify(new PeerKey(odd.key()), odd.message(), odd.message().length, odd.signature());
    }

    private static boolean acceptsAlone(Ed25519Library library, OddSignatures.Case odd) {
        try {
            Signature verifier = library.provider().verifierOf(odd.key());
            verifier.update(odd.message());
            return verifier.verify(odd.signature());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    /** Corretto on another platform offers no services. */
    public static class Empty extends Provider {
        private static final long serialVersionUID = 1;

        public Empty() {
            super("Empty", "1", "");
        }
    }

    /** Conscrypt on another platform throws. */
    public static final class Unlinked extends Empty {
        private static final long serialVersionUID = 1;

        public Unlinked() {
            throw new UnsatisfiedLinkError("no library for this platform");
        }
    }
}
