package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchStats;
import dev.lightcone.benchmarks.games.RandomInput;

/** Plays one seat, and notes its input delay at every poll. */
final class Probe implements Player<Figures> {
    private final RandomInput input;
    private long polls;
    private long undelayedPolls;
    private int highestDelay;

    Probe(long seed) {
        input = new RandomInput(seed);
    }

    @Override
    public void play(Match<Game> match) {
        input.play(match);
        int delay = match.status(match.seat()).inputDelay();
        if (match.tick() > 0) {
            polls++;
            undelayedPolls += delay == 0 ? 1 : 0;
            highestDelay = Math.max(highestDelay, delay);
        }
    }

    @Override
    public Figures figures(Match<Game> match) {
        MatchStats stats = match.stats();
        return new Figures(
                stats.meanInputDelay(),
                highestDelay,
                100.0 * undelayedPolls / polls,
                100 * stats.stalledTicks() / match.tick());
    }
}
