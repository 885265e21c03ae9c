package dev.lightcone.internal.feed;

import dev.lightcone.internal.wire.Tape;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** Puts arriving bytes on a tape in their order, and knows which are missing. */
final class Inflow {
    static final int MOST_HOLES = 12;

    private static final int MOST_EARLY = Outflow.WINDOW_BYTES / Outflow.PACKET_BYTES;
    private static final int FURTHEST_HOLE = 0xFFFF;

    private final Tape tape;
    private final int mostBytes;
    private final TreeMap<Long, byte[]> early = new TreeMap<>();

    /** Once the tape holds so many bytes, more are ignored, and the sender repeats them. */
    Inflow(Tape tape, int mostBytes) {
        this.tape = tape;
        this.mostBytes = mostBytes;
    }

    long end() {
        return tape.end();
    }

    /** Returns the position with these low bits that is nearest to the end. */
    long positionOf(int lowBits) {
        return tape.positionOf(lowBits);
    }

    /** Copies the bytes at a position, and returns false unless all of them are here. */
    boolean copy(long position, byte[] out, int length) {
        if (position < tape.start()) {
            return false;
        }
        int copied = (int) Math.max(0, Math.min(length, tape.end() - position));
        if (copied > 0) {
            System.arraycopy(tape.array(), tape.index(position), out, 0, copied);
        }
        for (Map.Entry<Long, byte[]> piece : early.headMap(position + length).entrySet()) {
            long offset = position + copied - piece.getKey();
            if (offset >= 0 && offset < piece.getValue().length) {
                int more = Math.min(length - copied, piece.getValue().length - (int) offset);
                System.arraycopy(piece.getValue(), (int) offset, out, copied, more);
                copied += more;
            }
        }
        return copied == length;
    }

    boolean hasHoles() {
        return !early.isEmpty();
    }

    void forgetEarly() {
        early.clear();
    }

    /** Returns whether the bytes came beyond a hole. */
    boolean take(long position, DirectBuffer packet, int offset, int length) {
        long end = position + length;
        if (length == 0 || end <= tape.end() || end - tape.end() > Outflow.WINDOW_BYTES || tape.length() > mostBytes) {
            return false;
        }
        if (position > tape.end()) {
            if (early.size() < MOST_EARLY) {
                byte[] bytes = new byte[length];
                packet.getBytes(offset, bytes);
                early.merge(position, bytes, (old, again) -> old.length >= again.length ? old : again);
            }
            return true;
        }
        int known = (int) (tape.end() - position);
        tape.append(packet, offset + known, length - known);
        while (!early.isEmpty() && early.firstKey() <= tape.end()) {
            Map.Entry<Long, byte[]> next = Objects.requireNonNull(early.pollFirstEntry());
            known = (int) Math.min(tape.end() - next.getKey(), next.getValue().length);
            tape.append(next.getValue(), known, next.getValue().length - known);
        }
        return false;
    }

    /** Writes the first holes as a Flow has them, and returns their bytes. */
    int writeHoles(MutableDirectBuffer out) {
        int length = 0;
        if (hasHoles()) {
            long held = tape.end();
            for (Map.Entry<Long, byte[]> piece : early.entrySet()) {
                long end = Math.min(piece.getKey(), tape.end() + FURTHEST_HOLE);
                if (end > held && length < MOST_HOLES * 2 * Short.BYTES) {
                    out.putShort(length, (short) (held - tape.end()), ByteOrder.LITTLE_ENDIAN);
                    out.putShort(length + Short.BYTES, (short) (end - tape.end()), ByteOrder.LITTLE_ENDIAN);
                    length += 2 * Short.BYTES;
                }
                held = Math.max(held, piece.getKey() + piece.getValue().length);
            }
        }
        return length;
    }
}
