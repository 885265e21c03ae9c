package dev.lightcone.internal.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutletTest {
    private final Fixture fixture = new Fixture(2);
    private final FixturePeer peer = fixture.peer(0);
    private final Outlet outlet = new Outlet(peer.remote(1), fixture.time, peer.clock);

    @BeforeEach
    void startTheClock() {
        peer.clock.start(0);
        outlet.onSent(null);
    }

    @Test
    void statusesGoOftenUntilTheLinkIsMeasuredAndThenOnlyWithAConcern() {
        assertThat(millisUntilStatus(false)).isEqualTo(20);

        fixture.run(100, () -> {
            fixture.peer(1).hear(0);
            peer.hear(1);
        });
        assertThat(millisUntilStatus(true)).isEqualTo(60);
        assertThat(millisUntilStatus(false)).isEqualTo(250);
    }

    @Test
    void aSilentPeerIsOnlyProbed() {
        fixture.pass(800);

        assertThat(millisUntilStatus(true)).isEqualTo(250);
    }

    @Test
    void aPromptedPacketKeepsTheShortestGap() {
        outlet.prompt();
        assertThat(outlet.isStatusDue(false)).isFalse();

        fixture.freeze(2);
        assertThat(outlet.isStatusDue(false)).isTrue();
    }

    @Test
    void aBatchFallsDueThoughTheClockStandsStill() {
        fixture.pass(90);
        assertThat(outlet.isBatchDue(5)).isFalse();

        fixture.pass(10);
        assertThat(outlet.isBatchDue(5)).isTrue();
    }

    @Test
    void eachSeatSendsItsLongestBatchOnATickOfItsOwn() {
        List<Integer> turns = new ArrayList<>();
        for (long tick = 1; tick <= 6; tick++) {
            peer.clock.start(tick * peer.clock.tickNs());
            IntStream.range(0, 3).filter(seat -> outlet.isTurnOf(seat, 3)).forEach(turns::add);
        }

        assertThat(turns).containsExactly(1, 2, 0, 1, 2, 0);
    }

    @Test
    void aHashGoesAtOnceWhenNewOrAskedForAndIsOtherwiseRepeatedSlowly() {
        assertThat(List.of(outlet.isHashDue(-1), outlet.isHashDue(0), outlet.isHashDue(0), outlet.isHashDue(50)))
                .containsExactly(false, true, false, true);

        outlet.repeatHash();
        assertThat(outlet.isHashDue(50)).isTrue();
        fixture.pass(510);
        assertThat(outlet.isHashDue(50)).isTrue();
    }

    private int millisUntilStatus(boolean hasConcern) {
        outlet.onSent(null);
        int millis = 0;
        for (; millis < 1000 && !outlet.isStatusDue(hasConcern); millis += Fixture.POLL_MS) {
            fixture.pass(Fixture.POLL_MS);
        }
        return millis;
    }
}
