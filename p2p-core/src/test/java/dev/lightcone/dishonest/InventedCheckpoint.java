package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.samples.misbehave.Accomplice;
import dev.lightcone.samples.misbehave.Draft;
import dev.lightcone.samples.misbehave.Trick;
import java.util.Arrays;

/**
 * Hands a returning peer a state with one bit changed, and vouches for its hash in the briefing and whenever asked. It
 * learns the true state from the first transfer, which it leaves alone.
 */
final class InventedCheckpoint implements Trick {
    private byte[] trueHash = new byte[0];
    private byte[] invented = new byte[0];
    private boolean isLying;
    private int lies;

    void startLying() {
        isLying = true;
    }

    boolean knowsTheState() {
        return invented.length > 0;
    }

    int lies() {
        return lies;
    }

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        for (FrameCursor frame = packet.frames(); frame.next(); ) {
            if (frame.template() == FragmentDecoder.TEMPLATE_ID
                    && frame.read(new FragmentDecoder()).templateId() == StateDecoder.TEMPLATE_ID) {
                replaceState(frame.read(new FragmentDecoder()), packet);
            }
        }
        for (int at = 0; isLying && at + trueHash.length <= packet.length(); at++) {
            if (Arrays.equals(packet.bytes().byteArray(), at, at + trueHash.length, trueHash, 0, trueHash.length)) {
                packet.bytes().putBytes(at, Hash.of(invented).bytes());
                lies++;
            }
        }
    }

    private void replaceState(FragmentDecoder fragment, Draft packet) {
        int offset = fragment.limit() + FragmentDecoder.bytesHeaderLength();
        if (isLying) {
            packet.bytes().putBytes(offset, invented);
        } else {
            invented = new byte[fragment.messageLength()];
            packet.bytes().getBytes(offset, invented);
            trueHash = Hash.of(invented).bytes();
            invented[invented.length - 1] ^= 1;
        }
    }
}
