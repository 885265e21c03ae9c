package dev.lightcone.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.Rules;
import dev.lightcone.samples.archers.ArchersSample;
import dev.lightcone.samples.arena.ArenaSample;
import dev.lightcone.samples.brawler.BrawlerSample;
import dev.lightcone.samples.raid.RaidSample;
import dev.lightcone.samples.window.View;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.awt.image.BufferedImage;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SpectatorViewsTest {
    static List<Arguments> samples() {
        return List.of(
                Arguments.of(new ArenaSample(), true),
                Arguments.of(new RaidSample(), true),
                Arguments.of(new BrawlerSample(), false),
                Arguments.of(new ArchersSample(), false));
    }

    @ParameterizedTest
    @MethodSource("samples")
    <G extends Game> void aViewDrawsForEachViewpointAndACameraFollowsIt(Sample<G> sample, boolean hasCamera) {
        Rules rules = sample.rules().withSpectators(1);
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            SimulatedPeer<G> host = network.host(rules, sample);
            network.join(host, rules, sample);
            Match<G> watched = network.watch(host, rules, sample).match();
            assertThat(network.runUntil(() -> watched.tick() > 2, Duration.ofSeconds(10)))
                    .isTrue();

            int[] first = paint(sample, watched);
            watched.setViewpoint(1);
            int[] second = paint(sample, watched);

            assertThat(Arrays.stream(second).distinct().limit(20)).hasSize(20);
            assertThat(Arrays.equals(first, second)).isEqualTo(!hasCamera);
        }
    }

    private static <G extends Game> int[] paint(Sample<G> sample, Match<G> match) {
        BufferedImage frame = new BufferedImage(View.WIDTH, View.HEIGHT, BufferedImage.TYPE_INT_RGB);
        sample.view().orElseThrow().draw(frame.createGraphics(), match);
        return frame.getRGB(0, 0, View.WIDTH, View.HEIGHT, null, 0, View.WIDTH);
    }
}
