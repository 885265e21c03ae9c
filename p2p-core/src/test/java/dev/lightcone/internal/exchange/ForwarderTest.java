package dev.lightcone.internal.exchange;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LackEncoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.pace.Waits;
import dev.lightcone.internal.simulation.Wiretap;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

class ForwarderTest {
    private final Fixture fixture = new Fixture(7);
    private final FixturePeer peer = fixture.peer(0);

    @Test
    void everyPeerIsSoonAskedForEachOfSeveralLogs() {
        Map<Integer, Set<Integer>> helpersByLog = new HashMap<>();
        fixture.fabric.setWiretap(new Wiretap() {
            @Override
            public void onSent(int from, int to, DirectBuffer packet, int length) {
                LackDecoder lack =
                        new LackDecoder().wrap(packet, Wire.TAG_LENGTH, LackDecoder.BLOCK_LENGTH, Wire.VERSION);
                helpersByLog
                        .computeIfAbsent((int) lack.seat(), unused -> new HashSet<>())
                        .add(to);
            }

            @Override
            public void onDelivered(int from, int to, DirectBuffer packet, int length) {}
        });
        Forwarder forwarder = forwarder();

        fixture.run(700, () -> {
            peer.hear(1, 2, 3, 4, 5, 6);
            forwarder.update(0, seats(1, 3), 0);
        });

        assertThat(helpersByLog).isEqualTo(Map.of(1, Set.of(2, 3, 4, 5, 6), 3, Set.of(1, 2, 4, 5, 6)));
    }

    @Test
    void aLongForwardIsNotRepeatedBeforeItCouldHaveArrived() {
        fixture.peer(1).play(200);
        peer.copyLogs(1);
        Forwarder forwarder = forwarder();
        Message lack = lackOfSeatOne(0);
        Runnable ask = () -> {
            forwarder.update(0, 0, 0);
            forwarder.onLack(peer.remote(2), lack.read(new LackDecoder()));
        };
        ask.run();
        long once = peer.remote(2).bytesSent();

        fixture.run(80, ask);
        assertThat(peer.remote(2).bytesSent()).isGreaterThan(peer.log(1).end()).isEqualTo(once);

        fixture.run(40, ask);
        assertThat(peer.remote(2).bytesSent()).isEqualTo(2 * once);
    }

    @Test
    void aPeerThatAsksForTheSameBytesAgainAndAgainGetsNoMoreThanItsRation() {
        fixture.peer(1).play(200);
        peer.copyLogs(1);
        Forwarder forwarder = forwarder();
        Message lack = lackOfSeatOne(peer.log(1).end() - 300);
        Runnable askOften = () -> {
            forwarder.update(0, 0, 0);
            IntStream.range(0, 8).forEach(i -> forwarder.onLack(peer.remote(2), lack.read(new LackDecoder())));
        };

        fixture.run(2000, askOften);
        long afterTheBurst = peer.remote(2).bytesSent();
        fixture.run(1000, askOften);

        assertThat(peer.remote(2).bytesSent() - afterTheBurst).isBetween(30_000L, 36_000L);
    }

    private Forwarder forwarder() {
        Announcer announcer = new Announcer(
                fixture.time,
                peer.history,
                peer.members,
                peer.logs,
                peer.clock,
                peer.pace,
                peer.needs,
                peer.delay,
                new Waits(fixture.time, peer.clock.tickNs()),
                peer.charges,
                peer.suspicion);
        return new Forwarder(
                fixture.time, peer.members, peer.remotes, peer.logs, announcer, peer.deadlines, new Counters());
    }

    private Message lackOfSeatOne(long position) {
        return Message.of(Message.start(new LackEncoder())
                .seat((short) 1)
                .stint(peer.log(1).stint().tag())
                .position(position));
    }
}
