package dev.lightcone.net.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ReplayWindowTest {
    @Test
    void agreesWithASetOfEveryCounterSeen() {
        SplittableRandom random = new SplittableRandom(1);
        ReplayWindow window = new ReplayWindow();
        Set<Long> seen = new HashSet<>();
        long highest = 0;
        for (int i = 0; i < 200_000; i++) {
            int reach = random.nextInt(500) == 0 ? 5000 : 3;
            long counter = Math.max(0, highest + random.nextInt(random.nextBoolean() ? -2200 : -5, reach));
            boolean isFresh = highest - counter < ReplayWindow.SIZE && seen.add(counter);

            assertThat(window.isFresh(counter)).isEqualTo(isFresh);
            if (isFresh) {
                window.add(counter);
                highest = Math.max(highest, counter);
            }
        }
    }
}
