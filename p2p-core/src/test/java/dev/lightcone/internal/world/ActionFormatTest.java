package dev.lightcone.internal.world;

import static dev.lightcone.internal.world.SeededActions.action;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Limits;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class ActionFormatTest {
    @Test
    void onlyTheExactLengthIsWellFormed() {
        byte[] action = action(3, new byte[5], new byte[2], new byte[0], new byte[300]);

        for (int length = 0; length < action.length + 4; length++) {
            assertThat(isWellFormed(Arrays.copyOf(action, length))).isEqualTo(length == action.length);
        }
    }

    @Test
    void eachLimitHoldsToTheByte() {
        byte[] input = new byte[Limits.INPUT_BYTES];
        byte[] command = new byte[Limits.COMMAND_BYTES];
        int room = Limits.ACTION_BYTES - action(0, input, command, new byte[0]).length;

        assertThat(isWellFormed(action(0, input, command, new byte[room]))).isTrue();
        assertThat(isWellFormed(action(0, input, command, new byte[room + 1]))).isFalse();
        assertThat(isWellFormed(action(0, new byte[input.length + 1]))).isFalse();
        assertThat(isWellFormed(action(0, input, new byte[command.length + 1]))).isFalse();
    }

    @Test
    void aRangeOutsideTheBufferIsMalformed() {
        assertThat(ActionFormat.isWellFormed(new UnsafeBuffer(new byte[6]), 2, 4))
                .isTrue();
        assertThat(ActionFormat.isWellFormed(new UnsafeBuffer(new byte[6]), 3, 4))
                .isFalse();
    }

    private static boolean isWellFormed(byte[] bytes) {
        return ActionFormat.isWellFormed(new UnsafeBuffer(bytes), 0, bytes.length);
    }
}
