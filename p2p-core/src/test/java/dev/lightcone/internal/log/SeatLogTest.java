package dev.lightcone.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Protection;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SameEncoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.WitnessDecoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Judgement;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeatLogTest {
    private static final int ENTRIES = SegmentDecoder.BLOCK_LENGTH + SegmentDecoder.entriesHeaderLength();

    private final Fixture fixture = new Fixture(3);
    private final FixturePeer owner = fixture.peer(1);
    private final SeatLog copy = fixture.peer(0).log(1);

    @Test
    void aSegmentThatOvertookAnotherWaitsForItAndADoubleIsIgnored() {
        Message first = play(2);
        Message second = play(3);

        assertThat(accept(copy, second)).isEqualTo(SeatLog.Fate.EARLY);
        assertThat(copy.hasGap()).isTrue();
        assertThat(accept(copy, first)).isEqualTo(SeatLog.Fate.TAKEN);
        assertThat(copy.acceptEarly()).isTrue();
        assertThat(copy.revealed()).isEqualTo(5);
        assertThat(copy.hasGap()).isFalse();
        assertThat(accept(copy, second)).isEqualTo(SeatLog.Fate.IGNORED);
    }

    @Test
    void aForwarderCanNeitherChangeALogNorFrameItsOwner() {
        Message segment = play(2);
        int sealEnd = segment.length() - SegmentDecoder.recapHeaderLength();
        for (int index = ENTRIES; index < sealEnd; index++) {
            if (index != sealEnd - Heads.SEAL_LENGTH - 1) { // the seal's length
                assertThat(accept(copy, Fixture.damaged(segment, index)))
                        .as("byte %d", index)
                        .isEqualTo(SeatLog.Fate.REJECTED);
            }
        }

        assertThat(copy.cheat()).isNull();
        assertThat(accept(copy, segment)).isEqualTo(SeatLog.Fate.TAKEN);
    }

    @Test
    void aSecondSignedStoryConvictsTheOwnerAndLeavesTheFirst() {
        accept(copy, play(2));
        FixturePeer twin = fixture.restart(1);
        twin.play(3, 1);

        assertThat(accept(copy, twin.segment(1, 0))).isEqualTo(SeatLog.Fate.REJECTED);
        assertThat(copy.cheat()).isEqualTo(Reason.TWO_STORIES);
        assertThat(copy.revealed()).isEqualTo(2);
    }

    @Test
    void anotherCopysHeadIsProofOnlyIfItIsSignedAndDiffers() {
        accept(copy, play(2));
        FixturePeer twin = fixture.restart(1);
        twin.play(2, 1);
        Message other = twin.log(1).witness();

        assertThat(examine(owner.log(1).witness())).isFalse();
        assertThat(examine(Fixture.damaged(other, other.length() - 1))).isFalse();
        assertThat(examine(other)).isTrue();
    }

    @Test
    void aFalseRevealEndsTheSoundPartOfALog() {
        Fixture sealed = new Fixture(2);
        FixturePeer cheater = sealed.peer(1);
        SeatLog held = sealed.peer(0).log(1);
        cheater.controls.hold(ByteBuffer.wrap(new byte[] {1}));
        cheater.author.commit(0);
        long committed = cheater.log(1).end();
        cheater.author.reveal();

        accept(
                held,
                Fixture.damaged(
                        cheater.segment(1, 0), ENTRIES + (int) cheater.log(1).end() - 1));

        assertThat(held.cheat()).isEqualTo(Reason.FALSE_REVEAL);
        assertThat(held.soundEnd()).isEqualTo(committed);
        assertThat(sealed.peer(0).logs.isKnown(1, 0)).isFalse();
    }

    @Test
    void aCutIsHeldOnlyWithTheSameTickPositionAndHash() {
        accept(copy, play(2));
        Verdict.Removal cut = copy.cut(Reason.LEFT, false);
        accept(copy, play(1));
        owner.play(1);

        assertThat(copy.examine(cut)).isEqualTo(Judgement.Cut.HELD);
        assertThat(copy.examine(owner.log(1).cut(Reason.LEFT, false))).isEqualTo(Judgement.Cut.LACKING);
        assertThat(Stream.of(
                                new Verdict.Removal(1, Reason.LEFT, false, 3, cut.position(), cut.hash()),
                                new Verdict.Removal(1, Reason.LEFT, false, 2, cut.position() - 1, cut.hash()),
                                new Verdict.Removal(1, Reason.LEFT, false, 2, cut.position(), Hash.ZERO))
                        .map(copy::examine))
                .containsOnly(Judgement.Cut.DIFFERENT);
    }

    @Test
    void aCopyKnowsWhereTheLogStoodAtEveryEarlierEntry() {
        Map<Long, List<Long>> stood = new TreeMap<>();
        SeatLog own = owner.log(1);
        Runnable commit = () -> owner.author.commit(0);
        Runnable reveal = owner.author::reveal;
        Runnable open = () -> owner.author.open(0);
        owner.controls.submit(ByteBuffer.allocate(3 * Entries.PART_BYTES));
        for (Runnable step : List.of(commit, commit, reveal, commit, reveal, reveal, open, open)) {
            step.run();
            stood.put(own.end(), List.of(own.revealed(), own.bound()));
        }
        fixture.peer(0).copyLogs(1);

        stood.forEach((position, ticks) -> assertThat(List.of(copy.revealedAt(position), copy.boundAt(position)))
                .isEqualTo(ticks));
        assertThat(copy.revealedAt(1)).isEqualTo(-1);
        assertThat(copy.revealedAt(copy.end() + 1)).isEqualTo(-1);
    }

    @Test
    void aCopyKnowsThePartsThatWereOpenAtAPositionAfterItHasForgottenTheirBytes() {
        owner.controls.submit(ByteBuffer.allocate(5000));
        Map<Long, byte[]> open = new TreeMap<>();
        for (int tick = 0; tick < 6; tick++) {
            owner.allowance.bytes = Entries.PART_BYTES;
            owner.author.writeAhead();
            fixture.peer(0).copyLogs(1);
            owner.play(1);
            fixture.peer(0).copyLogs(1);
            open.put(copy.end(), owner.log(1).partsAt(copy.end()));
            copy.discardBefore(tick);
        }
        long position = copy.end();
        owner.allowance.bytes = 5000;
        owner.play(1);
        fixture.peer(0).copyLogs(1);

        assertThat(copy.start()).isGreaterThan(2 * Entries.PART_BYTES);
        assertThat(copy.partsAt(position)).hasSize(6 * Entries.PART_BYTES).isEqualTo(open.get(position));
        assertThat(copy.partsAt(copy.end())).isEmpty();
        assertThat(copy.cheat()).isNull();
    }

    @Test
    void aPositionIsKnownByItsLowBitsEvenAcrossFourGigabytes() {
        SeatLog log = new Fixture(Fixture.rules(2).withProtection(Protection.SEALED))
                .peer(0)
                .log(1);
        long end = (1L << 32) - 5;
        log.resume(end, 0, new byte[0], new byte[0]);

        assertThat(log.positionOf(3)).isEqualTo(end + 8);
        assertThat(log.positionOf(end - 100)).isEqualTo(end - 100);
    }

    @Test
    void oneByteCannotStandForALongAction() {
        owner.controls.submit(ByteBuffer.allocate(3 * Entries.PART_BYTES));
        owner.play(1);
        owner.log(1).appendOwn(new byte[] {SameEncoder.TEMPLATE_ID}, 1);

        fixture.peer(0).copyLogs(1);

        assertThat(copy.cheat()).isEqualTo(Reason.MALFORMED_LOG);
        assertThat(copy.revealed()).isOne();
    }

    private Message play(int ticks) {
        long position = owner.log(1).end();
        owner.play(ticks);
        return owner.segment(1, position);
    }

    private boolean examine(Message message) {
        WitnessDecoder witness = message.read(new WitnessDecoder());
        return copy.examine(witness.position(), Wire.bytes(witness::wrapSeal));
    }

    private static SeatLog.Fate accept(SeatLog log, Message segment) {
        return log.accept(segment.read(new SegmentDecoder()));
    }
}
