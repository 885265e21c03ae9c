package dev.lightcone.net;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A sound network within one thread, for tests to break by overriding. */
class MemoryNetwork implements DatagramNetwork {
    record Datagram(String from, ByteBuffer bytes) {}

    final Queue<Datagram> inbox = new ArrayDeque<>();
    final Map<String, MemoryNetwork> ends;
    final String id;

    MemoryNetwork(Map<String, MemoryNetwork> ends, String id) {
        this.ends = ends;
        this.id = id;
        ends.put(id, this);
    }

    static ByteBuffer copy(ByteBuffer datagram) {
        return ByteBuffer.allocate(datagram.remaining())
                .put(datagram.duplicate())
                .flip();
    }

    @Override
    public int maxDatagramBytes() {
        return 1170;
    }

    @Override
    public void send(String to, ByteBuffer datagram) {
        post(to, id, copy(datagram));
    }

    @Override
    public @Nullable String receive(ByteBuffer into) {
        Datagram next = inbox.poll();
        if (next == null) {
            return null;
        }
        into.put(next.bytes());
        return next.from();
    }

    final void post(String to, String from, ByteBuffer bytes) {
        MemoryNetwork end = ends.get(to);
        if (end != null) {
            end.inbox.add(new Datagram(from, bytes));
        }
    }
}
