package dev.lightcone.samples.arena;

import static java.util.stream.Collectors.joining;

import dev.lightcone.Bot;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.window.View;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The arena, for the command line. */
public final class ArenaSample implements Sample<Arena> {
    @Override
    public String name() {
        return "arena";
    }

    @Override
    public Rules rules() {
        return Arena.RULES;
    }

    @Override
    public Optional<ByteBuffer> plainLockstep() {
        return Optional.of(Arena.plainLockstep());
    }

    @Override
    public Arena create(Setup setup) {
        return new Arena(setup);
    }

    @Override
    public Bot<Arena> bot(BotStyle style) {
        return new ArenaBot(style);
    }

    @Override
    public String summary(Arena arena) {
        return Arrays.stream(arena.scores).mapToObj(Integer::toString).collect(joining(" : ", "kills ", ""));
    }

    @Override
    public Optional<View<Arena>> view() {
        return Optional.of(new ArenaView());
    }
}
