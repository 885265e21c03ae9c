package dev.lightcone.internal.pace;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputDelayTest {
    private static final int FAR = 1_000_000;

    @Test
    void aSeatInReachSetsTheDelayAndHearsEveryTickWhileAFarOneGetsBatches() {
        FixturePeer peer = surveyed(Fixture.rules(3), 0, 5, FAR);

        assertThat(peer.delay.near()).isEqualTo(seats(1));
        assertThat(peer.delay.ticks()).isPositive().isEqualTo(peer.needs.ticks(1));
        assertThat(peer.delay.batchTicks(1)).isOne();
        assertThat(peer.delay.batchTicks(2)).isGreaterThan(1);
    }

    @Test
    void fromNoneWhenAloneTheDelayRisesByOneATickAndFallsMoreSlowly() {
        FixturePeer peer = surveyed(Fixture.rules(2), 0, FAR);
        assertThat(peer.delay.ticks()).isZero();

        peer.delay.survey(peer.world(0, 5));
        assertThat(ramp(peer, 3)).containsExactly(1, 2, 3);

        peer.delay.survey(peer.world(0, FAR));
        assertThat(ramp(peer, 9)).containsExactly(2, 2, 2, 2, 1, 1, 1, 1, 0);
    }

    @Test
    void aFixedDelayIgnoresTheLinkAndKnowsWhenItIsTooShort() {
        InputDelay tooShort = surveyed(Fixture.rules(2).withInputDelay(1), 0, 5).delay;
        InputDelay ample = surveyed(Fixture.rules(2).withInputDelay(30), 0, FAR).delay;

        assertThat(List.of(tooShort.ticks(), ample.ticks())).containsExactly(1, 30);
        assertThat(List.of(tooShort.isTooShortFor(1), ample.isTooShortFor(1))).containsExactly(true, false);
    }

    private static FixturePeer surveyed(Rules rules, int... places) {
        FixturePeer peer = new Fixture(rules).peer(0);
        peer.clock.start(0);
        peer.needs.update(0);
        peer.delay.survey(peer.world(places));
        peer.delay.reset();
        return peer;
    }

    private static List<Integer> ramp(FixturePeer peer, int ticks) {
        List<Integer> delays = new ArrayList<>();
        for (int i = 0; i < ticks; i++) {
            peer.clock.start(peer.clock.nowNs() + peer.clock.tickNs());
            peer.delay.ramp();
            delays.add(peer.delay.ticks());
        }
        return delays;
    }
}
