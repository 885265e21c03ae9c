package dev.lightcone.samples.rps;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A point for each hand that yours beats; whoever leads alone with three or more wins. Nothing here hides a hand from
 * the other players: the library does that.
 */
public final class Rps implements Game {
    static final int POINTS_TO_WIN = 3;

    final Hand[] hands;
    final int[] points;

    Rps(Setup setup) {
        hands = new Hand[setup.seats()];
        points = new int[setup.seats()];
        Arrays.fill(hands, Hand.NOTHING);
    }

    @Override
    public void step(Turn turn) {
        Arrays.setAll(hands, seat -> hand(turn, seat));
        for (int seat = 0; seat < hands.length; seat++) {
            // An absent player shows nothing and loses, so it never pays to withhold a reveal.
            for (Hand other : hands) {
                points[seat] += hands[seat].beats(other) ? 1 : 0;
            }
        }
        for (int seat = 0; seat < hands.length; seat++) {
            if (hasWon(seat)) {
                turn.end(ByteBuffer.wrap(new byte[] {(byte) seat}));
            }
        }
    }

    boolean hasWon(int seat) {
        return points[seat] >= POINTS_TO_WIN
                && Arrays.stream(points).filter(other -> other >= points[seat]).count() == 1;
    }

    private static Hand hand(Turn turn, int seat) {
        if (turn.commandCount(seat) == 0) {
            return Hand.NOTHING;
        }
        ByteBuffer command = turn.command(seat, 0);
        return command.remaining() == 1 ? Hand.of(command.get()) : Hand.NOTHING;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int seat = 0; seat < hands.length; seat++) {
            out.writeByte(hands[seat].letter());
            out.writeInt(points[seat]);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int seat = 0; seat < hands.length; seat++) {
            hands[seat] = Hand.of(in.readByte());
            points[seat] = in.readInt();
        }
    }
}
