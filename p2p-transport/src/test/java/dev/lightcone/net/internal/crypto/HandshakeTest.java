package dev.lightcone.net.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.transport.Service;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class HandshakeTest {
    private static final int KEY_BYTES = 32;
    private static final SplittableRandom RANDOM = new SplittableRandom(1);
    private static final Password HOSTS = Password.ofHost("sesame", RANDOM);

    @Test
    void twoMatchesWithOnePasswordShareNoKey() {
        Password other = Password.ofHost("sesame", RANDOM);

        assertThat(other.salt()).isNotEqualTo(HOSTS.salt());
        assertThat(respond(HOSTS).readHello(call(other).writeHello())).isFalse();
        assertThat(respond(HOSTS).readHello(call(HOSTS).writeHello())).isTrue();
    }

    @Test
    void aFalseHostThatIgnoresTheHellosProofIsFoundOutByItsWelcome() {
        Password saltless = Password.ofGuest("sesame", Runnable::run, RANDOM);
        for (Password guests : List.of(HOSTS, saltless)) {
            Handshake caller = call(guests);
            Handshake impostor = respond(Password.NONE);
            assertThat(impostor.readHello(reproved(caller.writeHello(), impostor, PasswordKey.NONE)))
                    .isTrue();

            assertThat(caller.readPartner(impostor.writeWelcome())).isNull();
        }
    }

    @Test
    void aRecordedProofVouchesForNoOtherKeyAndNoOtherDial() {
        byte[] recorded = call(HOSTS).writeHello();
        byte[] forged = call(Password.NONE).writeHello();
        System.arraycopy(recorded, KEY_BYTES, forged, KEY_BYTES, PasswordKey.PROOF_BYTES);

        assertThat(respond(HOSTS).readHello(forged)).isFalse();
        assertThat(Handshake.respond(credentials(), HOSTS, Service.PEER, 2, 2).readHello(recorded))
                .isFalse();
    }

    @Test
    void aGuestStretchesOneSaltAtATimeAndNotWhereItIsPolled() {
        List<Runnable> waiting = new ArrayList<>();
        Password guests = Password.ofGuest("sesame", waiting::add, RANDOM);
        guests.onSalt(HOSTS.salt(), 0);
        guests.onSalt(HOSTS.salt(), Long.MAX_VALUE / 2);
        Handshake early = call(guests);
        assertThat(waiting).hasSize(1);

        waiting.get(0).run();

        assertThat(early.isOutdated()).isTrue();
        assertThat(respond(HOSTS).readHello(call(guests).writeHello())).isTrue();
    }

    private static byte[] reproved(byte[] hello, Handshake reader, PasswordKey key) {
        byte[] proof = key.prove(reader.helloStatement(Arrays.copyOf(hello, KEY_BYTES)));
        System.arraycopy(proof, 0, hello, KEY_BYTES, proof.length);
        return hello;
    }

    private static Handshake call(Password password) {
        return Handshake.call(credentials(), password, Service.PEER, 1, 1);
    }

    private static Handshake respond(Password password) {
        return Handshake.respond(credentials(), password, Service.PEER, 1, 2);
    }

    private static Credentials credentials() {
        return new Credentials(new Ed25519Signer(Ed25519Signer.newSecret(RANDOM)));
    }
}
