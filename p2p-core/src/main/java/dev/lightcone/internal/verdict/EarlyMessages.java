package dev.lightcone.internal.verdict;

import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Messages of a vote that overtook the verdict on which they build. Each seat has room for its last few. */
final class EarlyMessages {
    private static final int MOST_MESSAGES = 32;
    private static final int MOST_BYTES = 16 * 1024;

    private final Map<Integer, ArrayDeque<Message>> bySeat = new TreeMap<>();

    /** Returns the tag of the verdict on which a message of a vote builds. */
    static int parentOf(Message message) {
        MalformedException.unless(
                message.length() >= Integer.BYTES && message.length() <= MOST_BYTES, "a vote's length");
        return ByteBuffer.wrap(message.array()).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }

    void add(int seat, Message message) {
        ArrayDeque<Message> messages = bySeat.computeIfAbsent(seat, unused -> new ArrayDeque<>());
        messages.add(message);
        if (messages.size() > MOST_MESSAGES) {
            messages.remove();
        }
    }

    /** Hands over those that build on the verdict. */
    void take(int parentTag, BiConsumer<Integer, Message> receiver) {
        bySeat.forEach((seat, messages) -> {
            List<Message> due = messages.stream()
                    .filter(message -> parentOf(message) == parentTag)
                    .toList();
            messages.removeAll(due);
            due.forEach(message -> receiver.accept(seat, message));
        });
    }
}
