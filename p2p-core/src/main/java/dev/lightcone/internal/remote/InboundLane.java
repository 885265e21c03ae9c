package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.Packing;
import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The receiving half of one ordered stream of messages: sorts the pieces, and says which it has. */
final class InboundLane {
    /** A gap that closes may free hundreds. The rest wait for a later poll, and the sender keeps knocking until then. */
    private static final int INFLATED_BLOCKS_PER_POLL = 12;

    private record Arrival(Piece piece, int nonce) {}

    private final Time time;
    private final Map<Long, Arrival> early = new HashMap<>();
    private final Assembler assembler = new Assembler();
    private long next;
    private int takenNonces;
    private long polledNs = Time.NEVER;
    private int blocksLeft;
    private boolean owesReceipt;

    InboundLane(Time time) {
        this.time = time;
    }

    /** Keeps a piece that is less than {@code window} ahead. */
    void onPiece(long sequence, int nonce, Piece piece, int window) {
        owesReceipt = true;
        if (sequence >= next && sequence - next < window) {
            early.put(sequence, new Arrival(piece, nonce));
        }
    }

    /** Returns the next whole message. One of more than {@code mostBytes} is taken off the lane but not kept. */
    @Nullable
    Message poll(int mostBytes) {
        if (polledNs != time.nowNs()) {
            polledNs = time.nowNs();
            blocksLeft = INFLATED_BLOCKS_PER_POLL;
        }
        for (Arrival arrival; blocksLeft > 0 && (arrival = early.remove(next)) != null; ) {
            next++;
            takenNonces += arrival.nonce;
            blocksLeft -= arrival.piece.packing() == Packing.DEFLATED_END ? 1 : 0;
            Message message = assembler.add(arrival.piece, mostBytes);
            if (message != null) {
                return message;
            }
        }
        return null;
    }

    /** Lets go of the message under way if it has more than so many bytes. */
    void limit(int mostBytes) {
        assembler.limit(mostBytes);
    }

    /** Returns how much of the message under way has arrived, from 0 to 1. */
    double progress() {
        return assembler.progress();
    }

    long fragmentsReceived() {
        return next;
    }

    boolean owesReceipt() {
        return owesReceipt;
    }

    void oweReceipt() {
        owesReceipt = true;
    }

    void writeReceipt(ReceiptEncoder receipt) {
        BitSet later = new BitSet();
        early.keySet().forEach(sequence -> later.set((int) (sequence - next)));
        int listed = Runs.write(later, receipt.next(next));
        receipt.proof(takenNonces
                + early.entrySet().stream()
                        .filter(it -> it.getKey() - next < listed)
                        .mapToInt(it -> it.getValue().nonce)
                        .sum());
        owesReceipt = false;
    }
}
