package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.wire.Wire;
import java.time.Duration;

/** Reveals another action than the one that it committed to. It must wait for a tick that needs a commitment. */
final class FalseReveal implements Story.Liar {
    static final int SALT_OFFSET = Wire.TAG_LENGTH;
    static final int ACTION_OFFSET = SALT_OFFSET + RevealEncoder.BLOCK_LENGTH + RevealEncoder.actionHeaderLength();

    private static final Duration LONGEST_DEAFNESS = Duration.ofMillis(200);

    private boolean hasCommitted;

    /** On a fast link the peer that binds second never commits, so this one stops listening until it has to. */
    @Override
    public boolean coversItsEars(Accomplice accomplice) {
        return accomplice.isTimeToCheat() && !hasCommitted && !accomplice.hasCheatedFor(LONGEST_DEAFNESS);
    }

    @Override
    public void retell(Accomplice accomplice, byte[] entry) {
        hasCommitted |= accomplice.isTimeToCheat() && entry[0] == CommitEncoder.TEMPLATE_ID;
        if (accomplice.isTimeToCheat() && entry[0] == RevealEncoder.TEMPLATE_ID) {
            entry[ACTION_OFFSET] ^= 1;
        }
    }
}
