package dev.lightcone.net.internal.check;

import dev.lightcone.net.DatagramNetwork;
import dev.lightcone.net.internal.port.OwnPort;
import dev.lightcone.net.internal.port.PeerIds;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Calls the network under test as a match would, and fails where a match would take an exception for loss. */
final class Subject {
    /** What one {@code receive} gave. */
    record Arrival(String from, ByteBuffer bytes) {}

    /** Direct, as a match's are. */
    static final class Buffers {
        private final ByteBuffer sent = ByteBuffer.allocateDirect(OwnPort.RECEIVE_BYTES);
        private final ByteBuffer received = ByteBuffer.allocateDirect(OwnPort.RECEIVE_BYTES);
    }

    private final DatagramNetwork network;
    private final ByteBuffer sent;
    private final ByteBuffer received;

    Subject(DatagramNetwork network, Buffers buffers) {
        this.network = network;
        this.sent = buffers.sent;
        this.received = buffers.received;
    }

    void send(String to, ByteBuffer bytes) {
        try {
            network.send(to, sent.clear().put(bytes.duplicate()).flip());
        } catch (IOException | RuntimeException e) {
            throw new AssertionError(
                    "send threw for " + bytes.remaining() + " bytes to " + PeerIds.quote(to)
                            + ". Drop what can't be sent: another peer can make up any id.",
                    e);
        }
        // Exposes a network that keeps the buffer in place of a copy.
        sent.clear();
        while (sent.hasRemaining()) {
            sent.put((byte) 0);
        }
    }

    @Nullable
    Arrival receive() {
        String from;
        try {
            from = network.receive(received.clear());
        } catch (IOException | RuntimeException e) {
            throw new AssertionError("receive threw. It must return null when nothing is waiting.", e);
        }
        if (from == null) {
            return null;
        }
        if (!PeerIds.isValid(from)) {
            throw new AssertionError("receive named a sender " + PeerIds.quote(from) + ", but " + PeerIds.RULE + ".");
        }
        if (received.position() == 0) {
            throw new AssertionError("receive named a sender, but left the buffer's position at 0. Leave it at the"
                    + " datagram's end: use a relative put, and don't flip.");
        }
        return new Arrival(
                from,
                ByteBuffer.allocate(received.position()).put(received.flip()).flip());
    }

    void flush() {
        try {
            network.flush();
        } catch (IOException | RuntimeException e) {
            throw new AssertionError("flush threw.", e);
        }
    }
}
