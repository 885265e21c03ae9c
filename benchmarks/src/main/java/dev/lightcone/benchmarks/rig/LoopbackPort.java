package dev.lightcone.benchmarks.rig;

import static java.util.Objects.requireNonNull;

import dev.lightcone.net.internal.port.AeronPort;
import dev.lightcone.net.internal.port.DatagramPort;
import dev.lightcone.net.internal.port.Impairment;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The real port, with a {@link Mailbox} behind it for the same latency as the carriers in memory. */
final class LoopbackPort implements NumberedPort, DatagramPort.Handler, Mailbox.Recipient {
    private final AeronPort port = AeronPort.open(0, Impairment.NONE, new SecureRandom());
    private final Mailbox mailbox = new Mailbox(1);
    private final Int2ObjectHashMap<InetSocketAddress> senders = new Int2ObjectHashMap<>();
    private @Nullable Handler handler;

    @Override
    public int poll(long nowNs, Handler handler) {
        this.handler = handler;
        port.poll(nowNs, this);
        return mailbox.deliver(this);
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
        senders.put(from.getPort(), from);
        mailbox.put(from.getPort(), buffer, offset, length);
    }

    @Override
    public void onMail(int sender, DirectBuffer buffer, int offset, int length) {
        requireNonNull(handler).onDatagram(requireNonNull(senders.get(sender)), buffer, offset, length);
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        port.send(to, buffer, offset, length);
    }

    @Override
    public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        port.sendPlain(to, buffer, offset, length);
    }

    @Override
    public void onAuthentic(InetSocketAddress from) {
        port.onAuthentic(from);
    }

    @Override
    public void keepStreams(InetSocketAddress address) {
        port.keepStreams(address);
    }

    @Override
    public void flush() {
        port.flush();
    }

    @Override
    public int number() {
        return port.localPort();
    }

    @Override
    public long rejectedDatagrams() {
        return port.rejectedDatagrams();
    }

    @Override
    public void close() {
        port.close();
    }
}
