package dev.lightcone.internal.desync;

import dev.lightcone.Game;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * A saved state, opened up for comparing.
 *
 * @param pending the library's part
 * @param game what the game's {@code save} wrote
 * @param dump what the game's {@code dump} says
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed as a whole.
public record StateView(byte[] pending, byte[] game, String dump) implements Serializable {
    /** Opens a checkpoint of the state that the world has settled in. */
    public static StateView of(Checkpoint checkpoint, World<?> world) {
        DataOutputStream counter = new DataOutputStream(OutputStream.nullOutputStream());
        try {
            world.savePending(counter);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int split = Math.min(counter.size(), checkpoint.length());
        return new StateView(
                Arrays.copyOf(checkpoint.array(), split),
                Arrays.copyOfRange(checkpoint.array(), split, checkpoint.length()),
                dumpOf(world.settledGame()));
    }

    /** Opens a game's own state, without the library's part. */
    public static StateView of(Game game) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            game.save(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new StateView(new byte[0], bytes.toByteArray(), dumpOf(game));
    }

    /** A dump is a courtesy, so its failure mustn't cost the report. */
    private static String dumpOf(Game game) {
        try {
            return String.valueOf(game.dump());
        } catch (RuntimeException e) {
            return "dump() threw=" + e;
        }
    }
}
