package dev.lightcone.internal.exchange;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.ComplaintEncoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StateHashEncoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.pace.Waits;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.save.ReceiptKey;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IntakeTest {
    private final Fixture fixture = new Fixture(3);
    private final FixturePeer peer = fixture.peer(0);
    private final FixturePeer owner = fixture.peer(1);
    private final FixturePeer third = fixture.peer(2);
    private final Intake intake = intake();

    @BeforeEach
    void playThreeTicks() {
        peer.logs.buffer(0, 100);
        owner.play(3);
        third.copyLogs(1);
    }

    @Test
    void anyoneMayForwardALogButOnlyItsOwnerOpenAGapInIt() {
        long position = owner.log(1).end();
        owner.play(1);
        Message later = owner.segment(1, position);

        take(third, later);
        assertThat(peer.log(1).hasGap()).isFalse();
        take(owner, later);
        assertThat(peer.log(1).hasGap()).isTrue();
        take(third, third.segment(1, 0));
        assertThat(peer.log(1).revealed()).isEqualTo(4);
    }

    @Test
    void fromAnotherHistoryOnlyAThirdSeatsLogOnItsWayOutIsTaken() {
        owner.adopt(seceding(fixture.first, Reason.LATE_REVEAL, 0));
        third.adopt(seceding(fixture.first, Reason.LATE_REVEAL, 0));
        fixture.pass(1500);
        peer.tend(0);
        assertThat(peer.suspicion.suspects() & seats(1)).isNotZero();
        take(third, third.segment(1, 0));
        peer.log(1).fetchUpTo(owner.log(1).end(), seats(2));
        take(owner, owner.segment(1, 0));
        assertThat(peer.log(1).end()).isZero();

        take(third, third.segment(1, 0));
        assertThat(peer.log(1).revealed()).isEqualTo(3);
    }

    @Test
    void nobodyWritesToThisPeersOwnLog() {
        FixturePeer twin = fixture.restart(0);
        twin.play(3);

        take(owner, twin.segment(0, 0));

        assertThat(peer.log(0).end()).isZero();
    }

    @Test
    void aLogBeyondTheBufferOrOfAnotherStintIsLeftAlone() {
        take(owner, Fixture.damaged(owner.segment(1, 0), SegmentDecoder.stintEncodingOffset()));
        peer.logs.buffer(0, 0);
        take(owner, owner.segment(1, 0));

        assertThat(peer.log(1).end()).isZero();
    }

    @Test
    void segmentsThatWaitBehindAGapAreHeldToTheBufferToo() {
        for (int i = 0; i < 10; i++) {
            long position = owner.log(1).end();
            owner.play(20);
            take(owner, owner.segment(1, position));
        }

        take(third, third.segment(1, 0));

        assertThat(peer.log(1).revealed()).isEqualTo(103);
    }

    @Test
    void aLogOfLongActionsIsBufferedByItsBytes() {
        peer.logs.buffer(0, 1000);
        for (int tick = 0; tick < 600; tick++) {
            owner.controls.submit(ByteBuffer.allocate(Limits.COMMAND_BYTES));
            owner.play(1);
        }
        Runnable sendAll = () -> {
            for (long end = -1;
                    end < peer.log(1).end() && peer.log(1).end() < owner.log(1).end(); ) {
                end = peer.log(1).end();
                take(owner, owner.segment(1, end));
            }
        };

        sendAll.run();
        assertThat(peer.log(1).revealed()).isEqualTo(3 + (16 << 20) / Limits.COMMAND_BYTES);
        peer.logs.buffer(300, 1000);
        sendAll.run();
        assertThat(peer.log(1).revealed()).isEqualTo(603);
    }

    @Test
    void aStintThatStartsFarAheadCannotBeMadeToFillTheTicksBeforeIt() {
        for (FixturePeer each : List.of(peer, owner)) {
            each.adopt(removing(fixture.first, 1, Reason.LEFT, 0));
            each.adopt(admitting(each.history.roster(), 1, 10_000));
        }
        Author author =
                new Author(owner.logs, 1, owner.controls, owner.commands, owner.allowance, false, fixture.entropy);
        author.open(0);
        author.sign();

        take(owner, owner.segment(1, 0));

        assertThat(peer.logs.timeline(1).next()).isZero();
    }

    @Test
    void aForgedSegmentAnUnknownFrameAndAnyFrameCutShortAreMalformed() {
        Message segment = owner.segment(1, 0);
        assertMalformed(() -> take(third, Fixture.damaged(segment, segment.length() - 2)));
        assertMalformed(() -> take(owner, Message.of(HelloDecoder.TEMPLATE_ID, new byte[8])));
        for (Message frame : List.of(segment, complaint(), Message.of(Message.start(new StateHashEncoder())))) {
            IntStream.range(0, frame.length())
                    .forEach(length ->
                            assertMalformed(() -> take(owner, new Message(frame.templateId(), frame.array(), length))));
        }

        assertThat(peer.log(1).end()).isZero();
    }

    @Test
    void anOvertakenPacketStillBringsItsSegmentButNotItsComplaint() {
        DirectBuffer older = Fixture.packet(Message.of(owner.statusFor(0)), complaint(), owner.segment(1, 0));
        intake.onPacket(peer.remote(1), Fixture.packet(Message.of(owner.statusFor(0))));
        intake.onPacket(peer.remote(1), older);

        assertThat(peer.log(1).revealed()).isEqualTo(3);
        assertThat(peer.remote(1).status().suspects()).isZero();
    }

    private static Message complaint() {
        return Message.of(Message.start(new ComplaintEncoder()).suspects(seats(2)));
    }

    private void take(FixturePeer from, Message frame) {
        intake.onPacket(peer.remote(from.seat), Fixture.packet(Message.of(from.statusFor(0)), frame));
    }

    private Intake intake() {
        Time time = fixture.time;
        Announcer announcer = new Announcer(
                time,
                peer.history,
                peer.members,
                peer.logs,
                peer.clock,
                peer.pace,
                peer.needs,
                peer.delay,
                new Waits(time, peer.clock.tickNs()),
                peer.charges,
                peer.suspicion);
        Sender sender = new Sender(
                fixture.rules,
                time,
                peer.history,
                peer.members,
                peer.remotes,
                peer.logs,
                announcer,
                new Checkpoints(fixture.rules),
                new ReceiptKey(fixture.fabric.signer(0), fixture.setup),
                peer.clock,
                peer.needs,
                peer.delay);
        Forwarder forwarder =
                new Forwarder(time, peer.members, peer.remotes, peer.logs, announcer, peer.deadlines, new Counters());
        return new Intake(peer.history, peer.members, peer.logs, sender, forwarder, new Intake.Listener() {
            @Override
            public void onStatus(Remote from, StatusDecoder status) {}

            @Override
            public void onStateHash(int seat, StateHashDecoder report) {}

            @Override
            public void onLogGrown() {}

            @Override
            public void onTrouble() {}
        });
    }
}
