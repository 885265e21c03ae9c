package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Turn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What a game was shown of one seat in one tick. */
public record Action(boolean isPresent, ByteBuffer input, List<ByteBuffer> commands) {
    static final Action NONE = new Action(false, ByteBuffer.allocate(0), List.of());

    static Action copyOf(Turn turn, int seat) {
        List<ByteBuffer> commands = new ArrayList<>(turn.commandCount(seat));
        for (int i = 0; i < turn.commandCount(seat); i++) {
            commands.add(copy(turn.command(seat, i)));
        }
        return new Action(turn.isPresent(seat), copy(turn.input(seat)), commands);
    }

    static ByteBuffer copy(ByteBuffer bytes) {
        return ByteBuffer.allocate(bytes.remaining()).put(bytes.duplicate()).flip();
    }
}
