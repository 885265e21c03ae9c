package dev.lightcone.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinkMeterTest {
    private final LinkMeter here = new LinkMeter();
    private final LinkMeter there = new LinkMeter();
    private long nowNs = Time.SECOND;

    @Test
    void theRoundTripLeavesOutTheTimeThatTheOtherEndHeldTheStampAlsoWhenStampsWrap() {
        for (int i = 0; i < 200; i++) {
            exchange(40, 100);
            assertThat(here.roundTripNs()).isCloseTo(40 * Time.MS, within(Time.MS));
        }
    }

    @Test
    void oneHiccupHardlyMovesTheRoundTripButALastingChangeDoes() {
        IntStream.range(0, 20).forEach(i -> exchange(40, 0));
        exchange(1000, 0);
        assertThat(here.roundTripNs()).isLessThan(45 * Time.MS);

        IntStream.range(0, 60).forEach(i -> exchange(200, 0));
        assertThat(here.roundTripNs()).isCloseTo(200 * Time.MS, within(5 * Time.MS));
    }

    @Test
    void lossIsTheShareOfMissingPackets() {
        for (int i = 0; i < 2000; i++) {
            StatusDecoder status = stamp(there);
            if (i % 4 != 0) {
                here.onStatus(status, nowNs);
            }
        }

        assertThat(here.loss()).isCloseTo(256 / 4, within(3));
    }

    @Test
    void aDoubledOrOvertakenPacketIsNeitherNewsNorLoss() {
        here.onStatus(stamp(there), nowNs);
        StatusDecoder older = stamp(there);
        StatusDecoder newer = stamp(there);

        assertThat(List.of(here.onStatus(newer, nowNs), here.onStatus(newer, nowNs), here.onStatus(older, nowNs)))
                .containsExactly(true, false, false);
        assertThat(here.loss()).isZero();
    }

    @Test
    void anOutageIsNoLoss() {
        here.onStatus(stamp(there), nowNs);
        IntStream.range(0, 50).forEach(i -> stamp(there));
        nowNs += Time.SECOND;
        here.onStatus(stamp(there), nowNs);

        assertThat(here.loss()).isZero();
    }

    @Test
    void anEchoMeantForAnEarlierProcessIsNoSample() {
        there.onStatus(stamp(new LinkMeter()), nowNs + 200 * Time.MS);
        nowNs += 300 * Time.MS;
        stamp(here);
        here.onStatus(stamp(there), nowNs);

        assertThat(here.samples()).isZero();
    }

    @Test
    void packetsThatALongPollReadsBeforeTheirTimeMakeNoLaterOnesLookQueued() {
        IntStream.range(0, 20).forEach(i -> exchange(300, 0));
        there.onStatus(stamp(here), nowNs + 150 * Time.MS);
        long pollNs = nowNs + 300 * Time.MS;
        for (int heldMs = 0; heldMs < 300; heldMs += 20) {
            nowNs = pollNs + (heldMs - 150) * Time.MS;
            here.onStatus(stamp(there), pollNs);
        }
        nowNs += 150 * Time.MS;

        exchange(300, 0);

        assertThat(here.isQueueing()).isFalse();
    }

    private void exchange(long roundTripMs, long heldMs) {
        StatusDecoder out = stamp(here);
        nowNs += roundTripMs * Time.MS / 2;
        there.onStatus(out, nowNs);
        nowNs += heldMs * Time.MS;
        StatusDecoder back = stamp(there);
        nowNs += roundTripMs * Time.MS / 2;
        here.onStatus(back, nowNs);
    }

    private StatusDecoder stamp(LinkMeter meter) {
        StatusEncoder status = Message.start(new StatusEncoder());
        meter.stamp(status, nowNs);
        return Message.of(status).read(new StatusDecoder());
    }
}
