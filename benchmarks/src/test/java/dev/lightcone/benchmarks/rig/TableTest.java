package dev.lightcone.benchmarks.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import dev.lightcone.Protection;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TableTest {
    @ParameterizedTest
    @EnumSource
    void eachTurnIsOneTickInLockstep(Carrier carrier) {
        try (Table table = Table.inLockstep(3, Protection.SEALED, carrier)) {
            long before = table.host().stats().lockstepTicks();

            play(table, 100);

            assertThat(table.host().stats().lockstepTicks() - before).isBetween(99L, 101L);
        }
    }

    @Test
    void aMatchThatNoLongerAdvancesFailsItsBenchmark() {
        try (Table table = Table.inLockstep(2, Protection.OPEN, Carrier.MEMORY)) {
            table.host().pause(Duration.ofSeconds(10));

            play(table, 100);

            assertThatIllegalStateException().isThrownBy(table::checkProgress).withMessageContaining("in 100 turns");
        }
    }

    /** The quietest stretch counts, because the JVM itself allocates on this thread when it recompiles a method. */
    @ParameterizedTest
    @CsvSource({"OPEN, MEMORY", "SEALED, MEMORY", "SEALED, ENCRYPTED"})
    void aSteadyTickAllocatesNothing(Protection protection, Carrier carrier) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Table table = Table.inLockstep(3, protection, carrier)) {
            long leastBytes = Long.MAX_VALUE;
            for (int stretch = 0; stretch < 50 && leastBytes > 0; stretch++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                play(table, 1000);
                leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
            }

            assertThat(leastBytes).isZero();
        }
    }

    private static void play(Table table, int rounds) {
        for (int round = 0; round < rounds; round++) {
            table.playRound();
        }
    }
}
