package dev.lightcone.internal.simulation;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.wire.Wire;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for Ed25519, which would be most of a simulation's cost. A signature is a hash keyed by a secret that
 * never leaves this class, so no simulated peer can forge one. It is no cryptography, and protects nothing real.
 */
final class Keyring {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Map<PeerKey, Identity> identities = new HashMap<>();
    private final Dice dice;

    Keyring(Dice dice) {
        this.dice = dice;
    }

    /** A referee's identity is a real key too, which signs what isn't a hash of the protocol's: its replays. */
    Signer newIdentity(boolean isReferee) {
        byte[] key = new byte[PeerKey.LENGTH];
        for (int i = 0; i < key.length; i += Long.BYTES) {
            LONGS.set(key, i, dice.bits());
        }
        ReplayKey real = isReferee ? new ReplayKey(key) : null;
        Identity identity = new Identity(real == null ? new PeerKey(key) : real.key(), dice.bits(), real);
        identities.put(identity.key, identity);
        return identity;
    }

    private static long mix(long hash, long word) {
        long mixed = (hash ^ word) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }

    private final class Identity implements Signer {
        private final PeerKey key;
        private final long secret;
        private final @Nullable ReplayKey real;

        Identity(PeerKey key, long secret, @Nullable ReplayKey real) {
            this.real = real;
            this.key = key;
            this.secret = secret;
        }

        @Override
        public PeerKey key() {
            return key;
        }

        @Override
        public void sign(byte[] message, int length, byte[] signature) {
            if (real != null && length != Wire.HASH_LENGTH) {
                real.sign(message, length, signature);
                return;
            }
            long hash = hash(message, length);
            for (int i = 0; i < SIGNATURE_LENGTH; i += Long.BYTES) {
                hash = mix(hash, secret);
                LONGS.set(signature, i, hash);
            }
        }

        @Override
        public boolean verify(PeerKey signer, byte[] message, int length, byte[] signature) {
            Identity identity = identities.get(signer);
            return identity != null
                    && signature.length >= SIGNATURE_LENGTH
                    && identity.made(signature, message, length);
        }

        private boolean made(byte[] signature, byte[] message, int length) {
            long hash = hash(message, length);
            for (int i = 0; i < SIGNATURE_LENGTH; i += Long.BYTES) {
                hash = mix(hash, secret);
                if ((long) LONGS.get(signature, i) != hash) {
                    return false;
                }
            }
            return true;
        }

        private long hash(byte[] message, int length) {
            long hash = mix(secret, length);
            int i = 0;
            for (; i + Long.BYTES <= length; i += Long.BYTES) {
                hash = mix(hash, (long) LONGS.get(message, i));
            }
            for (; i < length; i++) {
                hash = mix(hash, message[i]);
            }
            return hash;
        }
    }
}
