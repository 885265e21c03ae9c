package dev.lightcone.samples.archers;

import dev.lightcone.math.Fixed;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Optional;

/**
 * "These archers: form up there, facing that way." The only command of the game, and all that crosses the network: seven
 * bytes, then a bit for each archer from the first selected to the last. An army of 750 moves for 101 bytes.
 *
 * @param heading in 256ths of a full turn
 * @param archers indexes into {@link Archers#archers}
 */
record Order(int x, int y, int heading, BitSet archers) {
    private static final int HEADER_BYTES = 7;

    /** Returns an order to form up at {@code place}, facing along {@code direction}. */
    static Order of(BitSet archers, Spot place, Spot direction) {
        int heading = Math.floorMod(direction.angle() / Field.angle(1, 256), 256);
        return new Order(Fixed.floor(place.x()), Fixed.floor(place.y()), heading, archers);
    }

    /** Reads a command, which a cheater may have filled with anything. */
    static Optional<Order> decode(ByteBuffer command) {
        if (command.remaining() < HEADER_BYTES || command.remaining() > HEADER_BYTES + Archers.COUNT / 8 + 1) {
            return Optional.empty();
        }
        int x = command.getShort();
        int y = command.getShort();
        int heading = Byte.toUnsignedInt(command.get());
        int first = command.getChar();
        BitSet archers = new BitSet();
        BitSet.valueOf(command).stream()
                .map(offset -> first + offset)
                .filter(index -> index < Archers.COUNT)
                .forEach(archers::set);
        return Optional.of(new Order(x, y, heading, archers));
    }

    ByteBuffer encode() {
        int first = Math.max(0, archers.nextSetBit(0));
        byte[] bits = archers.get(first, archers.length()).toByteArray();
        return ByteBuffer.allocate(HEADER_BYTES + bits.length)
                .putShort((short) x)
                .putShort((short) y)
                .put((byte) heading)
                .putChar((char) first)
                .put(bits)
                .flip();
    }

    Formation formation(int size) {
        return new Formation(Field.clamp(Spot.of(x, y)), Field.angle(heading, 256), size);
    }
}
