package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Packet;
import java.util.Arrays;

/**
 * Decides which part of this peer's own log goes to one other peer next.
 *
 * <p>Each packet repeats what the last few brought, in a {@link Recap} if it can, so one loss costs one packet's
 * time, not a round trip. Only a longer run of losses needs a repair from the acknowledged position.
 */
public final class Transmission {
    public static final int MOST_COPIES = 8;

    /** A lossless link's one repeat isn't worth the time to abridge it. */
    private static final int MOST_UNABRIDGED_COPIES = 2;

    private static final int MOST_IN_FLIGHT = 64 * 1024;
    /** A full line gets no longer repeats, or they would keep it full. */
    private static final int MOST_QUEUED_REPEAT = 128;

    /** Where the new bytes of each recent send began. */
    private final long[] starts = new long[MOST_COPIES];

    private int sends;
    private int stintTag;
    private long acknowledged;

    private long sent;
    private long lastSegmentStart;
    private long progressNs;
    private long rewoundNs = Time.NEVER;
    private boolean hasGap;
    private boolean isFollowed;

    /** Starts over if the log is another one. */
    public void follow(SeatLog log) {
        if (stintTag != log.stint().tag()) {
            stintTag = log.stint().tag();
            acknowledged = 0;

            sent = 0;
            lastSegmentStart = 0;
            isFollowed = false;
            hasGap = false;
            Arrays.fill(starts, 0);
        }
    }

    /** The latest word counts, also a lower one, since the peer may have restored; -1 if it doesn't know the log. */
    public void onAcknowledged(SeatLog log, long position, boolean isGap, long nowNs) {
        follow(log);
        isFollowed = position >= 0;
        long held = Math.max(0, Math.min(position, log.end()));
        if (held != acknowledged) {
            progressNs = nowNs;
        }
        acknowledged = held;

        sent = Math.max(sent, held);
        hasGap = isGap;
    }

    /** Returns whether the peer has said that it follows this log. */
    public boolean isFollowed() {
        return isFollowed;
    }

    public long unacknowledged() {
        return sent - acknowledged;
    }

    /** Returns whether there are bytes that were never sent, and may be. */
    public boolean hasNews(SeatLog log) {
        return sent < log.end() && sent - acknowledged < MOST_IN_FLIGHT;
    }

    /** Returns whether some bytes are unacknowledged and went out fewer than {@code copies} times. */
    public boolean hasRepeats(int copies) {
        return repeatFrom(copies) < sent;
    }

    /** Counts the unacknowledged bytes as lost if the peer reports a gap, or has been too slow to acknowledge. */
    public boolean rewindIfLost(long nowNs, long roundTripNs, long timeoutNs) {
        boolean isLost = acknowledged < sent
                && (hasGap ? nowNs - rewoundNs > roundTripNs : nowNs - Math.max(progressNs, rewoundNs) > timeoutNs);
        if (isLost) {
            rewoundNs = nowNs;
            sent = acknowledged;
            Arrays.fill(starts, acknowledged);
        }
        return isLost;
    }

    /**
     * Adds the first segment of a send, with its repeats. With nothing else to send, that is the last one if it is
     * unacknowledged: it shows the peer a gap if a whole backlog was lost, which slow forwards would hide from the
     * timeout.
     */
    public void writeFirst(
            SeatLog log, int copies, boolean isQueueing, long nowNs, Packet packet, SegmentEncoder segment) {
        long from = hasGap ? acknowledged : repeatFrom(copies);
        from = from < log.end() ? from : Math.max(acknowledged, lastSegmentStart);
        from = isQueueing && sent - from > MOST_QUEUED_REPEAT ? sent : from;
        if (acknowledged == sent) {
            progressNs = nowNs;
        }
        starts[++sends & (MOST_COPIES - 1)] = sent;
        onWritten(
                from,
                copies > MOST_UNABRIDGED_COPIES
                        ? log.writeAgain(from, sent, packet, segment)
                        : log.write(from, packet, segment));
    }

    /** Adds a further segment of a backlog, and returns whether that brought anything. */
    public boolean writeMore(SeatLog log, Packet packet, SegmentEncoder segment) {
        long from = sent;
        onWritten(from, log.write(from, packet, segment));
        return sent > from;
    }

    private void onWritten(long from, long end) {
        if (end > sent) {
            sent = end;
            lastSegmentStart = from;
        }
    }

    private long repeatFrom(int copies) {
        return Math.max(acknowledged, starts[(sends - copies + 2) & (MOST_COPIES - 1)]);
    }
}
