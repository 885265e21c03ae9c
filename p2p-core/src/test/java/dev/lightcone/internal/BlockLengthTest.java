package dev.lightcone.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockLengthTest {
    private final BlockLength block = BlockLength.since(2, 8).grownIn(4, 12);

    @Test
    void aLengthHoldsUntilTheNextVersionThatAddsAField() {
        assertThat(IntStream.rangeClosed(2, 6).map(block::in)).containsExactly(8, 8, 12, 12, 12);
    }

    @Test
    void aStatedLengthMustHoldTheFieldsOfItsOwnVersion() {
        assertThat(block.fits(8, 3)).isTrue();
        assertThat(block.fits(9, 3)).isTrue();
        assertThat(block.fits(8, 4)).isFalse();
    }

    @Test
    void noLengthFitsBeforeTheMessageExisted() {
        assertThat(block.existsIn(1)).isFalse();
        assertThat(block.fits(8, 1)).isFalse();
    }

    @Test
    void aBlockNeitherShrinksNorChangesInAnExistingVersion() {
        assertThatIllegalArgumentException().isThrownBy(() -> block.grownIn(5, 11));
        assertThatIllegalArgumentException().isThrownBy(() -> block.grownIn(4, 13));
    }
}
