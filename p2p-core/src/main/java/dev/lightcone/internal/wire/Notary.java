package dev.lightcone.internal.wire;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Signs and checks what peers state in a match, so that a signature counts in no other match and for nothing else. */
public final class Notary {
    private final Signer signer;
    private final Hash matchId;

    public Notary(Signer signer, Hash matchId) {
        this.signer = signer;
        this.matchId = matchId;
    }

    public PeerKey key() {
        return signer.key();
    }

    /** Returns the statement of a kind of message about a subject, such as a parent verdict, and some numbers. */
    public Hash statement(int templateId, Hash subject, long... numbers) {
        ByteBuffer fields =
                ByteBuffer.allocate(Integer.BYTES + numbers.length * Long.BYTES).putInt(templateId);
        fields.asLongBuffer().put(numbers);
        return Hash.of(matchId.bytes(), subject.bytes(), fields.array());
    }

    public byte[] sign(Hash statement) {
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        signer.sign(statement.bytes(), Wire.HASH_LENGTH, signature);
        return signature;
    }

    public boolean isSignedBy(@Nullable PeerKey key, Hash statement, byte[] signature) {
        return key != null && signer.verify(key, statement.bytes(), Wire.HASH_LENGTH, signature);
    }
}
