package dev.lightcone.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RandomStreamTest {
    @Test
    void theNumbersAreThoseOfSplitMix64() {
        RandomStream random = new RandomStream(0);

        assertThat(LongStream.generate(random::nextLong).limit(3))
                .containsExactly(0xE220A8397B1DCDAFL, 0x6E789E6AA1B965F4L, 0x06C45D188009454FL);
        assertThat(new RandomStream(0).nextInt(1000)).isEqualTo(883);
        assertThat(new RandomStream(0).nextBoolean()).isTrue();
    }

    @Test
    void aSavedStateGoesOnWhereItWas() {
        RandomStream random = new RandomStream(5);
        random.nextLong();
        long state = random.state();
        long next = random.nextLong();

        random.reset(state);

        assertThat(random.nextLong()).isEqualTo(next);
    }

    @Test
    void boundedNumbersAreSpreadEvenly() {
        RandomStream random = new RandomStream(1);
        int[] counts = new int[6];
        for (int i = 0; i < 60_000; i++) {
            counts[random.nextInt(6)]++;
        }

        assertThat(Arrays.stream(counts)).allSatisfy(count -> assertThat(count).isBetween(9_600, 10_400));
        assertThatIllegalArgumentException().isThrownBy(() -> random.nextInt(0));
    }
}
