package dev.lightcone.internal.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.codecs.wire.ParityEncoder;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class MenderTest {
    /** The pieces cross the point at which a position's low bits wrap. */
    private static final long START = (1L << 32) - 700;

    private static final int[] LENGTHS = {Parity.PIECE_BYTES, 1, 525, 526, 30, 300};

    private final Tape sent = new Tape();
    private final Tape received = new Tape();
    private final Inflow in = new Inflow(received, Integer.MAX_VALUE);
    private final Mender mender = new Mender(in);
    private final ParityWriter writer = new ParityWriter();

    MenderTest() {
        byte[] bytes = new byte[IntStream.of(LENGTHS).sum()];
        new SplittableRandom(1).nextBytes(bytes);
        sent.restartAt(START);
        sent.append(bytes, 0, bytes.length);
        received.restartAt(START);
        writer.restartAt(START);
        IntStream.of(LENGTHS).forEach(writer::addPiece);
    }

    @Test
    void anyLossesAreMendedByAsManyParitiesOrSeldomOneMore() {
        int spares = 0;
        for (int round = 0; round < 1024; round++) {
            int lost = round % (1 << LENGTHS.length);
            received.restartAt(START);
            in.forgetEarly();
            IntStream.range(0, LENGTHS.length)
                    .filter(it -> ((lost >> it) & 1) == 0)
                    .forEach(this::deliver);
            for (int i = 0; i < Integer.bitCount(lost); i++) {
                assertThat(received.end()).isLessThan(sent.end());
                deliverParity();
            }
            if (received.end() < sent.end()) {
                spares++;
                deliverParity();
            }
            assertAllArrived();
        }
        assertThat(spares).isLessThan(16);
    }

    @Test
    void aParityThatOvertakesItsPiecesIsKeptForThem() {
        deliverParity();
        IntStream.of(5, 0, 3, 1, 4).forEach(this::deliver);

        assertAllArrived();
    }

    @Test
    void piecesThatCameCutOtherwiseCountToo() {
        deliver(START + 600, 300);
        deliver(START + 800, (int) (sent.end() - START - 800));
        deliverParity();

        assertAllArrived();
    }

    @Test
    void aParityThatExceedsItsBoundsIsRefused() {
        byte[] tooMany = new byte[(Parity.MOST_PIECES + 1) * Short.BYTES];
        IntStream.rangeClosed(0, Parity.MOST_PIECES).forEach(piece -> tooMany[piece * Short.BYTES] = 1);

        assertRefused(tooMany, 1);
        assertRefused(new byte[] {1, 0}, Parity.PIECE_BYTES + 1);
        assertRefused(new byte[] {2, 0}, 1);
        assertRefused(new byte[] {0, 0}, 1);
        assertRefused(new byte[] {-1, -1}, 1);
    }

    private void deliver(int piece) {
        deliver(START + IntStream.of(LENGTHS).limit(piece).sum(), LENGTHS[piece]);
    }

    private void deliver(long position, int length) {
        in.take(position, new UnsafeBuffer(sent.array()), sent.index(position), length);
        mender.mend();
    }

    private void deliverParity() {
        Packet packet = new Packet(null);
        writer.write(sent, 0, packet);
        mender.onParity(Wire.frame(packet.buffer(), new ParityDecoder()), packet.buffer());
    }

    private void assertAllArrived() {
        assertThat(Arrays.copyOf(received.array(), received.length()))
                .isEqualTo(Arrays.copyOf(sent.array(), sent.length()));
    }

    private void assertRefused(byte[] lengths, int sumLength) {
        Packet packet = new Packet(null)
                .add(Message.of(Message.start(new ParityEncoder())
                        .putLengths(lengths, 0, lengths.length)
                        .putSum(new byte[sumLength], 0, sumLength)));

        assertThatThrownBy(() -> mender.onParity(Wire.frame(packet.buffer(), new ParityDecoder()), packet.buffer()))
                .isInstanceOf(MalformedException.class);
    }
}
