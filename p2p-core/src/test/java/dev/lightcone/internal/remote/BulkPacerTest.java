package dev.lightcone.internal.remote;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.time.Time;
import dev.lightcone.testing.LinkConditions;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BulkPacerTest {
    private static final int MEGABIT = 125_000;

    @Test
    void aLongFastLineIsFilledDespiteItsLoss() {
        SharedLine line = new SharedLine(1, line(100, 100).withLoss(0.02));

        assertThat(share(line, 100, 5)).isGreaterThan(0.7);
        assertThat(line.queueMs(1)).isLessThan(100);
    }

    @ParameterizedTest
    @CsvSource({"1,40,0", "1,50,0.1", "4,300,0.02"})
    void aSlowLineIsFilledAndItsQueueStaysShort(int megabits, int roundTripMs, double loss) {
        SharedLine line = new SharedLine(1, line(megabits, roundTripMs).withLoss(loss));

        assertThat(share(line, megabits, 8)).isGreaterThan(0.65);
        assertThat(line.queueMs(0.5)).isLessThan(35);
        assertThat(line.queueMs(1)).isLessThan(100);
    }

    @Test
    void jitterIsNotTakenForAQueue() {
        assertThat(share(new SharedLine(1, line(4, 60).withJitter(ofMillis(30))), 4, 8))
                .isGreaterThan(0.5);
    }

    @Test
    void aRouteThatGetsLongerIsNotTakenForAQueue() {
        SharedLine line = new SharedLine(1, line(4, 40));
        changeAfterTwoSeconds(line, line(4, 120));

        assertThat(share(line, 4, 8)).isGreaterThan(0.65);
    }

    @Test
    void theQueueOfALineThatSlowsDownIsWorkedOff() {
        SharedLine line = new SharedLine(1, line(5, 40));
        changeAfterTwoSeconds(line, line(1, 40));

        line.carry(noise(2_000_000));

        assertThat(line.queueMs(0.75)).isLessThan(60);
    }

    @Test
    void aLineWithShortOutagesIsSoonFilledAgain() {
        assertThat(share(new SharedLine(1, line(4, 60).withBursts(ofMillis(150), ofSeconds(2))), 4, 8))
                .isGreaterThan(0.55);
    }

    @Test
    void aRateLimitThatDropsWithoutQueueingIsFoundByItsLoss() {
        SharedLine line = new SharedLine(1, line(100, 50));
        line.policedBytesPerSecond = 8 * MEGABIT;
        line.policedBurstBytes = 128_000;

        assertThat(share(line, 8, 8)).isGreaterThan(0.7);
        assertThat(line.bytesSent).isLessThan(8L * MEGABIT * 8 * 5 / 4);
    }

    @Test
    void aReceiverThatSeldomPollsGetsMostOfTheLineAndNothingTwice() {
        SharedLine line = new SharedLine(1, line(4, 60));
        line.receiver.pollIntervalNs = 250 * Time.MS;

        assertThat(share(line, 4, 8)).isGreaterThan(0.5);
        assertThat(line.bytesSent).isLessThan(4L * MEGABIT * 8 * 11 / 10);
    }

    @Test
    void aCompressibleMessageCrossesFasterThanItsLine() {
        SharedLine line = new SharedLine(1, line(2, 40).withLoss(0.1).withReordering(0.1));
        byte[] bytes = noise(3_000_000);
        for (int i = 0; i < bytes.length - 200_000; i++) {
            bytes[i] = i % 16 == 0 ? bytes[i] : 0;
        }

        assertThat(line.carry(bytes)).isLessThan(bytes.length / (2.0 * MEGABIT) / 2);
        assertThat(Arrays.mismatch(line.receiver.arrived.get(0).array(), bytes)).isEqualTo(-1);
    }

    /** Sends what the line could carry in so many seconds, and returns the share of it that was used. */
    private static double share(SharedLine line, int megabits, int seconds) {
        return seconds / line.carry(noise(megabits * MEGABIT * seconds));
    }

    private static void changeAfterTwoSeconds(SharedLine line, LinkConditions conditions) {
        line.sender.afterPoll = () -> {
            if (line.nowNs() > SharedLine.START_NS + ofSeconds(2).toNanos()) {
                line.fabric.setConditions(conditions);
            }
        };
    }

    private static LinkConditions line(int megabits, int roundTripMs) {
        return LinkConditions.roundTrip(ofMillis(roundTripMs)).withBandwidth((long) megabits * MEGABIT);
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(1).nextBytes(bytes);
        return bytes;
    }
}
