package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Works out the lost pieces of a feed from {@link Parity parities}, each of which is one equation over them. */
final class Mender {
    private static final int MOST_EQUATIONS = 8;

    private record Piece(long position, int length) {}

    /** The sum is that of these pieces, each times its factor. */
    private static final class Equation {
        final Map<Piece, Integer> factors = new LinkedHashMap<>();
        final byte[] sum = new byte[Parity.PIECE_BYTES];

        void add(int multiple, Equation other) {
            Parity.add(sum, multiple, other.sum, 0, sum.length);
            other.factors.forEach(
                    (piece, factor) -> factors.merge(piece, Parity.times(multiple, factor), (a, b) -> a ^ b));
            factors.values().removeIf(factor -> factor == 0);
        }
    }

    private final Inflow in;
    private final ArrayDeque<Equation> equations = new ArrayDeque<>();
    private final byte[] known = new byte[Parity.PIECE_BYTES];

    Mender(Inflow in) {
        this.in = in;
    }

    void forget() {
        equations.clear();
    }

    void onParity(ParityDecoder parity, DirectBuffer packet) {
        int lengthsOffset = parity.limit() + Byte.BYTES;
        int lengthsEnd = Wire.afterBytes8(packet, parity.limit());
        int sumLength = Wire.afterBytes16(packet, lengthsEnd) - lengthsEnd - Short.BYTES;
        int pieces = (lengthsEnd - lengthsOffset) / Short.BYTES;
        MalformedException.unless(pieces <= Parity.MOST_PIECES && sumLength <= Parity.PIECE_BYTES, "a parity");
        long start = in.positionOf(parity.position());
        long end = start;
        for (int piece = 0; piece < pieces; piece++) {
            int length = packet.getShort(lengthsOffset + piece * Short.BYTES, ByteOrder.LITTLE_ENDIAN);
            MalformedException.unless(length > 0 && length <= sumLength, "a piece of a parity");
            end += length;
        }
        if (end <= in.end()) {
            return;
        }
        Equation equation = new Equation();
        packet.getBytes(lengthsEnd + Short.BYTES, equation.sum, 0, sumLength);
        for (int piece = 0; piece < pieces; piece++) {
            int length = packet.getShort(lengthsOffset + piece * Short.BYTES, ByteOrder.LITTLE_ENDIAN);
            equation.factors.put(new Piece(start, length), Parity.factor(parity.number(), piece));
            start += length;
        }
        if (equations.size() == MOST_EQUATIONS) {
            equations.remove();
        }
        equations.add(equation);
        mend();
    }

    /** Hands on each piece that follows from what has come. */
    void mend() {
        if (!equations.isEmpty()) {
            equations.forEach(this::takeOutWhatIsHeld);
            equations.forEach(this::eliminateWith);
            equations.forEach(this::handOnIfSolved);
            equations.removeIf(it -> it.factors.size() <= 1 || it.factors.size() > Parity.MOST_PIECES);
        }
    }

    private void takeOutWhatIsHeld(Equation equation) {
        equation.factors.entrySet().removeIf(term -> {
            Piece piece = term.getKey();
            boolean isHeld = in.copy(piece.position, known, piece.length);
            if (isHeld) {
                Parity.add(equation.sum, term.getValue(), known, 0, piece.length);
            }
            return isHeld;
        });
    }

    /** A step of Gauss-Jordan: leaves an equation's first piece in no other. */
    private void eliminateWith(Equation pivot) {
        pivot.factors.entrySet().stream().findFirst().ifPresent(first -> {
            for (Equation other : equations) {
                Integer factor = other.factors.get(first.getKey());
                if (other != pivot && factor != null) {
                    other.add(Parity.over(factor, first.getValue()), pivot);
                }
            }
        });
    }

    private void handOnIfSolved(Equation equation) {
        if (equation.factors.size() == 1) {
            equation.factors.forEach((piece, factor) -> {
                byte[] bytes = new byte[piece.length];
                Parity.add(bytes, Parity.over(1, factor), equation.sum, 0, bytes.length);
                in.take(piece.position, new UnsafeBuffer(bytes), 0, bytes.length);
            });
        }
    }
}
