package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Turn;
import org.jspecify.annotations.Nullable;

/** One probe instance's ties to the trial, which are no part of its state. */
public final class Witness {
    private static final Ledger NOWHERE = new Ledger(0);

    private final Ledger ledger;
    private ProbeGame.@Nullable Watcher watcher;
    private long glitchTick = -1;
    private int glitchActor;
    private long firstUnsteppedTick;

    Witness(Ledger ledger) {
        this.ledger = ledger;
    }

    public void setWatcher(ProbeGame.Watcher watcher) {
        this.watcher = watcher;
    }

    /** Flips one bit of the actor in that tick, as faulty memory would, unless a state is loaded first. */
    public void glitchAt(long tick, int actor) {
        glitchTick = tick;
        glitchActor = actor;
    }

    /** Returns the tick after the latest that any actor has stepped since the last load; else 0. */
    public long firstUnsteppedTick() {
        return firstUnsteppedTick;
    }

    void onLoad(ProbeGame game) {
        if (watcher != null) {
            watcher.onLoad(game);
        }
        glitchTick = -1;
        firstUnsteppedTick = 0;
    }

    /** Returns the ledger in which the step's actions belong. */
    Ledger beforeStep(ProbeGame game, Turn turn) {
        firstUnsteppedTick = Math.max(firstUnsteppedTick, turn.tick() + 1);
        if (watcher != null) {
            watcher.beforeStep(game, turn);
        }
        Ledger book = watcher == null || watcher.isConfirmed(game) ? ledger : NOWHERE;
        book.noteIsland(turn);
        return book;
    }

    /** Returns an actor's memory with a hash of its island and a random number mixed in, and emits its effects. */
    long remember(long memory, long island, Turn turn, int actor, int numbers) {
        long mixed = Mix.of(Mix.of(memory, island), turn.random(actor).nextLong());
        mixed ^= turn.tick() == glitchTick && actor == glitchActor ? 1 : 0;
        if ((turn.tick() + actor) % ProbeGame.TICKS_PER_EFFECT == 0) {
            turn.emit(turn.tick() * numbers + actor);
        }
        for (int sparks = Long.numberOfTrailingZeros(mixed | 64); sparks > 4; sparks--) {
            turn.emit(new ProbeGame.Spark(actor, (int) (mixed >>> 63)));
        }
        return mixed;
    }
}
