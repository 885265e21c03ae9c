package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Game;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntToLongFunction;

/** A game that hashes all it is shown into its state, so that one wrong step is still there at the end. */
public interface ProbeGame extends Game {
    /** Each actor emits an effect this often. */
    int TICKS_PER_EFFECT = 8;

    /** Looks on as the instances of one process are stepped. */
    interface Watcher {
        /** Returns whether the instance's steps belong in the ledger, as those over guesses don't. */
        boolean isConfirmed(ProbeGame game);

        void beforeStep(ProbeGame game, Turn turn);

        void onLoad(ProbeGame game);
    }

    /** An effect that depends on the actions, and so can be predicted wrongly. Some come twice. */
    record Spark(int actor, int colour) {}

    /** A probe whose actors are somewhere. The first byte of an input is a heading. */
    interface Located extends ProbeGame, SpatialGame {
        /** Returns the heading that brings one actor nearer to another; with its lowest bit flipped, further away. */
        default byte headingTo(int actor, int other) {
            Sphere from = new Sphere();
            Sphere to = new Sphere();
            sphere(actor, from);
            sphere(other, to);
            int dx = to.x() - from.x();
            int dy = to.y() - from.y();
            return (byte) (Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? 0 : 1) : (dy > 0 ? 2 : 3));
        }

        /** Returns whether no other actor's cone touches what the seat commands, in the tick that it steps next. */
        boolean isAlone(int seat, IntToLongFunction frontiers);
    }

    Witness witness();

    /** Returns how many actors, from 0 on, live for the whole match. */
    int lastingActors();

    /** Returns a hash of all that a lasting actor has been through, which only its step changes. */
    long fingerprint(int actor);

    /** Returns a hash of all the actor's actions so far. */
    long trail(int actor);

    default byte[] state() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            save(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
