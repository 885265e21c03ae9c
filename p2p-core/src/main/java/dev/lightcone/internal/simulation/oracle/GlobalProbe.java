package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import java.nio.ByteBuffer;

/** A spatial probe's global state: a hash of all announcements, some of which it answers. An empty one ends the match. */
final class GlobalProbe {
    long hash;

    /** Announces now and then, and when the actor's seat orders the end. */
    static void announce(Turn turn, int actor, long memory, int tickRate) {
        if (Math.floorMod(memory, 4 * tickRate) == 0) {
            turn.announce(actor, Mix.bytes(memory));
            turn.announce(actor, Mix.bytes(turn.size()));
        }
        if (ProbeCommand.isGiven(ProbeCommand.Kind.END, turn, actor)) {
            turn.announce(actor, ByteBuffer.allocate(0));
        }
    }

    void step(WorldTurn turn) {
        boolean ends = false;
        hash = Mix.of(Mix.of(hash, turn.tick()), turn.random().nextLong());
        for (int i = 0; i < turn.announcementCount(); i++) {
            ByteBuffer announcement = turn.announcement(i);
            ends |= !announcement.hasRemaining();
            hash = Mix.of(Mix.of(hash, turn.announcer(i)), announcement);
        }
        for (int i = 0; i < Math.min(2, turn.announcementCount()); i++) {
            turn.broadcast(Mix.bytes(hash + i));
        }
        if (turn.announcementCount() > 0) {
            turn.emit(new ProbeGame.Spark(-1, turn.announcementCount()));
        }
        if (ends) {
            turn.end(Mix.bytes(hash));
        }
    }
}
