package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.FragmentEncoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reliable, ordered messages to and from one peer, for all that is rare or large. Bulk messages have a lane of their
 * own, so that a checkpoint never holds up a verdict. If the peer restarts, what was queued for it is dropped.
 */
public final class Channel {
    private static final int CONTROL = 0;
    private static final int BULK = 1;
    private static final int CONTROL_WINDOW = 32;
    private static final int CONTROL_BURST = 8;
    private static final int BULK_WINDOW = 1024;
    private static final int MOST_CONTROL_BYTES = 256 * 1024;

    private final int link;
    private final LinkMeter meter;
    private final Time time;
    private final OutboundLane[] outbound = new OutboundLane[2];
    private final InboundLane[] inbound = new InboundLane[2];
    private final List<OutboundLane.Fragment> due = new ArrayList<>();
    private final FragmentEncoder fragmentEncoder = new FragmentEncoder();
    private final ReceiptEncoder receiptEncoder = new ReceiptEncoder();
    private final BulkPacer pacer = new BulkPacer();
    private int ownEnd;
    private int theirEnd;
    private int theirOldEnd;
    private long replacedNs;
    private int mostBulkBytes;
    private boolean isBusy;

    Channel(int link, LinkMeter meter, Time time, int ownEnd) {
        this.time = time;
        this.link = link;
        this.meter = meter;
        this.ownEnd = ownEnd;
        restart();
    }

    /** Queues a control message, unless the peer has long stopped acknowledging: its senders all try again. */
    public void send(Message message) {
        if (outbound[CONTROL].queuedBytes() < MOST_CONTROL_BYTES) {
            outbound[CONTROL].add(message);
            isBusy = true;
        }
    }

    /** Queues a bulk message. Callers keep the lane short by waiting for {@link #isBulkIdle()}. */
    public void sendBulk(Message message) {
        outbound[BULK].add(message);
        isBusy = true;
    }

    public boolean isIdle() {
        return outbound[CONTROL].isIdle();
    }

    /** Returns whether a control message sent now would have to wait behind others. */
    public boolean hasBacklog() {
        return outbound[CONTROL].queuedBytes() > CONTROL_BURST * OutboundLane.FRAGMENT_BYTES
                || outbound[CONTROL].isWindowFull();
    }

    public boolean isBulkIdle() {
        return outbound[BULK].isIdle();
    }

    /** Sends bulk data no faster than this, even if the link would take more. */
    public void limitBulk(long bytesPerSecond) {
        pacer.limit((double) bytesPerSecond / OutboundLane.FRAGMENT_BYTES);
    }

    /** Sets the size of the largest bulk message that is kept; at first none is. */
    public void expectBulk(int mostBytes) {
        mostBulkBytes = mostBytes;
    }

    public double bulkProgress() {
        return inbound[BULK].progress();
    }

    public long bulkFragmentsReceived() {
        return inbound[BULK].fragmentsReceived();
    }

    public void onFragment(FragmentDecoder fragment) {
        int lane = lane(fragment.lane());
        isBusy = true;
        if (isCurrent(fragment.from(), fragment.to())) {
            inbound[lane].onFragment(fragment);
        } else {

            inbound[lane].oweReceipt(); // which tells the sender of this end
        }
    }

    public void onReceipt(ReceiptDecoder receipt) {
        int lane = lane(receipt.lane());
        BitSet later = BitSet.valueOf(Wire.bytes(receipt::wrapLater));
        if (isCurrent(receipt.from(), receipt.to())) {
            outbound[lane].onReceipt(receipt.next(), later);
        }
    }

    /** Returns the next message that has arrived, if any. */
    public @Nullable Message poll() {
        Message message = inbound[CONTROL].poll(MOST_CONTROL_BYTES);
        return message != null ? message : inbound[BULK].poll(mostBulkBytes);
    }

    /** Returns whether {@link #flush} may have work. */
    boolean isBusy() {
        return isBusy;
    }

    /** Sends the receipts and fragments that are due, and returns their bytes. A silent peer is only probed. */
    int flush(boolean isSilent, Transport transport, Packet packet) {
        long timeoutNs = isSilent ? Time.SECOND / 2 : meter.slowRoundTripNs() + time.pollIntervalNs() + 25 * Time.MS;
        int bytes = 0;
        for (int lane = CONTROL; lane <= BULK; lane++) {
            if (inbound[lane].owesReceipt()) {
                receiptEncoder.wrap(packet.buffer(), packet.open(ReceiptEncoder.TEMPLATE_ID));
                inbound[lane].writeReceipt(
                        receiptEncoder.from(ownEnd).to(theirEnd).lane((short) lane));
                packet.close(receiptEncoder.encodedLength());
                bytes += packet.send(link);
            }
        }
        if (!isIdle()) {
            bytes += flush(CONTROL, CONTROL_BURST, time.nowNs(), timeoutNs, packet);
        }
        if (!isBulkIdle() && !isSilent && transport.hasRoom(link)) {
            bytes += flush(BULK, pacer.allowance(time, meter), time.nowNs(), 2 * timeoutNs, packet);
            pacer.onSent(due.size());
        }
        isBusy = !isIdle() || !isBulkIdle();
        return bytes;
    }

    private int flush(int lane, int most, long nowNs, long timeoutNs, Packet packet) {
        due.clear();
        outbound[lane].collect(nowNs, 4 * meter.jitterNs() + 2 * Time.MS, timeoutNs, most, due);
        int bytes = 0;
        for (OutboundLane.Fragment fragment : due) {
            fragmentEncoder
                    .wrap(packet.buffer(), packet.open(FragmentEncoder.TEMPLATE_ID))
                    .from(ownEnd)
                    .to(theirEnd)
                    .lane((short) lane)
                    .templateId((short) fragment.message.templateId())
                    .messageLength(fragment.message.length())
                    .sequence(fragment.sequence)
                    .putBytes(fragment.message.array(), fragment.offset, fragment.length);
            packet.close(fragmentEncoder.encodedLength());
            bytes += packet.send(link);
        }
        return bytes;
    }

    private boolean isCurrent(int from, int to) {
        if (from == theirOldEnd) {
            if (time.since(replacedNs) > Timings.SILENCE_NS) {
                reopen();
            }
            return false;
        }
        if (from != theirEnd) {
            if (theirEnd != 0) {
                theirOldEnd = theirEnd;
                replacedNs = time.nowNs();
                restart();
            }
            theirEnd = from;
        }
        return to == ownEnd || to == 0;
    }

    /**
     * No straggler comes this late, so the process that was taken for dead lives. What it has sent and received is
     * forgotten here, and only a new end makes it start afresh too.
     */
    private void reopen() {
        ownEnd = ownEnd == -1 ? 1 : ownEnd + 1;
        theirEnd = 0;
        theirOldEnd = 0;
        restart();
    }

    private void restart() {
        outbound[CONTROL] = new OutboundLane(CONTROL_WINDOW);
        outbound[BULK] = new OutboundLane(BULK_WINDOW);
        inbound[CONTROL] = new InboundLane(CONTROL_WINDOW);
        inbound[BULK] = new InboundLane(BULK_WINDOW);
    }

    private static int lane(int lane) {
        MalformedException.unless(lane <= BULK, "a lane");
        return lane;
    }
}
