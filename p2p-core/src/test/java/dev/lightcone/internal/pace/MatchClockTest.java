package dev.lightcone.internal.pace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import org.junit.jupiter.api.Test;

class MatchClockTest {
    private final Fixture fixture = new Fixture(4);
    private final FixturePeer peer = fixture.peer(0);
    private final MatchClock clock = peer.clock;

    @Test
    void aClockThatSleptAloneJumpsToTheOthers() {
        clock.start(0);
        fixture.freeze(5000);
        clock.advance(false);
        assertThat(clock.nowNs()).isEqualTo(Timings.FREEZE_COUNTS_AS_NS);

        hearClocks(5000, 5000, 5000);
        assertThat(clock.nowNs()).isCloseTo(5 * Time.SECOND, within(60 * Time.MS));
    }

    @Test
    void nobodyCanHurryAMatchMuchBeyondRealTime() {
        clock.start(0);
        fixture.run(4000, () -> {
            clock.advance(false);
            hearClocks(1_000_000, 1_000_000, 1_000_000);
        });

        assertThat(clock.nowNs()).isBetween(4 * Time.SECOND, (4000 + 1000 + 280) * Time.MS);
    }

    @Test
    void oneClockFarAheadMovesNobody() {
        clock.start(0);
        hearClocks(0, 0, 1_000_000);

        assertThat(clock.nowNs()).isZero();
        assertThat(clock.isUpToDate()).isTrue();
    }

    @Test
    void oneVoiceCannotStartTheMatchLongAgo() {
        fixture.run(1100, () -> {
            if (!clock.isRunning()) {
                hearClocks(3_600_000);
            }
        });
        assertThat(clock.nowNs()).isEqualTo(500 * Time.MS);
    }

    @Test
    void aLateStarterWaitsForASecondClockAndTakesTheEarlier() {
        hearClocks(3_600_000);
        hearClocks(3_600_000, 3000);
        assertThat(clock.nowNs()).isCloseTo(3 * Time.SECOND, within(60 * Time.MS));
    }

    @Test
    void oneVoiceCannotPutTheStartOff() {
        hearClocks(-3_600_000);
        assertThat(clock.nowNs()).isEqualTo(-Timings.EARLIEST_START_NS);

        hearClocks(-3_600_000, 0);
        assertThat(clock.nowNs()).isCloseTo(0, within(60 * Time.MS));
    }

    @Test
    void oneOfTwoVoicesCannotMoveAReturningPeersClockFar() {
        peer.members.setActing(false);

        hearClocks(3000, 3000);
        hearClocks(3_600_000, 3000);
        assertThat(clock.nowNs()).isCloseTo(3500 * Time.MS, within(60 * Time.MS));

        hearClocks(-7000, 3000);
        assertThat(clock.nowNs()).isCloseTo(3 * Time.SECOND, within(60 * Time.MS));
    }

    @Test
    void twoCloseClocksConvergeWithoutAJump() {
        FixturePeer other = fixture.peer(1);
        clock.start(0);
        other.clock.start(40 * Time.MS);
        fixture.run(2000, () -> {
            long beforeNs = clock.nowNs();
            clock.advance(false);
            other.clock.advance(false);
            peer.hear(1);
            other.hear(0);
            clock.synchronize();
            other.clock.synchronize();
            assertThat(clock.nowNs() - beforeNs).isCloseTo(Fixture.POLL_MS * Time.MS, within(Time.MS / 2));
        });

        assertThat(clock.nowNs()).isCloseTo(other.clock.nowNs(), within(10 * Time.MS));
    }

    @Test
    void theClockSlipsOnlyPastTheGraceAndWhenEveryVoiceIsStalled() {
        clock.start(Time.SECOND);
        peer.hear(1);
        assertThat(clock.shouldSlip(0, 0)).isFalse();

        StatusEncoder status = fixture.peer(1).statusFor(0);
        status.flags().stalled(true);
        peer.hear(1, status);
        assertThat(clock.shouldSlip(0, 0)).isTrue();
        assertThat(clock.shouldSlip(0, Time.SECOND)).isFalse();
    }

    private void hearClocks(long... millis) {
        for (int i = 0; i < millis.length; i++) {
            fixture.peer(i + 1).clock.start(millis[i] * Time.MS);
            peer.hear(i + 1);
        }
        clock.synchronize();
    }
}
