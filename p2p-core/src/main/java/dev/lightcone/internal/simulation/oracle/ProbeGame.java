package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A game that hashes all it is shown into its state, so that one wrong step is still there at the end. */
public abstract class ProbeGame implements Game {
    /** Each actor emits an effect this often. */
    public static final int TICKS_PER_EFFECT = 8;

    private static final Ledger NOWHERE = new Ledger(0);

    /** Looks on as the instances of one process are stepped. */
    public interface Watcher {
        /** Returns whether the instance's steps belong in the ledger, as those over guesses don't. */
        boolean isConfirmed(ProbeGame game);

        void beforeStep(ProbeGame game, Turn turn);

        void onLoad(ProbeGame game);
    }

    /** An effect that depends on the actions, and so can be predicted wrongly. Some come twice. */
    public record Spark(int actor, int colour) {}

    final int seats;
    final long[] memories;

    private final Ledger ledger;
    private final long[] trails;
    private final byte[] ballast;
    private @Nullable Watcher watcher;
    private long glitchTick = -1;
    private int glitchActor;

    ProbeGame(Setup setup, Terrain terrain, Ledger ledger) {
        this.ledger = ledger;
        seats = setup.seats();
        trails = new long[seats];
        memories = new long[seats + terrain.gameActors()];
        ballast = new byte[terrain.ballastBytes()];
        for (int i = 0; i < ballast.length; i++) {
            ballast[i] = (byte) Mix.of(setup.seed(), i);
        }
    }

    public final void setWatcher(Watcher watcher) {
        this.watcher = watcher;
    }

    /** Returns a hash of the actor's own state. */
    public long checksum(int actor) {
        return memories[actor];
    }

    public final int actors() {
        return memories.length;
    }

    /** Flips one bit of the actor in that tick, as faulty memory would, unless a state is loaded first. */
    public final void glitchAt(long tick, int actor) {
        glitchTick = tick;
        glitchActor = actor;
    }

    public final byte[] state() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            save(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        write(trails, out);
        write(memories, out);
        out.write(ballast);
    }

    @Override
    public void load(DataInput in) throws IOException {
        read(trails, in);
        read(memories, in);
        in.readFully(ballast);
        if (watcher != null) {
            watcher.onLoad(this);
        }
        glitchTick = -1;
    }

    @Override
    public String dump() {
        StringBuilder dump = new StringBuilder();
        for (int actor = 0; actor < memories.length; actor++) {
            dump.append("memory")
                    .append(actor)
                    .append('=')
                    .append(memories[actor])
                    .append('\n');
        }
        return dump.toString();
    }

    /** Returns a hash of all the actor's actions so far. */
    public final long trail(int actor) {
        return actor < seats ? trails[actor] : 0;
    }

    /** Hashes each actor's action, random numbers and island mates into its memory. */
    final void remember(Turn turn) {
        if (watcher != null) {
            watcher.beforeStep(this, turn);
        }
        Ledger book = watcher == null || watcher.isConfirmed(this) ? ledger : NOWHERE;
        book.noteIsland(turn);
        long island = turn.tick();
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            if (actor < seats) {
                trails[actor] = book.extend(trails[actor], turn, actor);
                island = Mix.of(island, trails[actor]);
            }
            island = Mix.of(island, actor);
        }
        for (int i = 0; i < turn.size(); i++) {
            int actor = turn.actor(i);
            memories[actor] =
                    Mix.of(Mix.of(memories[actor], island), turn.random(actor).nextLong());
            if (turn.tick() == glitchTick && actor == glitchActor) {
                memories[actor] ^= 1;
            }
            if ((turn.tick() + actor) % TICKS_PER_EFFECT == 0) {
                turn.emit(turn.tick() * actors() + actor);
            }
            for (int sparks = Long.numberOfTrailingZeros(memories[actor] | 64); sparks > 4; sparks--) {
                turn.emit(new Spark(actor, (int) (memories[actor] >>> 63)));
            }
        }
    }

    static boolean orders(ProbeCommand.Kind kind, Turn turn, int actor) {
        for (int i = 0; i < turn.commandCount(actor); i++) {
            if (ProbeCommand.is(kind, turn.command(actor, i))) {
                return true;
            }
        }
        return false;
    }

    static ByteBuffer message(long word) {
        return ByteBuffer.allocate(Long.BYTES).putLong(0, word);
    }

    static void write(long[] values, DataOutput out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Long.BYTES);
        bytes.asLongBuffer().put(values);
        out.write(bytes.array());
    }

    static void read(long[] values, DataInput in) throws IOException {
        byte[] bytes = new byte[values.length * Long.BYTES];
        in.readFully(bytes);
        ByteBuffer.wrap(bytes).asLongBuffer().get(values);
    }
}
