package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.samples.misbehave.Accomplice;
import dev.lightcone.samples.misbehave.Draft;
import dev.lightcone.samples.misbehave.Trick;
import org.agrona.concurrent.UnsafeBuffer;

/** Passes on what the victim sends it, altered: once under the victim's seal, and once under its own. */
final class ForgedForward implements Trick {
    private final int victim;
    private UnsafeBuffer latest = new UnsafeBuffer(new byte[0]);
    private int victimsLink = Transport.NO_LINK;
    private int made;

    ForgedForward(int victim) {
        this.victim = victim;
    }

    @Override
    public void onReceive(Accomplice accomplice, int link, Draft packet) {
        for (FrameCursor frame = packet.frames(); accomplice.isTimeToCheat() && frame.next(); ) {
            if (Draft.isSegmentOf(victim, frame)) {
                victimsLink = link;
                latest = forge(accomplice, packet, frame);
            }
        }
    }

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        if (link != victimsLink && packet.hasStatus()) {
            packet.append(latest, 0, latest.capacity());
        }
    }

    private UnsafeBuffer forge(Accomplice accomplice, Draft packet, FrameCursor frame) {
        UnsafeBuffer forgery = new UnsafeBuffer(new byte[frame.end() - frame.start()]);
        forgery.putBytes(0, packet.bytes(), frame.start(), forgery.capacity());
        SegmentDecoder segment =
                new SegmentDecoder().wrap(forgery, Wire.TAG_LENGTH, SegmentDecoder.BLOCK_LENGTH, Wire.VERSION);
        long end = segment.position() + segment.skipEntries();
        int last = segment.limit() - 1;
        forgery.putByte(last, (byte) (forgery.getByte(last) ^ 1));
        if (segment.sealLength() > 0 && made++ % 2 == 0) {
            byte[] seal = accomplice.keys().seal(end, new byte[Wire.HASH_LENGTH]);
            forgery.putBytes(segment.limit() + SegmentDecoder.sealHeaderLength(), seal);
        }
        return forgery;
    }
}
