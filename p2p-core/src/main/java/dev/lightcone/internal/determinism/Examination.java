package dev.lightcone.internal.determinism;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.internal.desync.StateDiff;
import dev.lightcone.internal.world.GameFault;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Runs the stages of a determinism check, each of which varies one thing, and words the first failure.
 *
 * @param <G> the game
 */
public final class Examination<G extends Game> {
    private static final int SHUFFLES = 4;

    private static final String THROWN = "In a match, this would end it with a game fault.";
    private static final String AGAIN = "Seen when the same actions were played twice. Look for a clock, an unseeded"
            + " or shared random generator, static state, a HashSet or HashMap of objects without a hashCode, or an"
            + " access outside the spheres.";
    private static final String SHUFFLED = "Seen when islands stepped in another order. Look for a random generator,"
            + " counter or list that islands share, or an access outside the spheres.";
    private static final String RELOADED =
            "Seen when the game was saved and loaded. Look for a field that save or load leaves out.";
    private static final String COPIED = "Seen when the game was rolled back, as prediction does. Look for a field that"
            + " copyFrom leaves out or shares, or a list that load adds to without clearing it.";
    private static final String ELSEWHERE = "Seen in a second JVM. Look for Set.of or Map.of, a hash table keyed by"
            + " enums or classes, Math.sin and its kin, the clock, the locale or the time zone.";

    private final Setup setup;
    private final GameFactory<G> factory;
    private final Script script = new Script();
    private final Trace trace = new Trace();
    private final Reruns reruns;

    public Examination(Setup setup, GameFactory<G> factory) {
        this.setup = setup;
        this.factory = factory;
        reruns = new Reruns(setup, factory, script, trace);
    }

    /** Throws {@link AssertionError} unless all runs agree. The factory is serializable. */
    public void run(Bot<G> bot, int ticks, Path javaHome) {
        Difference first = Rehearsal.play(setup, factory, bot, ticks, script, trace);
        // A game that can't repeat itself fails every other stage too, and their hints would mislead.
        Difference again = earlier(reruns.inOrder(), first);
        fail(again, again == null || again.cause() == null ? AGAIN : THROWN);
        Difference shuffled = null;
        for (int i = 0; i < SHUFFLES; i++) {
            shuffled = earlier(shuffled, reruns.shuffled(setup.seed() + i));
        }
        fail(shuffled, SHUFFLED);
        fail(reruns.reloading(), RELOADED);
        fail(new Rollbacks(setup, script, trace).play(factory), COPIED);
        fail(inSecondJvm(javaHome), ELSEWHERE);
    }

    private @Nullable Difference inSecondJvm(Path javaHome) {
        try {
            return SecondJvm.run(javaHome, setup, factory, script, trace);
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the second JVM couldn't check the game: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for the second JVM", e);
        }
    }

    private void fail(@Nullable Difference difference, String hint) {
        if (difference != null) {
            String text = "The determinism check of " + setup.rules().gameId() + " failed " + difference.place() + ": "
                    + difference.what().stripTrailing() + "\n" + details(difference) + hint;
            throw new AssertionError(text, difference.cause());
        }
    }

    private String details(Difference difference) {
        if (difference.state() == null) {
            return "";
        }
        try {
            return StateDiff.describe(
                    "in one run", reruns.stateAfter(difference.tick()), "in another", difference.state());
        } catch (GameFault unrepeatable) {
            return "";
        }
    }

    private static @Nullable Difference earlier(@Nullable Difference a, @Nullable Difference b) {
        return a == null || (b != null && b.tick() < a.tick()) ? b : a;
    }
}
