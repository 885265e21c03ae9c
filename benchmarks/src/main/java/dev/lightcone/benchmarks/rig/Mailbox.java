package dev.lightcone.benchmarks.rig;

import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Datagrams on their way to one peer: a copy in, and none out. Each is held for one more poll. With no latency at all,
 * the last peer to bind a tick would find the others bound, and skip its commitment.
 */
final class Mailbox {
    private static final int HALF_BYTES = 1 << 19;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    /** One half fills while the other waits. */
    private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[2 * HALF_BYTES]);

    private int fillingStart;
    private int fillingEnd;
    private int waitingEnd = HALF_BYTES;

    @FunctionalInterface
    interface Recipient {
        void onMail(int sender, DirectBuffer buffer, int offset, int length);
    }

    void put(int sender, DirectBuffer buffer, int offset, int length) {
        int at = fillingEnd;
        fillingEnd += footprint(length);
        Objects.checkIndex(fillingEnd - fillingStart, HALF_BYTES);
        bytes.putInt(at, sender);
        bytes.putInt(at + Integer.BYTES, length);
        bytes.putBytes(at + HEADER_BYTES, buffer, offset, length);
    }

    /** Hands over what was put before the previous call, and returns how many datagrams that was. */
    int deliver(Recipient recipient) {
        int waitingStart = HALF_BYTES - fillingStart;
        int count = 0;
        for (int at = waitingStart, length; at < waitingEnd; at += footprint(length), count++) {
            length = bytes.getInt(at + Integer.BYTES);
            recipient.onMail(bytes.getInt(at), bytes, at + HEADER_BYTES, length);
        }
        waitingEnd = fillingEnd;
        fillingStart = waitingStart;
        fillingEnd = waitingStart;
        return count;
    }

    private static int footprint(int length) {
        return HEADER_BYTES + BitUtil.align(length, Integer.BYTES);
    }
}
