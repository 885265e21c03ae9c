package dev.lightcone.samples.docs;

import dev.lightcone.Game;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.testing.DeterminismCheck;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;

/** A program that checks a sound game, and one whose flaw only a second JVM shows. It is launched in many ways. */
public final class Counter implements Game {
    private static final long FLAWED_TICK = 20;

    /** Only the factory holds it, so the second JVM needs it before it has read the job. */
    private record Flaw(boolean isPresent) implements Serializable {}

    /** The first JVM never runs it. */
    private static final class Abroad {
        static long bonus() {
            return 1L << 40;
        }
    }

    private final Flaw flaw;
    private long count;

    private Counter(Flaw flaw, long start) {
        this.flaw = flaw;
        count = start;
    }

    /** Takes the name of a resource for the game to start from, if there is one. */
    public static void main(String[] args) {
        Locale.setDefault(Locale.US);
        Setup setup = Setup.of(Rules.realTime("counter/1", 60), 1);
        for (Flaw flaw : new Flaw[] {new Flaw(false), new Flaw(true)}) {
            try {
                DeterminismCheck.of(setup, given -> new Counter(flaw, start(args)), match -> {})
                        .withTicks(30)
                        .run();
                System.out.println("passed");
            } catch (AssertionError failure) {
                System.out.println(failure.getMessage());
            }
        }
    }

    private static long start(String[] resources) {
        if (resources.length == 0) {
            return 0;
        }
        try (InputStream in = Objects.requireNonNull(Counter.class.getResourceAsStream(resources[0]))) {
            return in.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void step(Turn turn) {
        count++;
        if (flaw.isPresent()
                && turn.tick() == FLAWED_TICK
                && !Locale.getDefault().equals(Locale.US)) {
            count += Abroad.bonus();
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(count);
    }

    @Override
    public void load(DataInput in) throws IOException {
        count = in.readLong();
    }
}
