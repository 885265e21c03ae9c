package dev.lightcone.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransmissionTest {
    private static final long ROUND_TRIP = 100;
    private static final long TIMEOUT = 500;

    private final Fixture fixture = new Fixture(2);
    private final FixturePeer owner = fixture.peer(0);
    private final SeatLog log = owner.log(0);
    private final SeatLog copy = fixture.peer(1).log(0);
    private final Transmission transmission = new Transmission();

    @BeforeEach
    void follow() {
        transmission.onAcknowledged(log, 0, false, 0);
    }

    @Test
    void threeCopiesMakeUpForTwoLossesInARow() {
        playAndSend();
        playAndSend();
        copy.accept(playAndSend());

        assertThat(copy.revealed()).isEqualTo(3);
    }

    @Test
    void aLongerRunOfLossesIsRepairedFromTheAcknowledgedPositionOncePerRoundTrip() {
        IntStream.range(0, 3).forEach(i -> playAndSend());
        assertThat(copy.accept(playAndSend())).isEqualTo(SeatLog.Fate.EARLY);

        transmission.onAcknowledged(log, 0, true, 1);
        assertThat(transmission.rewindIfLost(1, ROUND_TRIP, TIMEOUT)).isTrue();
        copy.accept(playAndSend());

        assertThat(copy.revealed()).isEqualTo(5);
        assertThat(transmission.rewindIfLost(ROUND_TRIP, ROUND_TRIP, TIMEOUT)).isFalse();
    }

    @Test
    void unacknowledgedBytesCountAsLostAfterTheTimeout() {
        playAndSend();

        assertThat(transmission.rewindIfLost(TIMEOUT, ROUND_TRIP, TIMEOUT)).isFalse();
        assertThat(transmission.hasNews(log)).isFalse();
        assertThat(transmission.rewindIfLost(TIMEOUT + 1, ROUND_TRIP, TIMEOUT)).isTrue();
        assertThat(transmission.hasNews(log)).isTrue();
    }

    @Test
    void aLowerAcknowledgementCountsSinceThePeerMayHaveRestored() {
        playAndSend();
        transmission.onAcknowledged(log, log.end(), false, 0);
        assertThat(transmission.rewindIfLost(2 * TIMEOUT, ROUND_TRIP, TIMEOUT)).isFalse();

        transmission.onAcknowledged(log, 0, false, 2 * TIMEOUT);
        assertThat(transmission.rewindIfLost(4 * TIMEOUT, ROUND_TRIP, TIMEOUT)).isTrue();
    }

    @Test
    void acknowledgingWhatIsNotYetWrittenSkipsNothing() {
        transmission.onAcknowledged(log, Long.MAX_VALUE, false, 0);
        copy.accept(playAndSend());

        assertThat(copy.revealed()).isOne();
    }

    @Test
    void aBacklogThatWasLostWholeShowsAsAGapInAnyLaterPacket() {
        owner.play(400);
        send();
        while (transmission.hasNews(log)) {
            transmission.writeMore(log, new Packet(owner.transport), new SegmentEncoder());
        }
        IntStream.range(0, Transmission.MOST_COPIES).forEach(i -> send());

        assertThat(copy.accept(send())).isEqualTo(SeatLog.Fate.EARLY);
    }

    private SegmentDecoder playAndSend() {
        owner.play(1);
        return send();
    }

    private SegmentDecoder send() {
        Packet packet = new Packet(owner.transport);
        transmission.writeFirst(log, 3, false, 0, packet, new SegmentEncoder());
        return new SegmentDecoder().wrap(packet.buffer(), Wire.TAG_LENGTH, SegmentDecoder.BLOCK_LENGTH, Wire.VERSION);
    }
}
