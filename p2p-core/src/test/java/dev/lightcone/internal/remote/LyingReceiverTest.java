package dev.lightcone.internal.remote;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.testing.LinkConditions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever is sent a state must not be able to make its sender fill its own line. */
class LyingReceiverTest {
    private final Fixture fixture = new Fixture(3);
    private final FixturePeer sender = fixture.peer(0);
    private final Remote receiver = sender.remote(1);
    private final ArrayDeque<StatusEncoder> toTheThird = new ArrayDeque<>();
    private int queuedPolls;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReceiptForFragmentsThatHaveNotArrivedEndsTheTransfer(boolean isBeyondWhatWasSent) {
        List<Message> receipts = new ArrayList<>();
        fixture.fabric.setWiretap((from, to, packet, length) -> {
            if (from == 1 && packet.getByte(0) == ReceiptDecoder.TEMPLATE_ID) {
                receipts.add(Message.of(ReceiptDecoder.TEMPLATE_ID, Wire.bytes(it -> it.wrap(packet, 1, length - 1))));
            }
        });
        sendNoise();
        run(200);
        fixture.fabric.route(0, 1).cut();
        run(200);
        Message last = receipts.get(receipts.size() - 1);
        receiver.channel().onReceipt(last.read(new ReceiptDecoder()));
        assertThat(receiver.channel().isBulkIdle()).isFalse();

        long next = last.read(new ReceiptDecoder()).next();
        new ReceiptEncoder().wrap(new UnsafeBuffer(last.array()), 0).next(next + (isBeyondWhatWasSent ? 1 << 20 : 1));
        receiver.channel().onReceipt(last.read(new ReceiptDecoder()));

        assertThat(receiver.channel().isBulkIdle()).isTrue();
    }

    @Test
    void aQueueBeforeTheOtherPlayersSlowsATransferWhoseReceiverShowsNone() {
        fixture.fabric.setConditions(LinkConditions.roundTrip(ofMillis(40)).withBandwidth(500_000));
        sendNoise();
        run(2000);
        long unhindered = run(1000);

        queuedPolls = 200 / Fixture.POLL_MS;
        run(2500);

        assertThat(unhindered).isGreaterThan(300_000);
        assertThat(run(1000)).isLessThan(unhindered / 10);
    }

    @Test
    void aMomentOfLongRoundTripsAtItsStartDoesNotSlowItForLong() {
        fixture.fabric.setConditions(LinkConditions.roundTrip(ofMillis(40)).withBandwidth(500_000));
        run(500);
        queuedPolls = 150 / Fixture.POLL_MS;
        run(200);
        sendNoise();
        run(600);
        queuedPolls = 0;
        run(1000);

        assertThat(run(1000)).isGreaterThan(300_000);
    }

    private void sendNoise() {
        byte[] noise = new byte[4_000_000];
        new Random(1).nextBytes(noise);
        receiver.channel().sendBulk(Message.of(1, noise));
    }

    /** Returns the bytes that went to the receiver meanwhile. */
    private long run(int millis) {
        long before = receiver.bytesSent();
        fixture.run(millis, () -> {
            fixture.peer(1).receive((from, message) -> {});
            toTheThird.add(sender.statusFor(2));
            while (toTheThird.size() > queuedPolls) {
                fixture.peer(2).hear(0, toTheThird.remove());
            }
            sender.hear(1, 2);
        });
        return receiver.bytesSent() - before;
    }
}
