package dev.lightcone.internal.simulation;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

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

    Signer newIdentity() {
        byte[] key = new byte[PeerKey.LENGTH];
        for (int i = 0; i < key.length; i += Long.BYTES) {
            LONGS.set(key, i, dice.bits());
        }
        Identity identity = new Identity(new PeerKey(key), dice.bits());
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

        Identity(PeerKey key, long secret) {
            this.key = key;
            this.secret = secret;
        }

        @Override
        public PeerKey key() {
            return key;
        }

        @Override
        public void sign(byte[] message, int length, byte[] signature) {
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
