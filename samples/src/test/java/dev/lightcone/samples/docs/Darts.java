package dev.lightcone.samples.docs;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.math.Fixed;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The game of docs/determinism.md: each seat steers a dart through gusts of wind. */
final class Darts implements Game {
    private static final long SPEED = Fixed.of(3, 2);

    private final long[] x;
    private final long[] y;

    Darts(Setup setup) {
        x = new long[setup.seats()];
        y = new long[setup.seats()];
    }

    @Override
    public void step(Turn turn) {
        for (int seat = 0; seat < turn.size(); seat++) {
            ByteBuffer input = turn.input(seat);
            int degrees = input.remaining() == Short.BYTES ? input.getShort() : 0;
            long heading = Fixed.PI * (degrees + turn.random(seat).nextInt(11) - 5) / 180;
            x[seat] += Fixed.multiply(SPEED, Fixed.cos(heading));
            y[seat] += Fixed.multiply(SPEED, Fixed.sin(heading));
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int seat = 0; seat < x.length; seat++) {
            out.writeLong(x[seat]);
            out.writeLong(y[seat]);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int seat = 0; seat < x.length; seat++) {
            x[seat] = in.readLong();
            y[seat] = in.readLong();
        }
    }

    @Override
    public String dump() {
        return "x=" + Arrays.toString(x) + "\ny=" + Arrays.toString(y);
    }
}
