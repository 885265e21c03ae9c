package dev.lightcone.protocol;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.lightcone.GameFactory;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.testing.LinkConditions;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoundsTest {
    /** The build plays a short day slowly; {@code -Dlightcone.dayTickRate=60} plays it in full. */
    private static final int DAY_TICK_RATE = Integer.getInteger("lightcone.dayTickRate", 2);

    private static final int DAY_HOURS = DAY_TICK_RATE > 2 ? 24 : 12;

    /** Less than a byte for each tick of each peer's day. */
    private static final long HEAP_NOISE_BYTES = 224 * 1024;

    @Test
    @Tag("long")
    void memoryStaysFlatAndNothingWrapsOverADay() {
        long ticks = ofHours(DAY_HOURS).toSeconds() * DAY_TICK_RATE;
        Rules rules = Rules.realTime("test/1", DAY_TICK_RATE)
                .withSeats(3)
                .withLength(ticks)
                .withHorizon(ofSeconds(5));
        LinkConditions link = LinkConditions.roundTrip(ofMillis(60)).withLoss(0.01);
        Table<Walkers> table = new Table<>(1, rules, Walkers.at(0, 50, Walkers.FAR), link).start();
        table.peers.forEach(peer -> peer.setPollInterval(ofMillis(Math.min(200, 1000 / DAY_TICK_RATE))));
        table.network.run(ofHours(1));
        long afterAnHour = heapBytes();

        table.network.run(ofHours(DAY_HOURS - 1).minusMinutes(1));

        assertThat(heapBytes() - afterAnHour).isLessThan(HEAP_NOISE_BYTES);
        table.network.runToEnd(ofHours(1));
        table.finishInAgreement();
        assertThat(table.match(0).game().presentTicks).containsOnly(ticks);
        assertThat(table.peer(0).packetsSentTo(table.peer(1))).isGreaterThan(1 << 17);
        assertThat(table.match(0).status(1).loss()).isLessThan(0.1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void memoryStaysBoundedWhenAPeerStopsAcknowledging(boolean isStillHeard) {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(3), Tally::new, 40).start();
        table.peers.forEach(peer -> peer.setPollInterval(ofMillis(16)));
        table.network.cut(table.peer(0), table.peer(2));
        if (!isStillHeard) {
            table.peer(2).crash();
        }
        table.play(60_000);
        long afterAMinute = heapBytes();
        long tick = table.match(0).tick();

        table.play(300_000);

        assertThat(heapBytes() - afterAMinute).isLessThan(HEAP_NOISE_BYTES);
        assertThat(table.match(0).tick() - tick).isGreaterThan(10_000);
    }

    @ParameterizedTest
    @CsvSource({"OPEN, true", "SEALED, true", "SIGNED, true", "SEALED, false"})
    void aSteadyTickAllocatesNothing(Protection protection, boolean isSpatial) {
        Rules rules = Table.RULES.withSeats(3).withProtection(protection);
        GameFactory<? extends Tally> game = isSpatial ? Walkers.at(0, 50, Walkers.FAR) : Tally::new;
        LinkConditions link =
                LinkConditions.roundTrip(ofMillis(60)).withJitter(ofMillis(5)).withLoss(0.02);
        Table<? extends Tally> table = new Table<>(1, rules, game, link).start().play(60_000);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // A buffer that grows once, or the compiler at work, may spoil some rounds; an allocation per tick spoils all.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            table.play(10_000);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).as("bytes allocated by 3 peers in 600 ticks").isLessThan(600);
    }

    @Test
    void hundredsOfCommandsAtOnceAreSpreadOverTicksInOrder() {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(3).withLength(1200), Tally::new, 80)
                .start()
                .play(1000);

        for (int i = 0; i < 900; i++) {
            assertThat(table.match(1).submit(ByteBuffer.allocate(100).putInt(0, i)))
                    .isTrue();
        }
        table.await("the first", () -> !table.match(0).game().commands.get(1).isEmpty());

        assertThat(table.match(0).game().commands.get(1)).hasSizeLessThan(900);
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
        assertThat(table.match(0).game().commands.get(1))
                .isEqualTo(IntStream.range(0, 900).boxed().toList());
    }

    @Test
    void commandsLargerThanAPacketRunUnderLossAndTheExcessIsRefusedToTheCaller() {
        LinkConditions link = LinkConditions.roundTrip(ofMillis(80)).withLoss(0.05);
        Table<Tally> table = new Table<>(1, Table.RULES.withSeats(3).withLength(1200), Tally::new, link).start();
        List<Integer> accepted = new ArrayList<>();

        for (int i = 0; i < 20; i++) {
            if (table.match(1).submit(ByteBuffer.allocate(32 * 1024).putInt(0, i))) {
                accepted.add(i);
            }
        }

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
        assertThat(accepted).hasSizeBetween(7, 8);
        assertThat(table.match(2).game().commands.get(1)).isEqualTo(accepted);
    }

    private static long heapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
