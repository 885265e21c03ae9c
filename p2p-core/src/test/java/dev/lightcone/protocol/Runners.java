package dev.lightcone.protocol;

import dev.lightcone.Copyable;
import dev.lightcone.Posed;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A plain game in which each seat runs along a line at the speed that it holds, and stamps every tenth unit. */
class Runners implements Posed {
    enum Sound {
        STAMP,
        SHOUT
    }

    final long[] places;
    final int[] speeds;
    long steps;
    long loads;

    Runners(Setup setup) {
        places = new long[setup.seats()];
        speeds = new int[setup.seats()];
    }

    @Override
    public void step(Turn turn) {
        steps++;
        for (int seat = 0; seat < places.length; seat++) {
            ByteBuffer input = turn.input(seat);
            speeds[seat] = input.hasRemaining() ? input.getInt() : 0;
            places[seat] += speeds[seat];
            if (speeds[seat] != 0 && places[seat] % 10 == 0) {
                turn.emit(Sound.STAMP);
            }
            if (turn.commandCount(seat) > 0) {
                turn.emit(Sound.SHOUT);
            }
        }
    }

    @Override
    public int poseLength() {
        return 1;
    }

    @Override
    public void getPose(int actor, long[] out) {
        out[0] = places[actor];
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int seat = 0; seat < places.length; seat++) {
            out.writeLong(places[seat]);
            out.writeInt(speeds[seat]);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        loads++;
        for (int seat = 0; seat < places.length; seat++) {
            places[seat] = in.readLong();
            speeds[seat] = in.readInt();
        }
    }

    /** The same game with a fast copy. */
    static final class Fast extends Runners implements Copyable<Fast> {
        Fast(Setup setup) {
            super(setup);
        }

        @Override
        public void copyFrom(Fast other) {
            System.arraycopy(other.places, 0, places, 0, places.length);
            System.arraycopy(other.speeds, 0, speeds, 0, speeds.length);
        }
    }
}
