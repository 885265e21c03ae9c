package dev.lightcone.benchmarks.rig;

import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Datagrams on their way to one peer: a copy in, and none out. */
final class Mailbox {
    private static final int CAPACITY_BYTES = 1 << 20;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[CAPACITY_BYTES]);
    private int end;

    void put(int sender, DirectBuffer buffer, int offset, int length) {
        bytes.putInt(end, sender);
        bytes.putInt(end + Integer.BYTES, length);
        bytes.putBytes(end + HEADER_BYTES, buffer, offset, length);
        end += HEADER_BYTES + BitUtil.align(length, Integer.BYTES);
    }

    /** Hands over everything, and returns how many datagrams that was. */
    int drain(Recipient recipient) {
        int count = 0;
        for (int at = 0, length; at < end; at += HEADER_BYTES + BitUtil.align(length, Integer.BYTES), count++) {
            length = bytes.getInt(at + Integer.BYTES);
            recipient.onMail(bytes.getInt(at), bytes, at + HEADER_BYTES, length);
        }
        end = 0;
        return count;
    }

    @FunctionalInterface
    interface Recipient {
        void onMail(int sender, DirectBuffer buffer, int offset, int length);
    }
}
