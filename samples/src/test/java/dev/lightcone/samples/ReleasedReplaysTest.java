package dev.lightcone.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lightcone.Game;
import dev.lightcone.replay.Replay;
import dev.lightcone.samples.archers.ArchersSample;
import dev.lightcone.samples.arena.ArenaSample;
import dev.lightcone.samples.brawler.Brawler;
import dev.lightcone.samples.brawler.BrawlerSample;
import dev.lightcone.samples.raid.Raid;
import dev.lightcone.samples.raid.RaidSample;
import dev.lightcone.samples.rps.RpsSample;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each file has the version of the format in its name, and is never to be written again. */
class ReleasedReplaysTest {
    @Test
    void anArenaInWhichBotsMeetAndASeatReturnsStillPlays() throws URISyntaxException {
        try (Replay<?> replay = open(new ArenaSample(), 1)) {
            List<Object> shots = new ArrayList<>();
            while (replay.tick() < replay.endTick()) {
                replay.step(shots::add);
            }

            assertThat(shots).hasSize(2);
            assertThat(replay.verdicts())
                    .extracting(Replay.Verdict::seat, Replay.Verdict::tick, Replay.Verdict::isPresent)
                    .containsExactly(tuple(1, 122L, false), tuple(1, 319L, true));
            assertWhole(replay, 600, "c7da9344ad7d41ef9b08a8dae56dc0bfe7b3abf8b58d99f5424abc635279a044");
        }
    }

    @Test
    void aPredictedBrawlThatItsGameEndedStillPlays() throws URISyntaxException {
        BrawlerSample sample = new BrawlerSample();
        try (Replay<Brawler> replay = open(sample, 3)) {
            assertWhole(replay, 2677, "fd81f1aff56aa6dde98e4388ca540569ecac9b932b120727d02114ea95dfc655");
            assertThat(replay.setup().rules().prediction()).isEqualTo(24);
            assertThat(sample.summary(replay.game())).isEqualTo("seat 0 wins, rounds 2 : 0");
        }
    }

    @Test
    void aRaidInWhichActorsComeAndGoStillPlays() throws URISyntaxException {
        RaidSample sample = new RaidSample();
        try (Replay<Raid> replay = open(sample, 3)) {
            assertWhole(replay, 780, "fc6afcf7513d8cb515df9fb0b91b62828d9fbf348ba1145cb6648c80e75b1f38");
            assertThat(sample.summary(replay.game())).isEqualTo("undecided, gold 20 : 21");
        }
    }

    @Test
    void aBattleOfArchersStillPlays() throws URISyntaxException {
        try (Replay<?> replay = open(new ArchersSample(), 1)) {
            assertWhole(replay, 150, "2c697650ca65a3d3ccda36352474191824be134a496f8dc8ae747e2443f8a90c");
        }
    }

    @Test
    void aGameOfRockPaperScissorsStillPlays() throws URISyntaxException {
        try (Replay<?> replay = open(new RpsSample(), 1)) {
            assertWhole(replay, 5, "6ae820e414c7fb8a9bdcab7cc6f9c14f7d79ede96c313354d579fb8970c08cd3");
        }
    }

    private static void assertWhole(Replay<?> replay, long ticks, String finalHash) {
        assertThat(replay.isCutShort()).isFalse();
        assertThat(replay.firstTick()).isZero();
        assertThat(replay.endTick()).isEqualTo(ticks);
        assertThat(replay.setup().profile(0).name()).isEqualTo("Zoë");
        assertThat(replay.setup().rules().removalLimit()).isEqualTo(10);
        assertThat(replay.verify(share -> {})).isEqualTo(finalHash);
    }

    private static <G extends Game> Replay<G> open(Sample<G> sample, int version) throws URISyntaxException {
        Path file = Path.of(ReleasedReplaysTest.class
                .getResource(sample.name() + "-version-" + version + ".lcr")
                .toURI());
        return Replay.open(file, sample.rules().gameId(), sample);
    }
}
