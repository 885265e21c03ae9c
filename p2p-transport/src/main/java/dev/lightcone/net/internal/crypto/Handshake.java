package dev.lightcone.net.internal.crypto;

import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.HandshakeState;
import dev.lightcone.internal.codecs.transport.CredentialDecoder;
import dev.lightcone.internal.codecs.transport.FinishEncoder;
import dev.lightcone.internal.codecs.transport.HelloEncoder;
import dev.lightcone.internal.codecs.transport.PrologueEncoder;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.codecs.transport.WelcomeEncoder;
import java.security.NoSuchAlgorithmException;
import javax.crypto.BadPaddingException;
import javax.crypto.ShortBufferException;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a Noise XX handshake with a pre-shared key. The caller writes the hello and the finish, the responder the
 * welcome. The hello already proves the password, so a wrong one is refused before any work on the curve.
 *
 * <p>After a message has failed to read, the handshake is spent.
 */
public final class Handshake {
    /** The version of everything below the match's packets. */
    public static final int VERSION = HelloEncoder.SCHEMA_VERSION;

    private static final String PROTOCOL = "NoisePSK_XX_25519_ChaChaPoly_SHA256";

    private final HandshakeState noise;
    private final Credentials credentials;
    private final int sessionId;

    private Handshake(
            int role, Credentials credentials, Password password, Service service, long dialId, int sessionId) {
        this.credentials = credentials;
        this.sessionId = sessionId;
        try {
            noise = new HandshakeState(PROTOCOL, role);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        byte[] prologue = new byte[PrologueEncoder.BLOCK_LENGTH];
        new PrologueEncoder()
                .wrap(new UnsafeBuffer(prologue), 0)
                .version(VERSION)
                .dialId(dialId)
                .service(service);
        noise.setPrologue(prologue, 0, prologue.length);
        noise.setPreSharedKey(password.key(), 0, password.key().length);
        noise.getLocalKeyPair().copyFrom(credentials.staticKey());
        noise.start();
    }

    public static Handshake call(
            Credentials credentials, Password password, Service service, long dialId, int sessionId) {
        return new Handshake(HandshakeState.INITIATOR, credentials, password, service, dialId, sessionId);
    }

    public static Handshake respond(
            Credentials credentials, Password password, Service service, long dialId, int sessionId) {
        return new Handshake(HandshakeState.RESPONDER, credentials, password, service, dialId, sessionId);
    }

    /** Returns the id under which this end will receive. */
    public int sessionId() {
        return sessionId;
    }

    public byte[] writeHello() {
        return write(new byte[0], HelloEncoder.noiseLength());
    }

    /** Returns false if the caller has another password. */
    public boolean readHello(byte[] message) {
        return read(message, new byte[0]);
    }

    public byte[] writeWelcome() {
        return write(credentials.present(sessionId), WelcomeEncoder.noiseLength());
    }

    public byte[] writeFinish() {
        return write(credentials.present(sessionId), FinishEncoder.noiseLength());
    }

    /** Reads a welcome or a finish, and returns who sent it; or null if it is forged. */
    public Session.@Nullable Partner readPartner(byte[] message) {
        byte[] credential = new byte[CredentialDecoder.BLOCK_LENGTH];
        return read(message, credential) ? credentials.check(credential, noise.getRemotePublicKey()) : null;
    }

    /** Ends the handshake, once the finish is written or read. */
    public Session split(Session.Partner partner) {
        CipherStatePair ciphers = noise.split();
        noise.destroy();
        return new Session(sessionId, partner, ciphers.getSender(), ciphers.getReceiver());
    }

    private byte[] write(byte[] payload, int messageBytes) {
        byte[] message = new byte[messageBytes];
        try {
            noise.writeMessage(message, 0, payload, 0, payload.length);
        } catch (ShortBufferException e) {
            throw new IllegalStateException(e);
        }
        return message;
    }

    private boolean read(byte[] message, byte[] payload) {
        try {
            return noise.getAction() == HandshakeState.READ_MESSAGE
                    && noise.readMessage(message, 0, message.length, payload, 0) == payload.length;
        } catch (ShortBufferException | BadPaddingException e) {
            return false;
        }
    }
}
