package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.log.Recap;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A copy of a packet, open to tampering. */
public final class Draft {
    private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[Transport.MAX_PACKET_BYTES]);
    private int length;

    public Draft(DirectBuffer packet, int offset, int length) {
        bytes.putBytes(0, packet, offset, length);
        this.length = length;
    }

    public UnsafeBuffer bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public FrameCursor frames() {
        return new FrameCursor().wrap(bytes, 0, length);
    }

    /** Returns whether it belongs to a running match, so that it may carry logs and complaints. */
    public boolean hasStatus() {
        return length > 0 && bytes.getByte(0) == StatusDecoder.TEMPLATE_ID;
    }

    /** Returns the pieces of one seat's log, as decoders that point into this packet. */
    List<SegmentDecoder> segmentsOf(int seat) {
        List<SegmentDecoder> segments = new ArrayList<>();
        for (FrameCursor frame = frames(); frame.next(); ) {
            if (isSegmentOf(seat, frame)) {
                segments.add(frame.read(new SegmentDecoder()));
            }
        }
        return segments;
    }

    public static boolean isSegmentOf(int seat, FrameCursor frame) {
        return frame.template() == SegmentDecoder.TEMPLATE_ID
                && frame.read(new SegmentDecoder()).seat() == seat;
    }

    /** Turns each segment's recap into plain entries, which can be altered like the others. */
    void spellOutRecaps() {
        Draft old = new Draft(bytes, 0, length);
        length = 0;
        for (FrameCursor frame = old.frames(); frame.next(); ) {
            if (frame.template() == SegmentDecoder.TEMPLATE_ID) {
                appendSpeltOut(frame.read(new SegmentDecoder()));
            } else {
                append(old.bytes, frame.start(), frame.end() - frame.start());
            }
        }
    }

    public void removeIf(Predicate<FrameCursor> isUnwanted) {
        Draft old = new Draft(bytes, 0, length);
        length = 0;
        for (FrameCursor frame = old.frames(); frame.next(); ) {
            if (!isUnwanted.test(frame)) {
                append(old.bytes, frame.start(), frame.end() - frame.start());
            }
        }
    }

    /** Adds a frame, with its template id, if there is room. */
    public void append(DirectBuffer frame, int offset, int frameLength) {
        if (length + frameLength <= bytes.capacity()) {
            bytes.putBytes(length, frame, offset, frameLength);
            length += frameLength;
        }
    }

    public void clear() {
        length = 0;
    }

    private void appendSpeltOut(SegmentDecoder segment) {
        int entriesOffset = segment.limit() + SegmentDecoder.entriesHeaderLength();
        int entriesLength = segment.skipEntries();
        byte[] seal = Wire.bytes(segment::wrapSeal);
        int recapOffset = segment.limit() + SegmentDecoder.recapHeaderLength();
        Recap recap = new Recap();
        int start = recap.spellOut(segment.buffer(), entriesOffset, entriesLength, recapOffset, segment.recapLength());
        int wholeLength = recap.whole().capacity() - start;
        bytes.putByte(length, (byte) SegmentEncoder.TEMPLATE_ID);
        length = new SegmentEncoder()
                .wrap(bytes, length + Wire.TAG_LENGTH)
                .seat(segment.seat())
                .stint(segment.stint())
                .position(segment.position() + entriesLength - wholeLength)
                .putEntries(recap.whole(), start, wholeLength)
                .putSeal(seal, 0, seal.length)
                .putRecap(seal, 0, 0)
                .limit();
    }
}
