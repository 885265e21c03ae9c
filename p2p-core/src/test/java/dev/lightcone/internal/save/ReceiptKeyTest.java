package dev.lightcone.internal.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import org.junit.jupiter.api.Test;

class ReceiptKeyTest {

    /** Saved matches hold receipts. If this number changed, every guest would take an older save for an edited one. */
    @Test
    void aReceiptIsWhatItWasWhenTheMatchWasSaved() {
        ReceiptKey key = new ReceiptKey(new Copier(), Setup.of(Rules.realTime("receipt/1", 60), 7));

        assertThat(key.receipt(1, new byte[32])).isEqualTo(-4642044640619853125L);
    }

    /** Signs a message with the message itself. */
    private static final class Copier implements Signer {
        @Override
        public PeerKey key() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void sign(byte[] message, int length, byte[] signature) {
            System.arraycopy(message, 0, signature, 0, length);
        }

        @Override
        public boolean verify(PeerKey signer, byte[] message, int length, byte[] signature) {
            throw new UnsupportedOperationException();
        }
    }
}
