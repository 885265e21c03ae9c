package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.MatchException;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.archers.ArchersSample;
import dev.lightcone.samples.arena.ArenaSample;
import dev.lightcone.samples.brawler.BrawlerSample;
import dev.lightcone.samples.raid.RaidSample;
import dev.lightcone.samples.rps.RpsSample;
import java.util.List;
import java.util.stream.Stream;

/** The games that the command line knows. */
final class Samples {
    private static final List<Sample<Game>> ALL = Stream.<Sample<?>>of(
                    new ArenaSample(), new BrawlerSample(), new RaidSample(), new ArchersSample(), new RpsSample())
            .map(Samples::erase)
            .toList();

    private Samples() {}

    static Sample<Game> named(String name) {
        List<String> names = ALL.stream().map(Sample::name).toList();
        if (!names.contains(name)) {
            throw new BadUsage("--game: '" + name + "' isn't one of " + String.join(", ", names));
        }
        return ALL.get(names.indexOf(name));
    }

    static Sample<Game> playedBy(Rules rules) {
        int index = gameIds().indexOf(rules.gameId());
        if (index < 0) {
            throw new MatchException("the game '" + rules.gameId() + "' isn't one of " + String.join(", ", gameIds())
                    + "; open it with the program that made it");
        }
        return ALL.get(index);
    }

    static List<String> gameIds() {
        return ALL.stream().map(sample -> sample.rules().gameId()).toList();
    }

    /** Creates whichever game a host or a replay names. */
    static Game create(Setup setup) {
        return playedBy(setup.rules()).create(setup);
    }

    /** Safe, because the same rules pick both the game and the sample whose bots and views get it. */
    @SuppressWarnings("unchecked")
    private static Sample<Game> erase(Sample<?> sample) {
        return (Sample<Game>) sample;
    }
}
