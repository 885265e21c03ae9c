package dev.lightcone.internal.peer;

import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Who takes each kind of reliable message in a running match. */
final class Routes {
    private final Map<Integer, BiConsumer<Remote, Message>> handlers = new HashMap<>();

    void add(BiConsumer<Remote, Message> handler, int... templateIds) {
        Arrays.stream(templateIds).forEach(id -> handlers.put(id, handler));
    }

    void deliver(Remote from, Message message) {
        BiConsumer<Remote, Message> handler = handlers.get(message.templateId());
        if (handler == null) {
            throw new MalformedException("an unknown message");
        }
        handler.accept(from, message);
    }
}
