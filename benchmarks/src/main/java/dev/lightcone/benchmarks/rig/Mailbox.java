package dev.lightcone.benchmarks.rig;

import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Datagrams on their way to one peer: a copy in, and none out. Each is held for at least one more poll. With no latency
 * at all, the last peer to bind a tick would find the others bound, and skip its commitment.
 */
final class Mailbox {
    private static final int PART_BYTES = 1 << 19;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    /** One part fills while the others wait. */
    private final UnsafeBuffer bytes;

    private final int[] lengths;
    private int filling;

    @FunctionalInterface
    interface Recipient {
        void onMail(int sender, DirectBuffer buffer, int offset, int length);
    }

    Mailbox(int heldPolls) {
        lengths = new int[heldPolls + 1];
        bytes = new UnsafeBuffer(new byte[lengths.length * PART_BYTES]);
    }

    void put(int sender, DirectBuffer buffer, int offset, int length) {
        int at = filling * PART_BYTES + lengths[filling];
        lengths[filling] += footprint(length);
        Objects.checkIndex(lengths[filling], PART_BYTES);
        bytes.putInt(at, sender);
        bytes.putInt(at + Integer.BYTES, length);
        bytes.putBytes(at + HEADER_BYTES, buffer, offset, length);
    }

    /** Hands over what has been held long enough, and returns how many datagrams that was. */
    int deliver(Recipient recipient) {
        int oldest = filling + 1 == lengths.length ? 0 : filling + 1;
        int end = oldest * PART_BYTES + lengths[oldest];
        int count = 0;
        for (int at = oldest * PART_BYTES, length; at < end; at += footprint(length), count++) {
            length = bytes.getInt(at + Integer.BYTES);
            recipient.onMail(bytes.getInt(at), bytes, at + HEADER_BYTES, length);
        }
        lengths[oldest] = 0;
        filling = oldest;
        return count;
    }

    private static int footprint(int length) {
        return HEADER_BYTES + BitUtil.align(length, Integer.BYTES);
    }
}
