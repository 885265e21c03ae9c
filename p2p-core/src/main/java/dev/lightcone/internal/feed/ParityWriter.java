package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.ParityEncoder;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Tape;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;

/** Lists adjoining pieces of a tape, and writes parities of them. */
final class ParityWriter {
    private final ParityEncoder encoder = new ParityEncoder();
    private final UnsafeBuffer lengths = new UnsafeBuffer(new byte[Parity.MOST_PIECES * Short.BYTES]);
    private final byte[] sum = new byte[Parity.PIECE_BYTES];
    private long start;
    private int pieces;
    private int longest;
    private int number;

    void restartAt(long position) {
        start = position;
        pieces = 0;
        longest = 0;
    }

    void addPiece(int length) {
        lengths.putShort(pieces++ * Short.BYTES, (short) length, ByteOrder.LITTLE_ENDIAN);
        longest = Math.max(longest, length);
    }

    /** Returns the bytes of a parity. */
    int length() {
        return longest;
    }

    /** Adds a frame with another parity than the last. */
    void write(Tape tape, int stream, Packet packet) {
        number = (number + 1) & 0xFF;
        Arrays.fill(sum, (byte) 0);
        for (int piece = 0, index = tape.index(start); piece < pieces; piece++) {
            int length = lengths.getShort(piece * Short.BYTES, ByteOrder.LITTLE_ENDIAN);
            Parity.add(sum, Parity.factor(number, piece), tape.array(), index, length);
            index += length;
        }
        encoder.wrap(packet.buffer(), packet.open(ParityEncoder.TEMPLATE_ID)).stream((short) stream)
                .number((short) number)
                .position((int) start)
                .putLengths(lengths, 0, pieces * Short.BYTES)
                .putSum(sum, 0, longest);
        packet.close(encoder.encodedLength());
    }
}
