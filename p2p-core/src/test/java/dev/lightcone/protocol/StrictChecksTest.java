package dev.lightcone.protocol;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.local.LocalMatch;
import java.io.OutputStream;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StrictChecksTest {
    private static final Rules RULES = Table.RULES.withLength(1200);
    private static final Options STRICT = Options.defaults().withStrictChecks(true);

    private long nowNs;

    @ParameterizedTest
    @CsvSource({
        "STEP_READS_GLOBAL_STATE, a step reads global state",
        "STEP_WORLD_READS_ACTORS, stepWorld.* reads actors",
        "PICKUP_OUTSIDE_THE_SPHERE, outside its spheres",
        "UNSAVED_FIELD, a field that save or load leaves out",
        "LIST_SHARED_BY_ISLANDS, islands share",
        "LIST_SHARED_BY_INSTANCES, static (field|state)"
    })
    void localPlayEndsAtAPlantedMistakeAndSaysWhatToLookFor(Foragers.Mistake mistake, String hint) {
        for (int seed = 0; seed < 5; seed++) {
            Outcome outcome = playLocally(Foragers.with(mistake), seed);

            assertThat(outcome.kind()).isEqualTo(Outcome.Kind.GAME_FAULT);
            assertThat(outcome.message()).containsPattern(hint).containsPattern("at tick \\d+");
        }
    }

    @Test
    void aSoundGamePassesWithTheStateThatItHasWithoutTheChecks() {
        assertThat(playLocally(Foragers.with(Foragers.Mistake.NONE), 1).kind()).isEqualTo(Outcome.Kind.FINISHED);

        Table<Foragers> table = new Table<>(RULES, Foragers.with(Foragers.Mistake.NONE), 300);
        table.sit(Options.defaults());
        table.sit(STRICT);
        table.start().play(3000).peer(1).freeze(ofSeconds(5));
        table.finishInAgreement();

        assertThat(table.events(0, MatchEvent.Type.WARNING)).isEmpty();
    }

    @Test
    void aPlainGamesUnsavedFieldIsFoundToo() {
        GameFactory<Tally> forgetful = setup -> new Tally(setup) {
            private long steps;

            @Override
            public void step(Turn turn) {
                hashes[0] += ++steps;
            }
        };

        assertThat(playLocally(forgetful, 1).message()).contains("hash0: ", "a field that save or load leaves out");
    }

    @ParameterizedTest
    @EnumSource(names = {"STEP_READS_GLOBAL_STATE", "STEP_WORLD_READS_ACTORS", "LIST_SHARED_BY_ISLANDS"})
    void anyMatchWarnsOnceOfALiveGameThatHasStrayedAndPlaysOn(Foragers.Mistake mistake) {
        Table<Foragers> table =
                new Table<>(RULES, Foragers.with(mistake), 300).start().play(5000);
        table.peer(1).setBot(match -> match.input(Walkers.towards(0)));

        table.finishInAgreement();

        assertThat(List.of(0, 1).stream().map(seat -> table.events(seat, MatchEvent.Type.WARNING)))
                .allMatch(warnings -> warnings.size() <= 1)
                .flatMap(warnings -> warnings)
                .extracting(MatchEvent::reason)
                .isNotEmpty()
                .containsOnly(MatchEvent.Reason.BROKEN_PROMISE);
    }

    private <G extends Game> Outcome playLocally(GameFactory<G> factory, int seed) {
        Match<G> match = LocalMatch.create(
                RULES,
                factory,
                Table.fidget(),
                STRICT,
                () -> nowNs,
                new SplittableRandom(seed),
                file -> OutputStream.nullOutputStream());
        for (int frame = 0; frame < 2000 && match.isOpen(); frame++) {
            nowNs += 16_666_667;
            match.poll(MatchListener.NONE);
        }
        return match.outcome().orElseThrow();
    }
}
