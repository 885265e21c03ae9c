package dev.lightcone.samples.misbehave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.simulation.faults.Cheat;
import dev.lightcone.internal.simulation.faults.Scenario;
import dev.lightcone.internal.simulation.faults.Trial;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The fault simulation with one dishonest peer. {@code -Dlightcone.dishonestSeeds=N} runs more seeds per cheat. */
class DishonestSeedsTest {
    private static final int SEEDS = Integer.getInteger("lightcone.dishonestSeeds", 8);

    /** Each gives a trial's cheater its trick. */
    enum Kind {
        LOOK_AHEAD(Misbehaviour.LOOK_AHEAD::trick),
        WITHHOLD(Misbehaviour.WITHHOLD::trick),
        FALSE_REVEAL(Misbehaviour.FALSE_REVEAL::trick),
        EQUIVOCATE(Misbehaviour.EQUIVOCATE::trick),
        FORGED_FORWARD(() -> new ForgedForward(0)),
        FALSE_ACCUSATION(() -> new FalseAccusation(1, true)),
        REPLAYED_PACKETS(() -> new ReplayedPackets(false));

        @SuppressWarnings("ImmutableEnumChecker") // Every supplier here is stateless.
        private final Supplier<Trick> tricks;

        Kind(Supplier<Trick> tricks) {
            this.tricks = tricks;
        }

        Trial trial(long seed, Consumer<String> trace) {
            Cheat cheat = new Cheat() {
                @Override
                public <G extends Game> Match<G> start(Program<G> honest, Environment environment, boolean isHost) {
                    return Accomplice.start(tricks.get(), environment, lying -> honest.start(lying, isHost));
                }
            };
            Scenario.Plot plot = seed % 2 == 0 ? Scenario.Plot.BAD_NETWORK : Scenario.Plot.STORM;
            return new Trial(seed, 4 + (int) (seed % 5), plot, cheat, trace);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theHonestPeersHoldEveryInvariantBeside(Kind kind) {
        assertThat(LongStream.rangeClosed(1, SEEDS)
                        .filter(seed -> endsInAgreement(kind, seed))
                        .count())
                .isGreaterThan(SEEDS / 2);
    }

    @ParameterizedTest
    @CsvSource({
        "EQUIVOCATE, 3",
        "EQUIVOCATE, 45",
        "EQUIVOCATE, 81",
        "EQUIVOCATE, 87",
        "EQUIVOCATE, 93",
        "FALSE_REVEAL, 19"
    })
    void aSeedThatOnceFailedPasses(Kind kind, long seed) {
        assertThat(endsInAgreement(kind, seed)).isTrue();
    }

    /** Throws if an invariant is broken; returns false if no present peer survived. */
    private static boolean endsInAgreement(Kind kind, long seed) {
        StringBuilder trace = new StringBuilder();
        Trial trial = kind.trial(seed, line -> trace.append('\n').append(line));
        try {
            trial.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(kind + ", seed " + seed + trace, e);
        }
        return trial.paths().containsKey("ending: all live peers agreed");
    }
}
