package dev.lightcone.samples.docs;

import dev.lightcone.Rewind;
import dev.lightcone.Rewindable;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The game of docs/presentation.md: two players run along opposite walls, and shoot straight across. */
final class Gallery implements Rewindable {
    static final int SPEED = 100;
    static final int HALF_WIDTH = 40;

    record Bang(int shooter, boolean hit) {}

    final long[] positions = new long[2];
    final int[] hits = new int[2];

    @Override
    public void step(Turn turn) {
        for (int seat = 0; seat < 2; seat++) {
            if (turn.commandCount(seat) > 0 && turn.command(seat, 0).remaining() == Long.BYTES) {
                shoot(turn, seat, turn.command(seat, 0).getLong());
            }
        }
        for (int seat = 0; seat < 2; seat++) {
            ByteBuffer input = turn.input(seat);
            positions[seat] += input.hasRemaining() ? (long) SPEED * Integer.signum(input.get()) : 0;
        }
    }

    private void shoot(Turn turn, int shooter, long aim) {
        boolean hit;
        try (Rewind seen = turn.rewind(shooter)) {
            long target = positions[1 - shooter]; // where it stood at seen.moment()
            hit = aim >= target - HALF_WIDTH && aim <= target + HALF_WIDTH;
        }
        hits[shooter] += hit ? 1 : 0;
        turn.emit(new Bang(shooter, hit));
    }

    @Override
    public int poseLength() {
        return 1;
    }

    @Override
    public void getPose(int actor, long[] out) {
        out[0] = positions[actor];
    }

    @Override
    public void setPose(int actor, long[] pose) {
        positions[actor] = pose[0];
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int seat = 0; seat < 2; seat++) {
            out.writeLong(positions[seat]);
            out.writeInt(hits[seat]);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int seat = 0; seat < 2; seat++) {
            positions[seat] = in.readLong();
            hits[seat] = in.readInt();
        }
    }
}
