package dev.lightcone.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Protection;
import dev.lightcone.internal.codecs.wire.SaltOnlyEncoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecapTest {
    private static final int COPIES = 5;
    private static final int OUTSTANDING = 4;

    private final Random random = new Random(1);
    private final Transmission transmission = new Transmission();
    private FixturePeer owner;
    private SeatLog copy;

    @ParameterizedTest
    @CsvSource({"SEALED, true", "SEALED, false", "SIGNED, true"})
    void anyPacketMakesUpForThoseItRepeatsWhateverTheActions(Protection protection, boolean isChained) {
        begin(protection, isChained);
        int recapsRead = 0;
        for (int round = 0; round < 300; round++) {
            SegmentDecoder segment = null;
            for (int sends = 1 + random.nextInt(COPIES); sends > 0; sends--) {
                owner.controls.hold(ByteBuffer.allocate(random.nextInt(4) == 0 ? random.nextInt(20) : 2));
                if (sends == 1 && round % 10 == 0) {
                    owner.controls.submit(ByteBuffer.allocate(round % 20 == 0 ? 260 : 8));
                }
                segment = playAndSend(random.nextInt(3));
            }
            recapsRead += segment.position() > copy.end() ? 1 : 0;
            copy.accept(segment);

            assertThat(copy.cheat()).isNull();
            assertThat(copy.end()).isEqualTo(owner.log(0).end());
            transmission.onAcknowledged(owner.log(0), copy.end(), false, 0);
        }
        assertThat(recapsRead).isGreaterThan(100);
    }

    @Test
    void aRepeatedTickCostsItsCommitmentAndOneByte() {
        begin(Protection.SEALED, true);
        IntStream.range(0, 10).forEach(i -> playAndSend(1));

        SegmentDecoder segment = playAndSend(1);

        segment.skipEntries();
        segment.skipSeal();
        assertThat(segment.recapLength()).isEqualTo((COPIES - 1) * (Entries.COMMIT_LENGTH + 1));
    }

    @Test
    void aDamagedRecapIsRefusedAndFramesNobody() {
        begin(Protection.SIGNED, true);
        IntStream.range(0, 3).forEach(i -> playAndSend(1));
        SegmentDecoder segment = playAndSend(1);
        segment.skipEntries();
        segment.skipSeal();
        int recapOffset = segment.limit() + SegmentDecoder.recapHeaderLength();
        int recapLength = segment.recapLength();

        for (int i = 0; i < 2000; i++) {
            byte[] damaged = segment.buffer().byteArray().clone();
            int from = recapOffset + random.nextInt(recapLength);
            byte tag = (byte) (SaltOnlyEncoder.TEMPLATE_ID + random.nextInt(10));
            Arrays.fill(damaged, from, i % 2 == 0 ? from + 1 : recapOffset + recapLength, tag);
            if (!Arrays.equals(damaged, segment.buffer().byteArray())) {
                assertThat(isTaken(damaged)).isFalse();
            }
        }
        assertThat(copy.cheat()).isNull();
        assertThat(isTaken(segment.buffer().byteArray())).isTrue();
    }

    private boolean isTaken(byte[] packet) {
        try {
            return copy.accept(decode(new UnsafeBuffer(packet))) == SeatLog.Fate.TAKEN;
        } catch (MalformedException e) {
            return false;
        }
    }

    private void begin(Protection protection, boolean isChained) {
        Fixture fixture = new Fixture(Fixture.rules(2).withProtection(protection));
        owner = fixture.peer(0);
        copy = fixture.peer(1).log(0);
        owner.author.setRepeatedOften(isChained);
        transmission.onAcknowledged(owner.log(0), 0, false, 0);
    }

    private SegmentDecoder playAndSend(int mostReveals) {
        SeatLog log = owner.log(0);
        owner.author.commit(0);
        for (int i = 0; log.bound() - log.revealed() > (i < mostReveals ? 1 : OUTSTANDING); i++) {
            owner.author.reveal();
        }
        owner.author.sign();
        Packet packet = new Packet(owner.transport);
        transmission.writeFirst(log, COPIES, false, 0, packet, new SegmentEncoder());
        return decode(packet.buffer());
    }

    private static SegmentDecoder decode(DirectBuffer packet) {
        return new SegmentDecoder().wrap(packet, Wire.TAG_LENGTH, SegmentDecoder.BLOCK_LENGTH, Wire.VERSION);
    }
}
