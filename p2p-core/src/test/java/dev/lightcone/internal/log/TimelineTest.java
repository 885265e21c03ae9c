package dev.lightcone.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private final Timeline timeline = new Timeline(0);

    @Test
    void aSeatIsKnownToBeAbsentUntilItsStintAndThenAsFarAsItsActionsGo() {
        timeline.presentFrom(3);
        assertThat(known()).containsExactly(0L, 1L, 2L);

        add(7);
        assertThat(known()).containsExactly(0L, 1L, 2L, 3L);
        assertThat(List.of(actionAt(2), actionAt(3))).containsExactly(-1, 7);
    }

    @Test
    void aStintThatStartsFarAheadTakesNoRoom() {
        long start = 1L << 40;
        timeline.presentFrom(start);
        assertThat(timeline.next()).isZero();
        assertThat(timeline.isKnown(start - 1)).isTrue();
        assertThat(timeline.isKnown(start)).isFalse();

        timeline.discardBefore(start - 2);
        add(7);
        assertThat(timeline.next() - timeline.first()).isEqualTo(3);
        assertThat(actionAt(start)).isEqualTo(7);
    }

    @Test
    void aCutDropsLaterActionsAndTheNextStintCannotRepeatAnOldOne() {
        timeline.presentFrom(0);
        add(1, 2, 3);
        timeline.absentFrom(2);
        timeline.presentFrom(3);
        assertThat(timeline.repeat()).isFalse();

        add(4);
        assertThat(timeline.repeat()).isTrue();
        assertThat(LongStream.range(0, 5).mapToObj(this::actionAt)).containsExactly(1, 2, -1, 4, 4);
    }

    @Test
    void theLowestHoldHidesItsTicksUntilReleased() {
        timeline.presentFrom(0);
        add(1, 2, 3);
        timeline.holdAt(1);
        timeline.holdAt(2);
        assertThat(known()).containsExactly(0L);

        timeline.release();
        assertThat(known()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void actionsSurviveGrowingAndTrimming() {
        timeline.presentFrom(0);
        for (int tick = 0; tick < 500; tick++) {
            add(tick % 100);
            timeline.discardBefore(tick / 2);
        }

        assertThat(timeline.isKnown(248)).isFalse();
        assertThat(LongStream.range(249, 500)).allMatch(tick -> actionAt(tick) == tick % 100);
    }

    private void add(int... actions) {
        Arrays.stream(actions).forEach(it -> timeline.add(new byte[] {(byte) it}, 0, 1));
    }

    private List<Long> known() {
        return LongStream.range(0, 10).filter(timeline::isKnown).boxed().toList();
    }

    private int actionAt(long tick) {
        UnsafeBuffer view = new UnsafeBuffer(0, 0);
        return timeline.read(tick, view) ? view.getByte(0) : -1;
    }
}
