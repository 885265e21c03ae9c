package dev.lightcone.net.internal.port;

import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A port with extensions in memory, for further peers of a process that has only one place on its network. An extension
 * reaches this port alone, whose peer forwards for it, and may belong to another thread.
 */
public final class SharedPort implements DatagramPort {
    /** Where an extension finds this port. */
    public static final InetSocketAddress OWNER = PeerIds.address("owner");

    private static final int QUEUED_DATAGRAMS = 1024;

    private record Datagram(InetSocketAddress from, DirectBuffer bytes) {}

    private final Map<InetSocketAddress, Queue<Datagram>> extensions = new ConcurrentHashMap<>();
    private final Queue<Datagram> inbox = new ArrayBlockingQueue<>(QUEUED_DATAGRAMS);
    private final DatagramPort outer;

    /** Takes over the port. */
    public SharedPort(DatagramPort outer) {
        this.outer = outer;
    }

    /** Opens an extension at an address that nobody on the outer network has. */
    public DatagramPort extend(InetSocketAddress address) {
        Extension extension = new Extension(address);
        extensions.put(address, extension.own);
        return extension;
    }

    @Override
    public int poll(long nowNs, Handler handler) {
        return outer.poll(nowNs, handler) + drain(inbox, handler);
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        if (!sendInside(to, buffer, offset, length)) {
            outer.send(to, buffer, offset, length);
        }
    }

    @Override
    public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        if (!sendInside(to, buffer, offset, length)) {
            outer.sendPlain(to, buffer, offset, length);
        }
    }

    @Override
    public void keepStreams(InetSocketAddress address) {
        if (extensionAt(address) == null) {
            outer.keepStreams(address);
        }
    }

    @Override
    public void flush() {
        outer.flush();
    }

    @Override
    public boolean hasPeerIds() {
        return outer.hasPeerIds();
    }

    @Override
    public Optional<String> warning() {
        return outer.warning();
    }

    @Override
    public long rejectedDatagrams() {
        return outer.rejectedDatagrams();
    }

    @Override
    public void close() {
        outer.close();
    }

    private @Nullable Queue<Datagram> extensionAt(InetSocketAddress address) {
        return extensions.isEmpty() ? null : extensions.get(address);
    }

    private boolean sendInside(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        Queue<Datagram> queue = extensionAt(to);
        if (queue != null) {
            post(queue, OWNER, buffer, offset, length);
        }
        return queue != null;
    }

    /** A full queue loses the datagram, as a socket's would. */
    private static void post(Queue<Datagram> to, InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
        byte[] bytes = new byte[length];
        buffer.getBytes(offset, bytes);
        to.offer(new Datagram(from, new UnsafeBuffer(bytes)));
    }

    private static int drain(Queue<Datagram> queue, Handler handler) {
        int count = queue.size();
        for (int i = 0; i < count; i++) {
            Datagram next = queue.remove();
            handler.onDatagram(next.from(), next.bytes(), 0, next.bytes().capacity());
        }
        return count;
    }

    private final class Extension implements DatagramPort {
        private final Queue<Datagram> own = new ArrayBlockingQueue<>(QUEUED_DATAGRAMS);
        private final InetSocketAddress address;

        Extension(InetSocketAddress address) {
            this.address = address;
        }

        @Override
        public int poll(long nowNs, Handler handler) {
            return drain(own, handler);
        }

        @Override
        public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
            if (to.equals(OWNER)) {
                post(inbox, address, buffer, offset, length);
            }
        }

        @Override
        public boolean hasPeerIds() {
            return outer.hasPeerIds();
        }

        @Override
        public long rejectedDatagrams() {
            return 0;
        }

        @Override
        public void close() {
            extensions.remove(address);
        }
    }
}
