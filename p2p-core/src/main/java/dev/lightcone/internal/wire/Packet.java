package dev.lightcone.internal.wire;

import dev.lightcone.internal.link.Transport;
import org.agrona.concurrent.UnsafeBuffer;

/** The packet being written: encode a frame at {@link #open}, then {@link #close} it with its length. */
public final class Packet {
    private final Transport transport;
    private final UnsafeBuffer buffer = new UnsafeBuffer(new byte[Transport.MAX_PACKET_BYTES]);
    private int length;

    public Packet(Transport transport) {
        this.transport = transport;
    }

    public UnsafeBuffer buffer() {
        return buffer;
    }

    /** Writes a frame's tag, and returns the offset of its body. */
    public int open(int templateId) {
        buffer.putByte(length, (byte) templateId);
        return length += Wire.TAG_LENGTH;
    }

    public void close(int bodyLength) {
        length += bodyLength;
    }

    public Packet add(Message frame) {
        buffer.putBytes(open(frame.templateId()), frame.array(), 0, frame.length());
        close(frame.length());
        return this;
    }

    /** Sends the packet and keeps it. Returns the bytes sent, or 0 if the transport dropped them. */
    public int sendCopy(int link) {
        return transport.send(link, buffer, 0, length) ? length : 0;
    }

    /** Sends the packet and starts the next. */
    public int send(int link) {
        int sent = sendCopy(link);
        length = 0;
        return sent;
    }
}
