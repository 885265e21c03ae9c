package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.wire.Wire;

/** Reveals another action than the one that it committed to. It must wait for a tick that needs a commitment. */
final class FalseReveal implements Story.Liar {
    static final int SALT_OFFSET = Wire.TAG_LENGTH;
    static final int ACTION_OFFSET = SALT_OFFSET + RevealEncoder.BLOCK_LENGTH + RevealEncoder.actionHeaderLength();

    @Override
    public void retell(Accomplice accomplice, byte[] entry) {
        if (accomplice.isTimeToCheat() && entry[0] == RevealEncoder.TEMPLATE_ID) {
            entry[ACTION_OFFSET] ^= 1;
        }
    }
}
