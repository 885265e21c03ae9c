package dev.lightcone.samples.archers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class OrderTest {
    @Test
    void aWholeArmyMovesFor101BytesAndOneArcherForEight() {
        assertThat(order(750, 1500).encode().remaining()).isEqualTo(101);
        assertThat(order(1499, 1500).encode().remaining()).isEqualTo(8);
    }

    @Test
    void anOrderSurvivesEncoding() {
        Order ragged = order(803, 1500);
        ragged.archers().clear(900, 1207);

        assertThat(Order.decode(ragged.encode())).contains(ragged);
        assertThat(Order.decode(order(0, 0).encode())).contains(order(0, 0));
    }

    @Test
    void archersThatDoNotExistAreLeftOut() {
        assertThat(Order.decode(order(1490, 1600).encode())).contains(order(1490, 1500));
    }

    @Test
    void aCommandOfAnImpossibleLengthIsNoOrder() {
        assertThat(Order.decode(ByteBuffer.allocate(6))).isEmpty();
        assertThat(Order.decode(ByteBuffer.allocate(1000))).isEmpty();
    }

    static Order order(int from, int to) {
        BitSet archers = new BitSet();
        archers.set(from, to);
        return new Order(500, 300, 200, archers);
    }
}
