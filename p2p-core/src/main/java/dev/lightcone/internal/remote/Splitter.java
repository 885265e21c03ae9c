package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.Packing;
import dev.lightcone.internal.wire.Message;
import java.util.Arrays;
import java.util.zip.Deflater;

/** Cuts one message into pieces as they are needed, and compresses those blocks of it for which there is time. */
final class Splitter {
    private static final byte[] EMPTY = {};
    private static final int MOST_SKIPPED_BYTES = 32 * Piece.BLOCK_BYTES;

    private final Message message;
    private int offset;
    private byte[] block = EMPTY;
    private int blockOffset;
    private int plainUntil;
    private int skippedBytes = Piece.BLOCK_BYTES;

    Splitter(Message message) {
        this.message = message;
    }

    /** Returns how many of the message's bytes are in no piece or block yet. */
    int remaining() {
        return message.length() - offset;
    }

    boolean isDone() {
        return remaining() == 0 && !isInBlock();
    }

    /** Returns whether the next piece might be the first of a block. */
    boolean mayDeflate() {
        return !isInBlock() && offset >= plainUntil && remaining() > Piece.MOST_BYTES;
    }

    /** Compresses the next block. If that saves too little, ever more is passed over before the next try. */
    void deflate() {
        int length = Math.min(Piece.BLOCK_BYTES, remaining());
        byte[] room = new byte[length - length / 16];
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            deflater.setInput(message.array(), offset, length);
            deflater.finish();
            int deflated = deflater.deflate(room);
            if (deflater.finished()) {
                block = Arrays.copyOf(room, deflated);
                blockOffset = 0;
                offset += length;
                skippedBytes = Piece.BLOCK_BYTES;
            } else {
                plainUntil = offset + skippedBytes;
                skippedBytes = Math.min(MOST_SKIPPED_BYTES, 2 * skippedBytes);
            }
        } finally {
            deflater.end();
        }
    }

    Piece next() {
        if (isInBlock()) {
            int length = Math.min(Piece.MOST_BYTES, block.length - blockOffset);
            blockOffset += length;
            return piece(isInBlock() ? Packing.DEFLATED : Packing.DEFLATED_END, block, blockOffset - length, length);
        }
        int length = Math.min(Piece.MOST_BYTES, remaining());
        offset += length;
        return piece(Packing.PLAIN, message.array(), offset - length, length);
    }

    private boolean isInBlock() {
        return blockOffset < block.length;
    }

    private Piece piece(Packing packing, byte[] array, int from, int length) {
        return new Piece(message.templateId(), message.length(), packing, array, from, length);
    }
}
