package dev.lightcone.samples.docs;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands in for a store's SDK: users with 64-bit ids, a lobby, and unreliable messages between them. */
final class Platform {
    static final int MAX_MESSAGE_BYTES = 1170;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Message(long sender, byte[] payload) {}

    private final Map<Long, Queue<Message>> inboxes = new HashMap<>();

    User logIn(long id) {
        inboxes.put(id, new ArrayDeque<>());
        return new User(id);
    }

    /** The SDK as one player's process sees it. */
    final class User {
        private final long id;

        private User(long id) {
            this.id = id;
        }

        Set<Long> lobbyMembers() {
            return inboxes.keySet();
        }

        void sendUnreliable(long to, ByteBuffer payload) {
            byte[] copy = new byte[payload.remaining()];
            payload.get(copy);
            inboxes.get(to).add(new Message(id, copy));
        }

        @Nullable
        Message nextMessage() {
            return inboxes.get(id).poll();
        }
    }
}
