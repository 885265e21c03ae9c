package dev.lightcone.internal.feed;

import dev.lightcone.internal.remote.LinkMeter;
import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which bytes of a tape go to one follower next. Each packet repeats what the last few brought, so one loss costs
 * one packet's time. Where those repeats would need packets of their own, {@link Parity} takes their place. Only what stays
 * lost needs a repair, which the receiver asks for by its holes.
 */
final class Outflow {
    static final int PACKET_BYTES = 960;

    /** Three of the longest commands fit, so that they needn't wait a round trip for each other. */
    static final int WINDOW_BYTES = 128 * PACKET_BYTES;

    private static final int QUEUEING_WINDOW_BYTES = 4 * PACKET_BYTES;
    /** A tick of 64 seats may take a few packets. More than that is a long command or a backlog, and goes once. */
    private static final int MOST_REPEATED_BYTES = 3 * PACKET_BYTES;

    /** So many parities for each piece that is expected to be lost stall no more ticks than repeats would. */
    private static final int PARITIES_PER_LOSS = 7;

    private static final int MOST_PARITIES_PER_PIECE = 2;
    private static final int PACKETS_PER_POLL = 16;
    private static final int MOST_COPIES = 8;
    private static final int MOST_BYTES_PER_SECOND = 4 << 20;

    /** Sends one packet at a time. */
    interface Sink {
        void send(long from, long to);

        void sendParity(ParityWriter parities);
    }

    private final Time time;
    private final LinkMeter meter;
    private final @Nullable ParityWriter parities;
    private final Sink sink;
    private final Ration ration;
    private final Outages outages;
    /** Where the news of each of the last packets began. */
    private final long[] starts = new long[MOST_COPIES];

    private final long[] holes = new long[2 * Inflow.MOST_HOLES];
    private int holeCount;
    private int packets;
    private int repeatsLeft;
    private int budget;
    private long bytesPerSecond = MOST_BYTES_PER_SECOND;
    private long acked;
    private long sent;
    private long sentNs;
    private long repaired;
    private long repairedNs;

    Outflow(Time time, LinkMeter meter, @Nullable ParityWriter parities, Sink sink) {
        this.time = time;
        this.meter = meter;
        this.parities = parities;
        this.sink = sink;
        ration = new Ration(time, Timings.FLOW_INTERVAL_NS);
        outages = new Outages(time);
    }

    long acked() {
        return acked;
    }

    long sent() {
        return sent;
    }

    /** Limits all that is sent, repeats and repairs included, whatever the receiver claims. */
    void setRate(long mostBytesPerSecond) {
        bytesPerSecond = Math.min(mostBytesPerSecond, MOST_BYTES_PER_SECOND);
    }

    /** Returns whether the last poll sent as many packets as one may. */
    boolean isSpent() {
        return budget == 0;
    }

    void restartAt(long position) {
        acked = position;
        sent = position;
        repaired = position;
        holeCount = 0;
        Arrays.fill(starts, position);
    }

    /** Takes the receiver's newest word. Its holes are pairs of offsets from the acknowledged position. */
    void onAck(int lowBits, DirectBuffer packet, int holesOffset, int holesLength) {
        long position = acked + (lowBits - (int) acked);
        if (position < acked || position > sent) {
            return;
        }
        acked = position;
        holeCount = Math.min(holesLength / (2 * Short.BYTES), Inflow.MOST_HOLES);
        for (int i = 0; i < 2 * holeCount; i++) {
            int offset = Short.toUnsignedInt(packet.getShort(holesOffset + i * Short.BYTES, ByteOrder.LITTLE_ENDIAN));
            holes[i] = Math.min(acked + offset, sent);
        }
    }

    /**
     * Sends what is due, up to a position.
     *
     * @param reportedLoss what the receiver says that it loses, in 1/256
     * @param repeatNs the time between two copies, if no news carry them
     */
    void poll(long limit, int reportedLoss, long repeatNs) {
        if (!ration.hasRoom()) {
            return;
        }
        budget = PACKETS_PER_POLL;
        long timeoutNs = Math.max(meter.slowRoundTripNs(), meter.latestRoundTripNs()) + repeatNs;
        repair(timeoutNs);
        long end = Math.min(limit, acked + (meter.isQueueing() ? QUEUEING_WINDOW_BYTES : WINDOW_BYTES));
        if (end > sent) {
            sendNews(end, reportedLoss);
        } else if (acked < sent && repeatsLeft > 0 && time.since(sentNs) >= repeatNs) {
            repeatsLeft--;
            sendNews(sent, reportedLoss);
        } else if (acked < sent && time.since(sentNs) > timeoutNs + Timings.FLOW_INTERVAL_NS) {
            send(Math.max(acked, sent - PACKET_BYTES), sent); // which shows any earlier loss as a hole
        }
    }

    private void sendNews(long end, int reportedLoss) {
        int losses = meter.lossesToAllow(reportedLoss);
        boolean isBurst = end - sent > MOST_REPEATED_BYTES || meter.isQueueing();
        int repeats = isBurst ? 0 : Math.min(losses + 1, MOST_COPIES - 1);
        // Until a link has shown some loss, repeats aren't worth a packet of their own.
        long earliest = Math.max(acked, end - Math.max(PACKET_BYTES, end - sent) * (losses + 1));
        long from = sent;
        for (int i = 1; i <= repeats; i++) {
            long start = Math.max(acked, starts[(packets - i) & (MOST_COPIES - 1)]);
            from = start >= earliest ? Math.min(from, start) : from;
        }
        starts[packets++ & (MOST_COPIES - 1)] = sent;
        repeatsLeft = end > sent ? repeats : repeatsLeft;
        // Parities take several ticks to make up for an outage, where repeats take one.
        boolean isScattered = losses > 0 && !outages.areExpected();
        if (parities != null && isScattered && !isBurst && end - from > PACKET_BYTES) {
            sendPieces(end);
            sendParities(parities, from, repeats, Math.max(meter.loss(), reportedLoss));
        } else {
            sent = Math.max(sent, send(from, end));
        }
    }

    /** A piece has a packet to itself, so that a loss is one unknown. */
    private void sendPieces(long end) {
        for (int left = pieces(end - sent); left > 0; left--) {
            sent = send(sent, sent + (end - sent) / left);
        }
    }

    /** Covers the news from a position on, which is among that of the last packets, cut as it was sent. */
    private void sendParities(ParityWriter writer, long from, int repeats, int loss) {
        writer.restartAt(from);
        long position = from;
        int mostPieces = 0;
        for (int i = repeats; i >= 0; i--) {
            long end = i == 0 ? sent : starts[(packets - i) & (MOST_COPIES - 1)];
            int pieces = pieces(end - position);
            mostPieces = Math.max(mostPieces, pieces);
            for (int left = pieces; left > 0; left--) {
                int length = (int) (end - position) / left;
                writer.addPiece(length);
                position += length;
            }
        }
        int due = Math.min((mostPieces * loss * PARITIES_PER_LOSS + 255) / 256, mostPieces * MOST_PARITIES_PER_PIECE);
        for (; due > 0 && budget > 0 && ration.hasRoom(); due--, budget--) {
            sink.sendParity(writer);
            ration.spend(writer.length(), bytesPerSecond);
            sentNs = time.nowNs();
        }
    }

    private static int pieces(long bytes) {
        return (int) Math.max(0, (bytes + Parity.PIECE_BYTES - 1) / Parity.PIECE_BYTES);
    }

    private void repair(long timeoutNs) {
        repaired = time.since(repairedNs) > timeoutNs ? acked : repaired;
        for (int i = 0; i < holeCount; i++) {
            outages.onHole(holes[2 * i], holes[2 * i + 1], sent - starts[(packets - 1) & (MOST_COPIES - 1)]);
            long from = Math.max(holes[2 * i], repaired);
            if (from < holes[2 * i + 1]) {
                repairedNs = repaired <= acked ? time.nowNs() : repairedNs;
                repaired = send(from, holes[2 * i + 1]);
            }
        }
        holeCount = 0;
    }

    /** Returns how far the poll's budget took it. */
    private long send(long from, long to) {
        long position = from;
        for (; position < to && budget > 0 && ration.hasRoom(); budget--) {
            long next = Math.min(to, position + PACKET_BYTES);
            sink.send(position, next);
            ration.spend((int) (next - position), bytesPerSecond);
            position = next;
            sentNs = time.nowNs();
        }
        return position;
    }
}
