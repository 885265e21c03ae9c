package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.Rules;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FencersTest {
    private final List<Integer> drawn = new ArrayList<>();

    @Test
    void theOtherFencersLungeIsNeverDrawnTwice() {
        Rules rules = Rules.realTime("fencers/1", 60).withPrediction(24);
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(150)));
            SimulatedPeer<Fencers> host = network.host(rules, setup -> new Fencers());
            host.setBot(this::frame);
            network.join(host, rules, setup -> new Fencers()).setBot(match -> {
                int keys = match.predictedTick() == 60 ? Fencers.LUNGE : 0;
                match.input(ByteBuffer.wrap(new byte[] {(byte) keys}));
            });

            network.run(Duration.ofSeconds(6));

            assertThat(drawn).containsOnly(0, 20).isSorted();
            assertThat(host.match().stats().corrections()).isEqualTo(2);
        }
    }

    private void frame(Match<Fencers> match) {
        if (match.isPlaying()) {
            draw(match.predicted());
        }
    }

    private void draw(Fencers game) {
        drawn.add(game.places[1]);
    }
}
