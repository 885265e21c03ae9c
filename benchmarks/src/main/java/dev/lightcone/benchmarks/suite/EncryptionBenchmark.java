package dev.lightcone.benchmarks.suite;

import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.net.internal.crypto.Credentials;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.crypto.Session;
import java.security.SecureRandom;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;

/** One packet of a sealed tick. A datagram opens only once, so decrypting is measured together with encrypting. */
public class EncryptionBenchmark extends Defaults {
    private static final int PACKET_BYTES = 128;

    private final byte[] packet = new byte[PACKET_BYTES + Session.OVERHEAD_BYTES];
    private final UnsafeBuffer datagram = new UnsafeBuffer(new byte[packet.length]);
    private final Session sender;
    private final Session receiver;

    public EncryptionBenchmark() {
        Handshake caller = Handshake.call(newCredentials(), Password.NONE, Service.PEER, 1, 1);
        Handshake responder = Handshake.respond(newCredentials(), Password.NONE, Service.PEER, 1, 2);
        responder.readHello(caller.writeHello());
        Session.Partner called = Objects.requireNonNull(caller.readPartner(responder.writeWelcome()));
        Session.Partner calling = Objects.requireNonNull(responder.readPartner(caller.writeFinish()));
        sender = caller.split(called);
        receiver = responder.split(calling);
    }

    @Benchmark
    public int encrypt() {
        return sender.seal(packet, PACKET_BYTES, datagram);
    }

    @Benchmark
    public void encryptAndDecrypt() {
        if (receiver.open(datagram, 0, encrypt(), packet) != PACKET_BYTES) {
            throw new IllegalStateException("a true datagram was refused");
        }
    }

    private static Credentials newCredentials() {
        return new Credentials(new Ed25519Signer(Ed25519Signer.newSecret(new SecureRandom())));
    }
}
