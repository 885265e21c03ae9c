package dev.lightcone.internal.remote;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.BYTE_ARRAY;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.FragmentEncoder;
import dev.lightcone.internal.codecs.wire.Packing;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    private static final int BLOCK = Piece.BLOCK_BYTES;

    private final Time time = new Time(0);
    private final DeflateBudget budget = new DeflateBudget(time);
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
    void allLanesTogetherCompressAPollsShareAndFillTheirLinesWithPlainBytes() {
        List<OutboundLane.Fragment> sent = new ArrayList<>();

        laneWithZeros(10).collect(0, 2, sent);
        laneWithZeros(10).collect(0, 5, sent);
        time.advanceTo(Time.MS);
        laneWithZeros(10).collect(0, 6, sent);

        assertThat(sent)
                .extracting(it -> it.piece.packing())
                .containsExactly(
                        Packing.DEFLATED_END,
                        Packing.DEFLATED_END,
                        Packing.DEFLATED_END,
                        Packing.PLAIN,
                        Packing.PLAIN,
                        Packing.DEFLATED_END);
    }

    @Test
    void blocksThatArriveAtOnceAreInflatedOverSeveralPolls() {
        InboundLane lane = new InboundLane(time);
        Splitter splitter = new Splitter(Message.of(1, new byte[30 * BLOCK]));
        for (int sequence = 0; !splitter.isDone(); sequence++) {
            splitter.deflate();
            lane.onPiece(sequence, 0, splitter.next(), 100);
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
        OutboundLane lane = laneWithZeros(2);
        List<OutboundLane.Fragment> first = new ArrayList<>();
        lane.collect(0, 4, first);
        lane.onReceipt(1, new Runs(new byte[] {0, 1}), first.get(0).nonce + first.get(1).nonce, Time.MS);
        List<OutboundLane.Fragment> sent = new ArrayList<>();

        lane.collect(Time.MS, 4, sent);

        assertThat(sent).extracting(it -> it.sequence).containsExactly(1L);
    }

    @Test
    void aMessageThatIsGivenUpHalfWayHoldsNoMemoryAndIsNeverDelivered() {
        Piece zeros = deflatedZeros(BLOCK);
        Piece block = new Piece(1, 1000 * BLOCK, zeros.packing(), zeros.array(), 0, zeros.length());
        IntStream.range(0, 20).forEach(i -> assembler.add(block, 1000 * BLOCK));
        assertThat(assembler).extracting("bytes", BYTE_ARRAY).hasSizeGreaterThan(20 * BLOCK - 1);

        assembler.limit(0);

        assertThat(IntStream.range(20, 999).mapToObj(i -> assembler.add(block, 1000 * BLOCK)))
                .containsOnlyNulls();
        assertThat(assembler).extracting("bytes", BYTE_ARRAY).isEmpty();
        assertThat(assembler.add(block, 1000 * BLOCK)).isNull();
        assertThat(assembler.add(deflatedZeros(5000), 5000)).isNotNull();
    }

    private OutboundLane laneWithZeros(int blocks) {
        OutboundLane lane = new OutboundLane(100, budget::take, new SplittableRandom(1));
        lane.add(Message.of(1, new byte[blocks * BLOCK]));
        return lane;
    }

    private static Piece deflatedZeros(int length) {
        Splitter splitter = new Splitter(Message.of(1, new byte[length]));
        splitter.deflate();
        return splitter.next();
    }
}
