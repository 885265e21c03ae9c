package dev.lightcone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PerspectiveTest {
    private static final Setup FOUR = Setup.of(Rules.realTime("test/1", 60).withSeats(4), 1);

    @Test
    void theOwnSeatIsPlayerZeroAndTheOthersFollowRoundTheTable() {
        Perspective view = Perspective.of(FOUR, 2);

        assertThat(IntStream.range(0, 4).map(view::seat)).containsExactly(2, 3, 0, 1);
        assertThat(IntStream.of(2, 3, 0, 1).map(view::player)).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aSeatThatTheMatchLacksIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Perspective.of(FOUR, 1).player(4))
                .withMessage("seat must be from 0 to 3, but is 4");
        assertThatIllegalArgumentException().isThrownBy(() -> Perspective.of(FOUR, -1));
    }
}
