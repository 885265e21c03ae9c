package dev.lightcone.internal.simulation;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.Outcome;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.testing.LinkConditions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class FabricTest {
    private static final int PACKETS = 10_000;
    private static final long MS = 1_000_000;
    private static final LinkConditions LINK = LinkConditions.perfect().withDelay(ofMillis(30));

    private record Arrival(int number, long tookMs) {}

    private long nowNs;
    private final Fabric fabric = new Fabric(() -> nowNs, new Dice(1));
    private final int here = fabric.newAddress();
    private final int there = fabric.newAddress();

    @Test
    void jitterSpreadsTheDelayButKeepsTheOrder() {
        List<Arrival> arrivals = sendOneEveryMillisecond(LINK.withJitter(ofMillis(10)));

        assertThat(arrivals.stream().map(Arrival::number).toList())
                .hasSize(PACKETS)
                .isSorted();
        assertThat(arrivals).allMatch(arrival -> arrival.tookMs >= 30 && arrival.tookMs <= 40);
        assertThat(arrivals.stream().map(Arrival::tookMs).distinct()).hasSizeGreaterThan(4);
    }

    @Test
    void lossAndDuplicatesStrikeTheirShare() {
        List<Arrival> arrivals = sendOneEveryMillisecond(LINK.withLoss(0.2).withDuplicates(0.1));

        assertThat(arrivals.stream().map(Arrival::number).distinct().count()).isCloseTo(8000, within(150L));
        assertThat(arrivals.size()).isCloseTo(8800, within(200));
    }

    @Test
    void heldPacketsAreOvertaken() {
        List<Arrival> arrivals = sendOneEveryMillisecond(LINK.withReordering(0.1));

        assertThat(arrivals).hasSize(PACKETS);
        assertThat(steps(arrivals).filter(step -> step < 0).count()).isBetween(800L, 1100L);
    }

    @Test
    void aBurstLosesEverythingForItsLength() {
        List<Arrival> arrivals = sendOneEveryMillisecond(LINK.withBursts(ofMillis(100), ofMillis(400)));

        assertThat(steps(arrivals).filter(step -> step > 1))
                .hasSizeBetween(12, 30)
                .allMatch(step -> step > 100);
    }

    @Test
    void bandwidthQueuesAndThenDrops() {
        List<Arrival> arrivals = sendOneEveryMillisecond(LINK.withBandwidth(1000));

        assertThat(arrivals.size() * Integer.BYTES).isCloseTo(10_500, within(100));
        assertThat(arrivals.get(arrivals.size() - 1).tookMs).isBetween(500L, 540L);
    }

    @Test
    void aCutLastsUntilEveryOverlappingCutIsMended() {
        Route route = fabric.route(here, there);
        route.cut();
        route.cut();
        route.mend();
        assertThat(sendOneEveryMillisecond(LINK)).isEmpty();

        route.mend();
        assertThat(sendOneEveryMillisecond(LINK)).hasSize(PACKETS);
    }

    @Test
    void aSignatureHoldsOnlyForItsSignerAndItsMessage() {
        Signer signer = fabric.signer(here);
        Signer other = fabric.signer(there);
        byte[] message = new byte[21];
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        signer.sign(message, message.length, signature);

        assertThat(other.verify(signer.key(), message, message.length, signature))
                .isTrue();
        assertThat(other.verify(other.key(), message, message.length, signature))
                .isFalse();
        assertThat(other.verify(new PeerKey(new byte[32]), message, message.length, signature))
                .isFalse();
        assertThat(other.verify(signer.key(), message, message.length - 1, signature))
                .isFalse();
        for (byte[] bytes : List.of(message, signature)) {
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] ^= 1;
                assertThat(other.verify(signer.key(), message, message.length, signature))
                        .isFalse();
                bytes[i] ^= 1;
            }
        }
    }

    private static IntStream steps(List<Arrival> arrivals) {
        return IntStream.range(1, arrivals.size()).map(i -> arrivals.get(i).number - arrivals.get(i - 1).number);
    }

    private List<Arrival> sendOneEveryMillisecond(LinkConditions conditions) {
        fabric.setConditions(conditions);
        Transport receiver = fabric.open(there, Fabric.NO_ADDRESS);
        Transport sender = fabric.open(here, Fabric.NO_ADDRESS);
        int link = sender.link(fabric.signer(there).key());
        long startNs = nowNs;
        List<Arrival> arrivals = new ArrayList<>();
        Transport.Receiver recorder = new Transport.Receiver() {
            @Override
            public void onPacket(int from, DirectBuffer buffer, int offset, int length) {
                int number = buffer.getInt(offset);
                arrivals.add(new Arrival(number, (nowNs - startNs) / MS - number));
            }

            @Override
            public void onFailure(Outcome.Kind kind, String message) {
                throw new AssertionError(message);
            }
        };
        UnsafeBuffer packet = new UnsafeBuffer(new byte[Integer.BYTES]);
        for (int number = 0; number < PACKETS + 1000; number++, nowNs += MS) {
            if (number < PACKETS) {
                packet.putInt(0, number);
                sender.send(link, packet, 0, Integer.BYTES);
            }
            receiver.poll(nowNs, recorder);
        }
        return arrivals;
    }
}
