package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The receiving half of one ordered stream of messages: sorts the fragments and joins them. */
final class InboundLane {
    private static final byte[] EMPTY = {};

    private final int window;
    private final Map<Long, Piece> early = new HashMap<>();
    private long next;
    private byte[] bytes = EMPTY;
    private int received;
    private int expected;
    private int templateId;
    private boolean isWanted;
    private boolean owesReceipt;

    /** The message's fields are repeated in each fragment; those of the first count. */
    private record Piece(int templateId, int messageLength, UnsafeBuffer bytes) {}

    InboundLane(int window) {
        this.window = window;
    }

    void onFragment(FragmentDecoder fragment) {
        long sequence = fragment.sequence();
        byte[] payload = Wire.bytes(fragment::wrapBytes);
        MalformedException.unless(fragment.messageLength() >= 0, "a message's length");
        owesReceipt = true;
        if (sequence >= next && sequence - next < window) {
            early.put(sequence, new Piece(fragment.templateId(), fragment.messageLength(), new UnsafeBuffer(payload)));
        }
    }

    /** Returns the next whole message. One of more than {@code mostBytes} is taken off the lane but not kept. */
    @Nullable
    Message poll(int mostBytes) {
        for (Piece piece; (piece = early.remove(next)) != null; ) {
            next++;
            if (received == 0) {
                templateId = piece.templateId;
                expected = piece.messageLength;
                isWanted = expected <= mostBytes;
            }
            int length = Math.min(piece.bytes.capacity(), expected - received);
            if (isWanted) {
                keep(piece.bytes, length);
            }
            received += length;
            if (received == expected) {
                Message message = new Message(templateId, bytes, expected);
                bytes = EMPTY;
                received = 0;
                if (isWanted) {
                    return message;
                }
            }
        }
        return null;
    }

    /** Returns how much of the message under way has arrived, from 0 to 1. */
    double progress() {
        return received == 0 ? 0 : (double) received / expected;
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
        byte[] bits = later.toByteArray();
        receipt.next(next).putLater(bits, 0, bits.length);
        owesReceipt = false;
    }

    /** Memory grows with what has arrived, not with what is claimed. */
    private void keep(DirectBuffer piece, int length) {
        if (received + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(expected, 4L * (received + length)));
        }
        piece.getBytes(0, bytes, received, length);
    }
}
