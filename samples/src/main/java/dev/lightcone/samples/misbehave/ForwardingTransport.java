package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.link.Transport;
import java.util.Optional;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Passes everything on to another transport, so that a subclass need only say what it tampers with. */
public abstract class ForwardingTransport implements Transport {
    private final Transport transport;

    protected ForwardingTransport(Transport transport) {
        this.transport = transport;
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        return transport.poll(nowNs, receiver);
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        return transport.send(link, buffer, offset, length);
    }

    @Override
    public void flush() {
        transport.flush();
    }

    @Override
    public boolean isReachable(int link) {
        return transport.isReachable(link);
    }

    @Override
    public int contact() {
        return transport.contact();
    }

    @Override
    public String contactName() {
        return transport.contactName();
    }

    @Override
    public int link(PeerKey key) {
        return transport.link(key);
    }

    @Override
    public PeerKey key(int link) {
        return transport.key(link);
    }

    @Override
    public void release(int link) {
        transport.release(link);
    }

    @Override
    public long rejectedPackets() {
        return transport.rejectedPackets();
    }

    @Override
    public int referee() {
        return transport.referee();
    }

    @Override
    public byte[] whereabouts(int link) {
        return transport.whereabouts(link);
    }

    @Override
    public int meet(PeerKey key, byte[] whereabouts) {
        return transport.meet(key, whereabouts);
    }

    @Override
    public void close() {
        transport.close();
    }

    @Override
    public void advertise(Supplier<@Nullable Poster> poster) {
        transport.advertise(poster);
    }

    @Override
    public Optional<String> invitation() {
        return transport.invitation();
    }

    @Override
    public Optional<Sibling> openSibling() {
        return transport.openSibling();
    }
}
