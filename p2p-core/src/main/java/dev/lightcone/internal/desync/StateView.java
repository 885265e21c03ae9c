package dev.lightcone.internal.desync;

import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * A saved state, opened up for comparing.
 *
 * @param pending the library's part
 * @param game what the game's {@code save} wrote
 * @param dump what the game's {@code dump} says
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed as a whole.
public record StateView(byte[] pending, byte[] game, String dump) {
    /** Opens a checkpoint of the state that the world has settled in. */
    public static StateView of(Checkpoint checkpoint, World<?> world) throws IOException {
        DataOutputStream counter = new DataOutputStream(OutputStream.nullOutputStream());
        world.savePending(counter);
        int split = Math.min(counter.size(), checkpoint.length());
        return new StateView(
                Arrays.copyOf(checkpoint.array(), split),
                Arrays.copyOfRange(checkpoint.array(), split, checkpoint.length()),
                dumpOf(world));
    }

    /** A dump is a courtesy, so its failure mustn't cost the report. */
    private static String dumpOf(World<?> world) {
        try {
            return String.valueOf(world.settledGame().dump());
        } catch (RuntimeException e) {
            return "dump() threw=" + e;
        }
    }
}
