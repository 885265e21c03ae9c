package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.Packing;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Joins pieces, given in their order, into messages. Nothing is ever inflated beyond the length that was announced. */
public final class Assembler {
    private static final byte[] EMPTY = {};

    private byte[] bytes = EMPTY;
    private byte[] block = EMPTY;
    private int blockLength;
    private int received;
    private int expected;
    private int templateId;
    private boolean isUnderWay;
    private boolean isWanted;

    /**
     * Returns the message that this piece completes. One of more than {@code mostBytes} is passed over.
     *
     * @throws MalformedException for a bad block; the rest of its message is then passed over too
     */
    public @Nullable Message add(Piece piece, int mostBytes) {
        if (!isUnderWay) {
            isUnderWay = true;
            templateId = piece.templateId();
            expected = piece.messageLength();
            isWanted = expected <= mostBytes;
        }
        int length = Math.min(expected - received, span(piece));
        boolean isBad = isWanted && !keep(piece, length);
        if (isBad) {
            passOver();
        }
        received += length;
        Message message = received == expected ? finish() : null;
        MalformedException.unless(!isBad, "a compressed block");
        return message;
    }

    /** Passes over the rest of a message of more than so many bytes, and frees what it has of it. */
    void limit(int mostBytes) {
        if (expected > mostBytes) {
            passOver();
        }
    }

    /** Returns how much of the message under way has been joined, from 0 to 1. */
    double progress() {
        return isUnderWay ? (received + Math.min(blockLength, expected - received - 1.0)) / expected : 0;
    }

    /** Returns how far a piece moves a long message on. */
    private static int span(Piece piece) {
        return piece.packing() == Packing.PLAIN
                ? piece.length()
                : piece.packing() == Packing.DEFLATED_END ? Piece.BLOCK_BYTES : 0;
    }

    /** Returns false if the piece shows its block to be bad. */
    private boolean keep(Piece piece, int length) {
        if (piece.packing() == Packing.PLAIN) {
            bytes = withRoom(bytes, received + length, expected);
            System.arraycopy(piece.array(), piece.offset(), bytes, received, length);
            return blockLength == 0;
        }
        if (blockLength + piece.length() > Piece.BLOCK_BYTES) {
            return false;
        }
        block = withRoom(block, blockLength + piece.length(), Piece.BLOCK_BYTES);
        System.arraycopy(piece.array(), piece.offset(), block, blockLength, piece.length());
        blockLength += piece.length();
        return piece.packing() == Packing.DEFLATED || inflate(length);
    }

    private boolean inflate(int length) {
        bytes = withRoom(bytes, received + length, expected);
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(block, 0, blockLength);
            return inflater.inflate(bytes, received, length) == length && inflater.finished();
        } catch (DataFormatException e) {
            return false;
        } finally {
            inflater.end();
            blockLength = 0;
        }
    }

    private @Nullable Message finish() {
        Message message = isWanted ? new Message(templateId, bytes, expected) : null;
        passOver();
        received = 0;
        isUnderWay = false;
        return message;
    }

    private void passOver() {
        isWanted = false;
        bytes = EMPTY;
        block = EMPTY;
        blockLength = 0;
    }

    /** Memory grows with what has arrived, not with what is claimed. */
    private static byte[] withRoom(byte[] array, int length, int most) {
        return length <= array.length ? array : Arrays.copyOf(array, (int) Math.min(most, 4L * length));
    }
}
