package dev.lightcone.internal.peer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.ChatDecoder;
import dev.lightcone.internal.codecs.wire.FragmentEncoder;
import dev.lightcone.internal.codecs.wire.GoodbyeEncoder;
import dev.lightcone.internal.codecs.wire.HelloEncoder;
import dev.lightcone.internal.codecs.wire.Purpose;
import dev.lightcone.internal.codecs.wire.ReceiptEncoder;
import dev.lightcone.internal.codecs.wire.RefusalEncoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.lobby.Chat;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.lobby.LobbySides;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

class InboxTest {
    private final Fixture fixture = new Fixture(2);
    private final FixturePeer host = fixture.peer(0);
    private final Stats stats = new Stats(() -> 0);
    private final Counters counters = new Counters();
    private final Inbox inbox = inbox();

    @Test
    void anEmptyPacketAnUnknownFrameAndAnyFrameCutShortAreRejected() {
        List<DirectBuffer> packets =
                new ArrayList<>(List.of(Fixture.packet(), Fixture.packet(Message.of(200, new byte[8]))));
        Message receipt = Message.of(Message.start(new ReceiptEncoder()).from(1).putLater(new byte[2], 0, 2));
        Message refusal = Message.of(Message.start(new RefusalEncoder()).reason("no"));
        for (Message frame : List.of(
                hello(), fragment(0, hello()), receipt, refusal, Message.of(Message.start(new GoodbyeEncoder())))) {
            IntStream.range(0, frame.length())
                    .forEach(length ->
                            packets.add(Fixture.packet(new Message(frame.templateId(), frame.array(), length))));
        }

        packets.forEach(this::take);

        assertThat(counters.firstBug()).isNull();
        assertThat(stats.rejectedPackets()).isEqualTo(packets.size());
    }

    @Test
    void aBadMessageIsDroppedAloneAndThoseBehindItAreStillRead() {
        Message empty = Message.of(ChatDecoder.TEMPLATE_ID, new byte[0]);
        take(Fixture.packet(fragment(1, empty)));
        assertThat(stats.rejectedPackets()).isZero();

        take(Fixture.packet(fragment(0, empty)));
        assertThat(stats.rejectedPackets()).isEqualTo(2);
    }

    @Test
    void aBugIsReportedOnceAsABugAndNotBlamedOnTheSender() {
        RuntimeException bug = new IllegalArgumentException("not the sender's fault");
        fixture.fabric.setWiretap((from, to, packet, length) -> {
            throw bug;
        });
        Fixture.take(host.events);

        take(Fixture.packet(hello()));
        take(Fixture.packet(hello()));

        assertThat(counters.firstBug()).isSameAs(bug);
        assertThat(stats.rejectedPackets()).isZero();
        assertThat(Fixture.take(host.events))
                .extracting(MatchEvent::text)
                .singleElement()
                .asString()
                .contains("a bug in Lightcone");
    }

    /** Returns a hello that the host must answer with a refusal. */
    private static Message hello() {
        return Message.of(Message.start(new HelloEncoder())
                .wireVersion(Wire.VERSION)
                .purpose(Purpose.PLAY)
                .gameIds("another/1"));
    }

    private static Message fragment(long sequence, Message message) {
        return Message.of(Message.start(new FragmentEncoder())
                .from(1)
                .templateId((short) message.templateId())
                .messageLength(message.length())
                .sequence(sequence)
                .putBytes(message.array(), 0, message.length()));
    }

    private void take(DirectBuffer packet) {
        inbox.onPacket(host.remote(1).link(), packet, 0, packet.capacity());
    }

    private Inbox inbox() {
        Environment environment = new Environment(
                host.transport,
                fixture.fabric.signer(0),
                fixture.time::realNs,
                fixture.entropy,
                file -> OutputStream.nullOutputStream(),
                false);
        Door door = new Door(host.remotes);
        Lobbies lobbies = new LobbySides(host.remotes, fixture.time, environment, host.events, door, Options.defaults())
                .hosting(fixture.rules);
        Role role = new PlayerRole(
                environment,
                fixture.time,
                host.remotes,
                door,
                lobbies,
                Options.defaults().patience());
        return new Inbox(
                host.remotes, lobbies, role, door, new Chat(fixture.time, host.events), stats, counters, host.events);
    }
}
