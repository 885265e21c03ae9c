package dev.lightcone.testing;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.determinism.Examination;
import java.io.Serializable;
import java.nio.file.Path;

/**
 * Finds, in a game's own tests, what would desync it online. It needs no network and no particular test framework.
 *
 * <pre>{@code
 * DeterminismCheck.of(Setup.of(rules, 1), Arena::new, new ArenaBot()).run();
 * }</pre>
 *
 * <p>A bot plays every seat once; near the end, the last seat is absent for a while. The same actions are then played
 * again as they were, with islands in shuffled orders, with a save and a load before every tick, and in a second JVM
 * on the same class path. If the rules predict, or the game is {@link dev.lightcone.Copyable}, it is also rolled back
 * at every tick. All must pass through the same states. Only the code that the bot provokes is checked.
 *
 * <p>Immutable: each {@code with} method returns a copy.
 *
 * @param <G> the game
 */
public final class DeterminismCheck<G extends Game> {
    /**
     * A factory that can be sent to the second JVM: a constructor reference, or a lambda that captures only
     * serializable values.
     *
     * @param <G> the game
     */
    @FunctionalInterface
    public interface Factory<G extends Game> extends GameFactory<G>, Serializable {}

    private static final int DEFAULT_TICKS = 600;

    private final Setup setup;
    private final Factory<G> factory;
    private final Bot<G> bot;
    private final int ticks;
    private final Path javaHome;

    private DeterminismCheck(Setup setup, Factory<G> factory, Bot<G> bot, int ticks, Path javaHome) {
        this.setup = setup;
        this.factory = factory;
        this.bot = bot;
        this.ticks = ticks;
        this.javaHome = javaHome;
    }

    /**
     * Returns a check of 600 ticks, or fewer if the match ends sooner.
     *
     * @param bot called once per seat and tick; it needn't be deterministic. Its match has no input delay, and no
     *     {@code lobby}, {@code status} or {@code stats}.
     */
    public static <G extends Game> DeterminismCheck<G> of(Setup setup, Factory<G> factory, Bot<G> bot) {
        JvmFlag.require();
        return new DeterminismCheck<>(setup, factory, bot, DEFAULT_TICKS, Path.of(System.getProperty("java.home")));
    }

    /** Sets how many ticks to play, from 1 to a million. */
    public DeterminismCheck<G> withTicks(int ticks) {
        return new DeterminismCheck<>(setup, factory, bot, Check.range("ticks", ticks, 1, 1_000_000), javaHome);
    }

    /** Takes the second JVM from another installation, such as the newest Java that players may have. */
    public DeterminismCheck<G> withJavaHome(Path javaHome) {
        return new DeterminismCheck<>(setup, factory, bot, ticks, javaHome);
    }

    /**
     * Runs the check on the calling thread.
     *
     * @throws AssertionError naming the first tick that differs, in a spatial game the actor, the fields if the game
     *     has a {@link Game#dump()}, and the likely causes; also if the game throws or breaks a promise
     * @throws IllegalArgumentException if the factory can't be serialized
     * @throws IllegalStateException if the second JVM can't be run
     */
    public void run() {
        new Examination<>(setup, factory).run(bot, ticks, javaHome);
    }
}
