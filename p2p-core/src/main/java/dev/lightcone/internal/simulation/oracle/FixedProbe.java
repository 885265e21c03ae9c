package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A probe whose actors all last, and which saves them by hand. */
abstract class FixedProbe implements ProbeGame {
    final int seats;
    final long[] memories;

    private final Witness witness;
    private final long[] trails;
    private final byte[] ballast;

    FixedProbe(Setup setup, Terrain terrain, Ledger ledger) {
        witness = new Witness(ledger);
        seats = setup.seats();
        trails = new long[seats];
        memories = new long[seats + terrain.gameActors()];
        ballast = terrain.ballast(setup.seed());
    }

    @Override
    public final Witness witness() {
        return witness;
    }

    @Override
    public long fingerprint(int actor) {
        return memories[actor];
    }

    @Override
    public final int lastingActors() {
        return memories.length;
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
        witness.onLoad(this);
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

    @Override
    public final long trail(int actor) {
        return actor < seats ? trails[actor] : 0;
    }

    /** Hashes each actor's action, random numbers and island mates into its memory. */
    final void remember(Turn turn) {
        Ledger book = witness.beforeStep(this, turn);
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
            memories[actor] = witness.remember(memories[actor], island, turn, actor, memories.length);
        }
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
