package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GalleryTest {
    private static final Rules RULES = Rules.realTime("gallery/1", 60);

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final List<String> sounds = new ArrayList<>();
    private SimulatedPeer<Gallery> runner;

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    @Test
    void aShotAtWhereTheRunnerIsDrawnHitsAndIsHeardOnce() {
        GalleryScreen screen = faceARunner(RULES);

        screen.fireAt(Math.round(screen.drawnPosition(1)));
        network.run(Duration.ofSeconds(2));

        assertThat(sounds).containsExactly("hit.wav");
    }

    @Test
    void theSameShotMissesWithoutRewinding() {
        GalleryScreen screen = faceARunner(RULES.withRewindLimit(Duration.ZERO));

        screen.fireAt(Math.round(screen.drawnPosition(1)));
        network.run(Duration.ofSeconds(2));

        assertThat(sounds).containsExactly("ricochet.wav");
    }

    @Test
    void aTracerShowsFromTheClickUntilTheShotRuns() {
        GalleryScreen screen = faceARunner(RULES);

        screen.fireAt(7);
        assertThat(screen.tracers()).containsExactly(7L);
        assertThat(network.runUntil(() -> screen.tracers().isEmpty(), Duration.ofSeconds(2)))
                .isTrue();

        assertThat(sounds).hasSize(1);
    }

    @Test
    void aPredictedHitShowsAtOnceAndBecomesAMissIfTheRunnerHadStopped() {
        GalleryScreen screen = faceARunner(RULES.withPrediction(24));
        runner.match().input(ByteBuffer.allocate(1));
        network.run(Duration.ofMillis(70));

        screen.fireAt(Math.round(screen.drawnPosition(1)));
        network.run(Duration.ofMillis(25));
        assertThat(screen.puffs).extracting(GalleryScreen.Puff::effect).containsExactly(new Gallery.Bang(0, true));
        assertThat(sounds).isEmpty();
        network.run(Duration.ofSeconds(1));

        assertThat(screen.puffs).extracting(GalleryScreen.Puff::effect).containsExactly(new Gallery.Bang(0, false));
        assertThat(sounds).containsExactly("ricochet.wav");
    }

    private GalleryScreen faceARunner(Rules rules) {
        network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(150)));
        SimulatedPeer<Gallery> shooter = network.host(rules, setup -> new Gallery());
        runner = network.join(shooter, rules, setup -> new Gallery());
        runner.match().input(ByteBuffer.wrap(new byte[] {1}));
        GalleryScreen screen = new GalleryScreen(shooter.match(), sounds::add);
        shooter.setListener(screen).setBot(everyFrame -> screen.drawnPosition(1));
        network.run(Duration.ofSeconds(5));
        return screen;
    }
}
