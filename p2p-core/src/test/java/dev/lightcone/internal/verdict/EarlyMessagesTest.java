package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.FloorEncoder;
import dev.lightcone.internal.wire.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EarlyMessagesTest {
    private final EarlyMessages early = new EarlyMessages();

    @Test
    void messagesAreHandedOverOnceInOrderAndOnlyForTheirParent() {
        early.add(1, floor(7, 1));
        early.add(1, floor(9, 2));
        early.add(1, floor(7, 3));

        assertThat(take(7)).containsExactly(1L, 3L);
        assertThat(take(7)).isEmpty();
        assertThat(take(9)).containsExactly(2L);
    }

    @Test
    void aFloodDisplacesOnlyItsSendersOlderMessages() {
        early.add(1, floor(7, -1));
        LongStream.range(0, 1000).forEach(position -> early.add(2, floor(7, position)));

        assertThat(take(7)).contains(-1L, 999L).hasSizeLessThan(100);
    }

    @Test
    void aMessageTooShortToNameAParentOrTooLargeToKeepIsMalformed() {
        assertMalformed(() -> EarlyMessages.parentOf(Message.of(FloorDecoder.TEMPLATE_ID, new byte[3])));
        assertMalformed(() -> EarlyMessages.parentOf(Message.of(FloorDecoder.TEMPLATE_ID, new byte[100_000])));
    }

    private static Message floor(int parent, long position) {
        return Message.of(Message.start(new FloorEncoder()).parent(parent).position(position));
    }

    private List<Long> take(int parent) {
        List<Long> positions = new ArrayList<>();
        early.take(
                parent,
                (seat, message) ->
                        positions.add(message.read(new FloorDecoder()).position()));
        return positions;
    }
}
