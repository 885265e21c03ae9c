package dev.lightcone.net.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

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
import org.bouncycastle.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One end of a Noise XX handshake. The caller writes the hello and the finish, the responder the welcome.
 *
 * <p>A secret made from the password's key is part of the prologue, and Noise fails unless both ends have the same
 * prologue, so nobody without the password can be an end or stand in between. The hello also carries a proof of the
 * key. A wrong password is thus refused before any work on the curve, and never draws a welcome to test guesses on.
 *
 * <p>After a message has failed to read, the handshake is spent.
 */
public final class Handshake {
    /** The version of everything below the match's packets. */
    public static final int VERSION = HelloEncoder.SCHEMA_VERSION;

    private static final String PROTOCOL = "Noise_XX_25519_ChaChaPoly_SHA256";
    private static final int PUBLIC_KEY_BYTES = 32;
    private static final byte[] HELLO_LABEL = "lightcone hello\0".getBytes(US_ASCII);
    private static final byte[] PROLOGUE_LABEL = "lightcone prologue\0".getBytes(US_ASCII);

    private final HandshakeState noise;
    private final Credentials credentials;
    private final Password password;
    private final PasswordKey key;
    private final byte[] prologue = new byte[PrologueEncoder.BLOCK_LENGTH];
    private final int sessionId;

    private Handshake(
            int role, Credentials credentials, Password password, Service service, long dialId, int sessionId) {
        this.credentials = credentials;
        this.password = password;
        this.key = role == HandshakeState.INITIATOR ? password.keyToCall() : password.keyToAnswer();
        this.sessionId = sessionId;
        try {
            noise = new HandshakeState(PROTOCOL, role);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        new PrologueEncoder()
                .wrap(new UnsafeBuffer(prologue), 0)
                .version(VERSION)
                .dialId(dialId)
                .service(service);
        byte[] withSecret = Arrays.concatenate(prologue, key.prove(Arrays.concatenate(PROLOGUE_LABEL, prologue)));
        noise.setPrologue(withSecret, 0, withSecret.length);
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

    /** Returns the salt of the key that this handshake proves. */
    public byte[] salt() {
        return key.salt();
    }

    /** Returns whether the caller has got another key since it began. */
    public boolean isOutdated() {
        return !key.equals(password.keyToCall());
    }

    public byte[] writeHello() {
        byte[] ephemeralKey = write(new byte[0], PUBLIC_KEY_BYTES);
        return Arrays.concatenate(ephemeralKey, key.prove(helloStatement(ephemeralKey)));
    }

    /** Returns false if the caller has another password. */
    public boolean readHello(byte[] message) {
        byte[] ephemeralKey = Arrays.copyOf(message, PUBLIC_KEY_BYTES);
        byte[] proof = Arrays.copyOfRange(message, PUBLIC_KEY_BYTES, message.length);
        return key.verify(helloStatement(ephemeralKey), proof) && read(ephemeralKey, new byte[0]);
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
        if (noise.getRole() == HandshakeState.INITIATOR) {
            password.onProven(key);
        }
        CipherStatePair ciphers = noise.split();
        noise.destroy();
        return new Session(sessionId, partner, ciphers.getSender(), ciphers.getReceiver());
    }

    byte[] helloStatement(byte[] ephemeralKey) {
        return Arrays.concatenate(HELLO_LABEL, prologue, ephemeralKey);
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
