package dev.lightcone.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.local.LocalMatch;
import dev.lightcone.samples.archers.ArchersSample;
import dev.lightcone.samples.arena.ArenaSample;
import dev.lightcone.samples.brawler.BrawlerSample;
import dev.lightcone.samples.docs.ManualGame;
import dev.lightcone.samples.raid.RaidSample;
import dev.lightcone.samples.rps.RpsSample;
import java.io.OutputStream;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real games, with rewinding, effects and respawns, must raise no alarm in the strict checks. */
class StrictSamplesTest {
    private long nowNs;

    static List<Sample<?>> samples() {
        return List.of(new ArenaSample(), new ArchersSample(), new BrawlerSample(), new RaidSample(), new RpsSample());
    }

    @ParameterizedTest
    @MethodSource("samples")
    <G extends Game> void aSampleIsPlayedToItsEnd(Sample<G> sample) {
        play(sample.rules(), sample, () -> sample.bot(BotStyle.MEET));
    }

    @ParameterizedTest
    @MethodSource("dev.lightcone.samples.docs.ManualGame#all")
    <G extends Game> void aGameOfTheManualIsPlayedToItsEnd(ManualGame<G> game) {
        play(game.rules(), game.factory(), game.bots());
    }

    private <G extends Game> void play(Rules rules, GameFactory<G> factory, Supplier<Bot<G>> bots) {
        Bot<G> player = bots.get();
        try (Match<G> match = LocalMatch.create(
                rules.withLength(8L * rules.tickRate()),
                factory,
                bots.get(),
                Options.defaults().withStrictChecks(true),
                () -> nowNs,
                new SplittableRandom(1),
                file -> OutputStream.nullOutputStream())) {
            for (int frame = 0; frame < 2000 && match.isOpen(); frame++) {
                nowNs += 16_666_667;
                if (match.isPlaying()) {
                    player.play(match);
                }
                match.poll(MatchListener.NONE);
            }

            Outcome outcome = match.outcome().orElseThrow();
            assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
        }
    }
}
