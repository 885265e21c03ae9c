package dev.lightcone.internal.save;

import dev.lightcone.Setup;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Makes one identity's receipts for the states of one setup. Only that identity can make or check one, so finding its
 * own in a saved match tells it that it once had that very state, though it has kept nothing.
 */
public final class ReceiptKey {
    private static final byte[] DOMAIN = "lightcone receipt".getBytes(StandardCharsets.US_ASCII);

    private final byte[] secret = new byte[Signer.SIGNATURE_LENGTH];
    private final Sha256 sha256 = new Sha256();
    private final ByteBuffer scratch = ByteBuffer.allocate(Wire.HASH_LENGTH);

    /** The secret is a signature, which is the same each time and is never sent. */
    public ReceiptKey(Signer signer, Setup setup) {
        signer.sign(Hash.of(DOMAIN, SetupCodec.encode(setup)).bytes(), Wire.HASH_LENGTH, secret);
    }

    /** Never returns 0. The hash covers the tick. */
    public long receipt(int seat, byte[] stateHash) {
        scratch.putInt(0, seat);
        sha256.add(secret, 0, secret.length)
                .add(scratch.array(), 0, Integer.BYTES)
                .add(stateHash, 0, Wire.HASH_LENGTH)
                .finish(scratch.array());
        return scratch.getLong(0) | 1;
    }
}
