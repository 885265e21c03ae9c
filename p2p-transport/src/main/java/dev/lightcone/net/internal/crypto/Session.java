package dev.lightcone.net.internal.crypto;

import com.southernstorm.noise.protocol.CipherState;
import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.SealedDecoder;
import dev.lightcone.internal.codecs.transport.SealedEncoder;
import dev.lightcone.internal.link.PeerKey;
import javax.crypto.BadPaddingException;
import javax.crypto.ShortBufferException;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Seals and opens the datagrams between two processes. Allocates nothing for an authentic one. */
public final class Session {
    private static final int TAG_BYTES = 16;

    /** What sealing adds to a message. */
    public static final int OVERHEAD_BYTES = SealedEncoder.BLOCK_LENGTH + TAG_BYTES;

    public static final int FAILED = -1;

    /**
     * The other end.
     *
     * @param run differs each time that the holder of the key starts
     * @param sessionId under which it receives
     */
    public record Partner(PeerKey key, long run, int sessionId) {}

    private final SealedEncoder encoder = new SealedEncoder();
    private final SealedDecoder decoder = new SealedDecoder();
    private final ReplayWindow window = new ReplayWindow();
    private final int id;
    private final Partner partner;
    private final CipherState sender;
    private final CipherState receiver;
    private long nextCounter;
    private boolean isConfirmed;

    Session(int id, Partner partner, CipherState sender, CipherState receiver) {
        this.id = id;
        this.partner = partner;
        this.sender = sender;
        this.receiver = receiver;
    }

    public int id() {
        return id;
    }

    public Partner partner() {
        return partner;
    }

    /** Returns whether the other end has used this session. */
    public boolean isConfirmed() {
        return isConfirmed;
    }

    /**
     * Writes a datagram into a buffer that wraps a whole array, and returns its length. Returns {@link #FAILED} once the
     * counters are used up; the silence then makes the other end dial again.
     */
    public int seal(byte[] message, int length, UnsafeBuffer datagram) {
        if (nextCounter > SealedEncoder.counterMaxValue()) {
            return FAILED;
        }
        encoder.wrap(datagram, 0)
                .counter(nextCounter)
                .head()
                .sessionId(partner.sessionId())
                .kind(DatagramKind.SEALED);
        sender.setNonce(nextCounter++);
        try {
            sender.encryptWithAd(null, message, 0, datagram.byteArray(), SealedEncoder.BLOCK_LENGTH, length);
        } catch (ShortBufferException e) {
            throw new IllegalArgumentException("a message of " + length + " bytes is too long", e);
        }
        return length + OVERHEAD_BYTES;
    }

    /** Writes the message and returns its length, or {@link #FAILED} for a forged or replayed datagram. */
    public int open(DirectBuffer datagram, int offset, int length, byte[] message) {
        int cipherBytes = length - SealedDecoder.BLOCK_LENGTH;
        if (cipherBytes <= TAG_BYTES || cipherBytes > message.length) {
            return FAILED;
        }
        long counter = decoder.wrap(datagram, offset, SealedDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .counter();
        if (!window.isFresh(counter)) {
            return FAILED;
        }
        datagram.getBytes(offset + SealedDecoder.BLOCK_LENGTH, message, 0, cipherBytes);
        receiver.setNonce(counter);
        try {
            receiver.decryptWithAd(null, message, 0, message, 0, cipherBytes);
        } catch (ShortBufferException | BadPaddingException e) {
            return FAILED;
        }
        window.add(counter);
        isConfirmed = true;
        return cipherBytes - TAG_BYTES;
    }
}
