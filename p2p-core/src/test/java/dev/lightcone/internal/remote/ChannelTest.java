package dev.lightcone.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.simulation.Wiretap;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChannelTest {
    private final Fixture fixture = new Fixture(2);
    private final FixturePeer sender = fixture.peer(0);
    private final Channel channel = sender.remote(1).channel();
    private final List<Message> arrived = new ArrayList<>();

    @BeforeEach
    void startTheReceiver() {
        fixture.peer(1).remote(0).channel().expectBulk(50_000);
    }

    @Test
    void messagesArriveWholeOnceAndInOrderOverABadLink() {
        fixture.fabric.setConditions(LinkConditions.roundTrip(Duration.ofMillis(40))
                .withLoss(0.3)
                .withDuplicates(0.2)
                .withReordering(0.2));
        List<Message> sent =
                IntStream.range(0, 40).mapToObj(i -> message(i, 100 * i)).toList();
        sent.forEach(channel::send);

        run(10_000);

        assertThat(arrived.stream().map(ChannelTest::content).toList())
                .isEqualTo(sent.stream().map(ChannelTest::content).toList());
        assertThat(channel.isIdle()).isTrue();
    }

    @Test
    void bulkNeverHoldsUpAControlMessage() {
        channel.sendBulk(message(1, 50_000));
        channel.send(message(2, 10));

        run(2000);

        assertThat(arrived).extracting(Message::templateId).containsExactly(2, 1);
    }

    @Test
    void bulkBeyondTheExpectedSizeIsDroppedAlone() {
        channel.sendBulk(message(1, 50_001));
        channel.sendBulk(message(2, 10));

        run(2000);

        assertThat(arrived).extracting(Message::templateId).containsExactly(2);
    }

    @Test
    void whatWasQueuedForAPeerIsDroppedWhenItRestarts() {
        channel.send(message(1, 10));
        run(100);
        fixture.restart(1);
        channel.send(message(2, 10));
        run(500);
        channel.send(message(3, 10));
        run(100);

        assertThat(arrived).extracting(Message::templateId).containsExactly(1, 3);
    }

    @Test
    void aRestartedSenderIsHeardAndItsOldProcessNoLonger() {
        channel.send(message(1, 10));
        run(100);
        List<UnsafeBuffer> old = new ArrayList<>();
        fixture.fabric.setWiretap((from, to, packet, length) ->
                old.add(new UnsafeBuffer(Wire.bytes(view -> view.wrap(packet, 0, length)))));
        channel.send(message(2, 10));
        fixture.fabric.route(0, 1).cut();
        run(10);
        fixture.fabric.setWiretap(Wiretap.NONE);
        fixture.fabric.heal();

        Channel restarted = fixture.restart(0).remote(1).channel();
        restarted.send(message(3, 10));
        run(200);
        fixture.fabric.send(0, 1, old.get(0), 0, old.get(0).capacity());
        restarted.send(message(4, 10));
        run(200);

        assertThat(arrived).extracting(Message::templateId).containsExactly(1, 3, 4);
    }

    @Test
    void aSenderThatWasTakenForRestartedIsHeardAgain() {
        channel.send(message(1, 10));
        run(100);
        Message twin = Message.of(Message.start(new ReceiptEncoder()).from(77).putLater(new byte[0], 0, 0));
        fixture.peer(1).remote(0).channel().onReceipt(twin.read(new ReceiptDecoder()));

        channel.send(message(2, 10));
        run(3000);
        channel.send(message(3, 10));
        run(100);

        assertThat(arrived).extracting(Message::templateId).containsExactly(1, 3);
    }

    @Test
    void aPeerThatAcknowledgesNothingGetsNoMoreThanItsRation() {
        channel.send(message(1, 100_000));
        fixture.fabric.route(1, 0).cut();
        Runnable speak = () -> {
            sender.hear(1);
            fixture.deliver();
        };

        fixture.run(5000, speak);
        long afterTheBurst = sender.remote(1).bytesSent();
        fixture.run(2000, speak);

        assertThat((sender.remote(1).bytesSent() - afterTheBurst) / 2).isBetween(55_000L, 75_000L);
    }

    private void run(int millis) {
        fixture.run(millis, () -> fixture.peer(1).receive((from, message) -> arrived.add(message)));
    }

    private static Message message(int templateId, int length) {
        byte[] bytes = new byte[length];
        new Random(templateId).nextBytes(bytes);
        return Message.of(templateId, bytes);
    }

    private static Hash content(Message message) {
        return Hash.of(new byte[] {(byte) message.templateId()}, Arrays.copyOf(message.array(), message.length()));
    }
}
