package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Turn;
import java.nio.ByteBuffer;

/**
 * A command that says where it came from, so that a lost, doubled or damaged one shows.
 *
 * @param author the process that submitted it; each restart is a new one
 * @param sequence its place among that author's commands, from 0
 */
public record ProbeCommand(Kind kind, int author, int sequence, int length) {
    public static final int SHORTEST = 9;

    /** What the game does with a command, beyond hashing it. */
    public enum Kind {
        NOTHING,
        RELOCATE,
        END
    }

    /** Returns the command that these bytes claim to be; compare its {@link #bytes()} to be sure. */
    public static ProbeCommand parse(ByteBuffer bytes) {
        int at = bytes.position();
        return new ProbeCommand(
                Kind.values()[bytes.get(at)], bytes.getInt(at + 1), bytes.getInt(at + 5), bytes.remaining());
    }

    /** Returns whether the seat has given a command of that kind in this turn. */
    static boolean isGiven(Kind kind, Turn turn, int seat) {
        for (int i = 0; i < turn.commandCount(seat); i++) {
            ByteBuffer bytes = turn.command(seat, i);
            if (bytes.remaining() >= SHORTEST && bytes.get(bytes.position()) == code(kind)) {
                return true;
            }
        }
        return false;
    }

    public ByteBuffer bytes() {
        ByteBuffer bytes =
                ByteBuffer.allocate(length).put(code(kind)).putInt(author).putInt(sequence);
        long filler = Mix.of(author, sequence);
        while (bytes.hasRemaining()) {
            filler = Mix.of(filler, length);
            bytes.put((byte) filler);
        }
        return bytes.flip();
    }

    @SuppressWarnings("EnumOrdinal") // The bytes never outlive the run that made them.
    private static byte code(Kind kind) {
        return (byte) kind.ordinal();
    }
}
