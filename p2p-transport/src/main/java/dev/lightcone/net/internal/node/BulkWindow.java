package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Paces bulk packets from end to end, whatever the route. Marks among the packets are echoed, which shows what has
 * left the network and how long it queued. The window shrinks once queues would delay the ticks, or overflow.
 */
final class BulkWindow {
    private static final int LEAST_BYTES = 4 * 1024;
    private static final int FIRST_BYTES = 8 * 1024;
    private static final int MOST_BYTES = 512 * 1024;
    private static final long TOLERATED_QUEUE_NS = MILLISECONDS.toNanos(40);
    private static final long MARK_REPEAT_NS = MILLISECONDS.toNanos(50);
    private static final long IDLE_NS = MILLISECONDS.toNanos(500);

    /** Random loss is no reason to slow down, so only the loss of a quarter of this much is taken for congestion. */
    private static final int LOSS_SAMPLE_BYTES = 64 * 1024;

    private long windowBytes = FIRST_BYTES;
    private long sentBytes;
    private long receivedBytes;
    private long markedBytes;
    private long passedBytes;
    private long lastMarkNs;
    private long lastAskedNs = -2 * IDLE_NS;
    private long baseRoundTripNs;
    private long roundEndBytes;
    private long bestRoundTripNs;
    private boolean wasFull;
    private boolean hasCongested;
    private long sampleSentBytes;
    private long sampleArrivedBytes;
    private boolean isSampling;

    void onSent(int length) {
        sentBytes += length;
    }

    void onReceived(int length) {
        receivedBytes += length;
    }

    long receivedBytes() {
        return receivedBytes;
    }

    boolean hasRoom(long nowNs) {
        if (nowNs - lastAskedNs > IDLE_NS) {
            restart();
        }
        lastAskedNs = nowNs;
        wasFull |= isFull();
        return !isFull();
    }

    boolean isMarkDue(long nowNs) {
        return sentBytes - markedBytes >= Math.max(LEAST_BYTES / 2, windowBytes / 8)
                || (isFull() && nowNs - lastMarkNs >= MARK_REPEAT_NS);
    }

    /** Returns the count for the mark to carry. */
    long mark(long nowNs) {
        markedBytes = sentBytes;
        lastMarkNs = nowNs;
        return sentBytes;
    }

    void onEcho(long markBytes, long roundTripNs, long arrivedBytes) {
        if (markBytes <= passedBytes || markBytes > sentBytes || roundTripNs < 0) {
            return;
        }
        passedBytes = markBytes;
        baseRoundTripNs = Math.min(baseRoundTripNs, roundTripNs);
        bestRoundTripNs = Math.min(bestRoundTripNs, roundTripNs);
        if (markBytes < roundEndBytes) {
            return;
        }
        boolean isLossy = isLossy(markBytes, arrivedBytes);
        if (isLossy || bestRoundTripNs - baseRoundTripNs > TOLERATED_QUEUE_NS) {
            hasCongested = true;
            windowBytes = Math.max(LEAST_BYTES, windowBytes * 2 / 3);
        } else if (wasFull && roundTripNs - baseRoundTripNs <= TOLERATED_QUEUE_NS) {
            windowBytes = Math.min(MOST_BYTES, windowBytes + windowBytes / (hasCongested ? 8 : 2));
        }
        startRound();
    }

    /** Forgets what was learnt, after a break or on another route. */
    void restart() {
        windowBytes = FIRST_BYTES;
        passedBytes = sentBytes;
        markedBytes = sentBytes;
        baseRoundTripNs = Long.MAX_VALUE;
        hasCongested = false;
        isSampling = false;
        startRound();
    }

    private boolean isFull() {
        return sentBytes - passedBytes >= windowBytes;
    }

    private void startRound() {
        roundEndBytes = sentBytes;
        bestRoundTripNs = Long.MAX_VALUE;
        wasFull = false;
    }

    private boolean isLossy(long markBytes, long arrivedBytes) {
        long sent = markBytes - sampleSentBytes;
        if (isSampling && sent < LOSS_SAMPLE_BYTES) {
            return false;
        }
        boolean isLossy = isSampling && arrivedBytes - sampleArrivedBytes < sent * 3 / 4;
        isSampling = true;
        sampleSentBytes = markBytes;
        sampleArrivedBytes = arrivedBytes;
        return isLossy;
    }
}
