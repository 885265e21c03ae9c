package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.wire.HeadEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Watches the honest peer sign its log, and so learns to sign another one in its name. */
public final class KeyThief implements Signer {
    private static final byte[] DOMAIN = "lightcone log".getBytes(StandardCharsets.US_ASCII);
    private static final int LOG_ID_LENGTH = 16;

    private final Signer signer;
    private byte[] logId = new byte[LOG_ID_LENGTH];

    KeyThief(Signer signer) {
        this.signer = signer;
    }

    /** Returns the id of the log that was signed last; zeros in a match without signatures. */
    byte[] logId() {
        return logId;
    }

    /** Returns the seal for a log of this peer that has this running hash at this position. */
    public byte[] seal(long position, byte[] hash) {
        byte[] statement = ByteBuffer.allocate(DOMAIN.length + LOG_ID_LENGTH + Long.BYTES + hash.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(DOMAIN)
                .put(logId)
                .putLong(position)
                .put(hash)
                .array();
        byte[] signature = new byte[SIGNATURE_LENGTH];
        signer.sign(statement, statement.length, signature);
        return ByteBuffer.allocate(HeadEncoder.BLOCK_LENGTH)
                .put(hash)
                .put(signature)
                .array();
    }

    @Override
    public PeerKey key() {
        return signer.key();
    }

    @Override
    public void sign(byte[] message, int length, byte[] signature) {
        if (length > DOMAIN.length && Arrays.equals(message, 0, DOMAIN.length, DOMAIN, 0, DOMAIN.length)) {
            logId = Arrays.copyOfRange(message, DOMAIN.length, DOMAIN.length + LOG_ID_LENGTH);
        }
        signer.sign(message, length, signature);
    }

    @Override
    public boolean verify(PeerKey other, byte[] message, int length, byte[] signature) {
        return signer.verify(other, message, length, signature);
    }
}
