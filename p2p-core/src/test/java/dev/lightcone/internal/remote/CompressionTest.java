package dev.lightcone.internal.remote;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.FragmentEncoder;
import dev.lightcone.internal.codecs.wire.Packing;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    private static final int BLOCK = Piece.BLOCK_BYTES;

    private final Assembler assembler = new Assembler();

    @ParameterizedTest
    @ValueSource(ints = {1000, 4999, 5001, BLOCK})
    void aBlockThatInflatesToAnotherLengthThanWasAnnouncedIsRefused(int trueLength) {
        Piece honest = deflatedZeros(trueLength);
        Piece lie = new Piece(1, 5000, honest.packing(), honest.array(), 0, honest.length());

        assertMalformed(() -> assembler.add(lie, 5000));

        assertThat(assembler.add(deflatedZeros(5000), 5000).array()).isEqualTo(new byte[5000]);
    }

    @Test
    void aBlockWithoutEndIsRefusedAtABlocksLength() {
        Piece part = new Piece(1, 1 << 20, Packing.DEFLATED, new byte[Piece.MOST_BYTES], 0, Piece.MOST_BYTES);
        for (int i = 0; i < BLOCK / Piece.MOST_BYTES; i++) {
            assembler.add(part, 1 << 20);
        }

        assertMalformed(() -> assembler.add(part, 1 << 20));
    }

    @Test
    void aMessageThatIsLongerThanExpectedIsNotInflatedAtAll() {
        Piece junk = new Piece(1, 5001, Packing.DEFLATED_END, new byte[9], 0, 9);

        assertThat(assembler.add(junk, 5000)).isNull();
        assertThat(assembler.add(deflatedZeros(5000), 5000)).isNotNull();
    }

    @Test
    void theControlLaneTakesNothingCompressed() {
        FragmentEncoder fragment = Message.start(new FragmentEncoder()).from(1);
        deflatedZeros(5000).write(fragment);
        Channel channel = new Fixture(2).peer(0).remote(1).channel();

        assertMalformed(() -> channel.onFragment(Message.of(fragment).read(new FragmentDecoder())));
    }

    @Test
    void noiseIsSeldomTriedAndGoesAsItIs() {
        byte[] noise = new byte[64 * BLOCK];
        new SplittableRandom(1).nextBytes(noise);
        Splitter splitter = new Splitter(Message.of(1, noise));
        int tries = 0;
        long bytes = 0;
        while (!splitter.isDone()) {
            if (splitter.mayDeflate()) {
                splitter.deflate();
                tries++;
            }
            bytes += splitter.next().length();
        }

        assertThat(bytes).isEqualTo(noise.length);
        assertThat(tries).isBetween(2, 8);
    }

    @Test
    void aPollCompressesItsShareAndFillsTheLineWithPlainBytes() {
        OutboundLane lane = new OutboundLane(100, 2);
        lane.add(Message.of(1, new byte[10 * BLOCK]));
        List<OutboundLane.Fragment> sent = new ArrayList<>();

        lane.collect(0, 4, sent);

        assertThat(sent)
                .extracting(it -> it.piece.packing())
                .containsExactly(Packing.DEFLATED_END, Packing.DEFLATED_END, Packing.PLAIN, Packing.PLAIN);
    }

    @Test
    void blocksThatArriveAtOnceAreInflatedOverSeveralPolls() {
        Time time = new Time(0);
        InboundLane lane = new InboundLane(time);
        Splitter splitter = new Splitter(Message.of(1, new byte[30 * BLOCK]));
        for (int sequence = 0; !splitter.isDone(); sequence++) {
            splitter.deflate();
            lane.onPiece(sequence, splitter.next(), 100);
        }

        int polls = 1;
        for (; lane.poll(30 * BLOCK) == null; polls++) {
            assertThat(lane.poll(30 * BLOCK)).isNull();
            time.advanceTo(polls * Time.MS);
        }

        assertThat(polls).isEqualTo(3);
    }

    @Test
    void aReceiverThatHasAllButIsBehindWithInflatingIsWoken() {
        OutboundLane lane = new OutboundLane(100, 2);
        lane.add(Message.of(1, new byte[2 * BLOCK]));
        lane.collect(0, 4, new ArrayList<>());
        lane.onReceipt(1, new Runs(new byte[] {0, 1}), Time.MS);
        List<OutboundLane.Fragment> sent = new ArrayList<>();

        lane.collect(Time.MS, 4, sent);

        assertThat(sent).extracting(it -> it.sequence).containsExactly(1L);
    }

    private static Piece deflatedZeros(int length) {
        Splitter splitter = new Splitter(Message.of(1, new byte[length]));
        splitter.deflate();
        return splitter.next();
    }
}
