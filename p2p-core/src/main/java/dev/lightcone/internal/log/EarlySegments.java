package dev.lightcone.internal.log;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Segments that overtook a lost one, kept so that one repair brings them all. Their buffers are reused. */
final class EarlySegments {
    private final int capacity;
    private final List<Segment> segments = new ArrayList<>();
    private int count;

    static final class Segment {
        private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[SeatLog.SEGMENT_BYTES + Heads.SEAL_LENGTH]);
        private long position;
        private int length;

        long position() {
            return position;
        }

        DirectBuffer entries() {
            return bytes;
        }

        int length() {
            return length;
        }

        void copySeal(byte[] seal) {
            bytes.getBytes(length, seal);
        }
    }

    EarlySegments(int capacity) {
        this.capacity = capacity;
    }

    boolean isEmpty() {
        return count == 0;
    }

    void add(long position, DirectBuffer buffer, int offset, int length, byte[] seal) {
        for (int i = 0; i < count; i++) {
            if (segments.get(i).position == position && segments.get(i).length == length) {
                return;
            }
        }
        if (count == capacity) {
            count = 0; // Whoever fills this with nonsense can't keep it full.
        }
        if (count == segments.size()) {
            segments.add(new Segment());
        }
        Segment segment = segments.get(count++);
        segment.position = position;
        segment.length = length;
        segment.bytes.putBytes(0, buffer, offset, length);
        segment.bytes.putBytes(length, seal);
    }

    /** Removes a segment that starts at or before the position. It is valid until the next {@link #add}. */
    @Nullable
    Segment poll(long position) {
        for (int i = 0; i < count; i++) {
            Segment segment = segments.get(i);
            if (segment.position <= position) {
                Collections.swap(segments, i, --count);
                return segment;
            }
        }
        return null;
    }
}
