package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.FragmentEncoder;
import dev.lightcone.internal.codecs.wire.Packing;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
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
    private static final int MOST_CONTROL_BYTES = 256 * 1024;

    /** Whatever a peer asks for, or fails to acknowledge. A full queue may go at once. */
    private static final int CONTROL_BYTES_PER_SECOND = 64 * 1024;

    /** A fragment that is lost twice holds the window for three round trips: this suits 100 Mbit/s at 200 ms. */
    private static final int BULK_WINDOW = 8192;

    /** What any peer can make this one hold, while no large message is expected of it. */
    private static final int LEAST_BULK_WINDOW = 1024;

    /** A loop that spins would otherwise answer each bulk fragment. */
    private static final long BULK_RECEIPT_INTERVAL_NS = 4 * Time.MS;

    private final int link;
    private final LinkMeter meter;
    private final Time time;
    private final DeflateBudget deflating;
    private final RandomGenerator entropy;
    private final Ration controlRation;
    private final OutboundLane[] outbound = new OutboundLane[2];
    private final InboundLane[] inbound = new InboundLane[2];
    private final List<OutboundLane.Fragment> due = new ArrayList<>();
    private final FragmentEncoder fragmentEncoder = new FragmentEncoder();
    private final ReceiptEncoder receiptEncoder = new ReceiptEncoder();
    private BulkPacer pacer;
    private double mostFragmentsPerSecond = Double.POSITIVE_INFINITY;
    private int ownEnd;
    private int theirEnd;
    private int theirOldEnd;
    private long replacedNs;
    private long bulkReceiptNs = Time.NEVER;
    private int mostBulkBytes;
    private boolean isBusy;

    Channel(int link, LinkMeter meter, Time time, DeflateBudget deflating, RandomGenerator entropy) {
        this.time = time;
        this.link = link;
        this.meter = meter;
        this.deflating = deflating;
        this.entropy = entropy;
        controlRation = new Ration(time, MOST_CONTROL_BYTES * Time.SECOND / CONTROL_BYTES_PER_SECOND);
        ownEnd = entropy.nextInt() | 1;
        restart();
    }

    /** Queues a control message, unless the peer has long stopped acknowledging: its senders all try again. */
    public void send(Message message) {
        if (outbound[CONTROL].queuedBytes() < MOST_CONTROL_BYTES) {
            outbound[CONTROL].add(message);
            isBusy = true;
        }
    }

    /** Queues a control message that the peer hasn't asked for, and starts its ration afresh. */
    public void announce(Message message) {
        controlRation.refill();
        send(message);
    }

    /** Queues a bulk message, which is compressed on its way. Callers keep the lane short by waiting for {@link #isBulkIdle()}. */
    public void sendBulk(Message message) {
        outbound[BULK].add(message);
        isBusy = true;
    }

    public boolean isIdle() {
        return outbound[CONTROL].isIdle();
    }

    /** Returns whether a control message sent now would have to wait behind others. */
    public boolean hasBacklog() {
        return outbound[CONTROL].queuedBytes() > CONTROL_BURST * Piece.MOST_BYTES || outbound[CONTROL].isWindowFull();
    }

    public boolean isBulkIdle() {
        return outbound[BULK].isIdle();
    }

    /** Sends bulk data no faster than this, even if the link would take more. */
    public void limitBulk(long bytesPerSecond) {
        mostFragmentsPerSecond = (double) bytesPerSecond / Piece.MOST_BYTES;
    }

    /** Sets the size of the largest bulk message that is kept, also of one under way; at first none is. */
    public void expectBulk(int mostBytes) {
        mostBulkBytes = mostBytes;
        inbound[BULK].limit(mostBytes);
    }

    public double bulkProgress() {
        return inbound[BULK].progress();
    }

    public long bulkFragmentsReceived() {
        return inbound[BULK].fragmentsReceived();
    }

    public void onFragment(FragmentDecoder fragment) {
        int lane = lane(fragment.lane());
        Piece piece = Piece.of(fragment);
        MalformedException.unless(lane == BULK || piece.packing() == Packing.PLAIN, "a compressed control message");
        isBusy = true;
        if (isCurrent(fragment.from(), fragment.to())) {
            inbound[lane].onPiece(
                    fragment.sequence(), fragment.nonce(), piece, lane == BULK ? bulkWindow() : CONTROL_WINDOW);
        } else {
            inbound[lane].oweReceipt(); // which tells the sender of this end
        }
    }

    public void onReceipt(ReceiptDecoder receipt) {
        int lane = lane(receipt.lane());
        Runs later = new Runs(Wire.bytes(receipt::wrapLater));
        if (isCurrent(receipt.from(), receipt.to())
                && !outbound[lane].onReceipt(receipt.next(), later, receipt.proof(), time.nowNs())) {
            reopen(); // The receiver lies, or holds what an earlier stream sent under these numbers.
            inbound[CONTROL].oweReceipt();
            isBusy = true;
        }
    }

    /** Returns the next message that has arrived, if any. */
    public @Nullable Message poll() {
        Message message = inbound[CONTROL].poll(MOST_CONTROL_BYTES);
        return message != null ? message : inbound[BULK].poll(mostBulkBytes);
    }

    /** Slows the bulk data down, whatever its receiver says. */
    void onOwnLineFull() {
        pacer.onOwnLineFull();
    }

    /** Returns whether flushing may have work. */
    boolean isBusy() {
        return isBusy;
    }

    /** Sends the receipts and control fragments that are due, and returns their bytes. A silent peer is only probed. */
    int flushMessages(boolean isSilent, Packet packet) {
        int bytes = 0;
        if (inbound[CONTROL].owesReceipt()) {
            bytes += sendReceipt(CONTROL, packet);
        }
        if (inbound[BULK].owesReceipt() && time.since(bulkReceiptNs) >= BULK_RECEIPT_INTERVAL_NS) {
            bulkReceiptNs = time.nowNs();
            bytes += sendReceipt(BULK, packet);
        }
        if (!isIdle()) {
            outbound[CONTROL].findLosses(time.nowNs(), reorderNs(), isSilent ? Time.SECOND / 2 : timeoutNs());
            int sent = sendFragments(CONTROL, controlRation.hasRoom() ? CONTROL_BURST : 0, packet);
            controlRation.spend(sent, CONTROL_BYTES_PER_SECOND);
            bytes += sent;
        }
        return bytes;
    }

    /** Sends the bulk fragments that are due, and returns their bytes. */
    int flushBulk(boolean isSilent, Transport transport, Packet packet) {
        int bytes = 0;
        if (!isBulkIdle() && !isSilent && transport.isReachable(link)) {
            Flight flight = outbound[BULK].flight();
            long answerNs = Math.max(meter.latestRoundTripNs(), flight.roundTripNs()) + flight.gapNs();
            outbound[BULK].findLosses(time.nowNs(), reorderNs(), Math.max(timeoutNs(), answerNs) * 3 / 2);
            bytes += sendFragments(BULK, pacer.allowance(mostFragmentsPerSecond), packet);
            pacer.onSent(due.size());
        }
        isBusy = !isIdle() || !isBulkIdle() || inbound[BULK].owesReceipt();
        return bytes;
    }

    private long timeoutNs() {
        return meter.slowRoundTripNs() + time.pollIntervalNs() + 25 * Time.MS;
    }

    private long reorderNs() {
        return 4 * meter.jitterNs() + 2 * Time.MS;
    }

    private int sendReceipt(int lane, Packet packet) {
        receiptEncoder.wrap(packet.buffer(), packet.open(ReceiptEncoder.TEMPLATE_ID));
        inbound[lane].writeReceipt(receiptEncoder.from(ownEnd).to(theirEnd).lane((short) lane));
        packet.close(receiptEncoder.encodedLength());
        return packet.send(link);
    }

    private int sendFragments(int lane, int most, Packet packet) {
        due.clear();
        outbound[lane].collect(time.nowNs(), most, due);
        int bytes = 0;
        for (OutboundLane.Fragment fragment : due) {
            fragmentEncoder
                    .wrap(packet.buffer(), packet.open(FragmentEncoder.TEMPLATE_ID))
                    .from(ownEnd)
                    .to(theirEnd)
                    .lane((short) lane)
                    .sequence(fragment.sequence)
                    .nonce(fragment.nonce);
            fragment.piece.write(fragmentEncoder);
            packet.close(fragmentEncoder.encodedLength());
            bytes += packet.send(link);
        }
        return bytes;
    }

    private int bulkWindow() {
        return Math.max(LEAST_BULK_WINDOW, Math.min(BULK_WINDOW, mostBulkBytes / Piece.MOST_BYTES));
    }

    private boolean isCurrent(int from, int to) {
        if (from == theirOldEnd) {
            if (time.since(replacedNs) > Timings.SILENCE_NS) {
                reopen(); // No straggler comes this late, so the process that was taken for dead lives.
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

    /** Forgets all that was sent and received. Only a new end makes the other peer start afresh too. */
    private void reopen() {
        ownEnd = ownEnd == -1 ? 1 : ownEnd + 1;
        theirEnd = 0;
        theirOldEnd = 0;
        restart();
    }

    private void restart() {
        outbound[CONTROL] = new OutboundLane(CONTROL_WINDOW, () -> false, entropy);
        outbound[BULK] = new OutboundLane(BULK_WINDOW, deflating::take, entropy);
        inbound[CONTROL] = new InboundLane(time);
        inbound[BULK] = new InboundLane(time);
        pacer = new BulkPacer(time, meter, outbound[BULK].flight());
    }

    private static int lane(int lane) {
        MalformedException.unless(lane <= BULK, "a lane");
        return lane;
    }
}
