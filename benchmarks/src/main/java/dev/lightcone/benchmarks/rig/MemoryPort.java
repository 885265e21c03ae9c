package dev.lightcone.benchmarks.rig;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Stands in for Aeron and the socket under the real transport. A port's number is its peer's index plus one. */
final class MemoryPort implements NumberedPort, Mailbox.Recipient {
    private final int self;
    private final Mailbox[] mailboxes;
    private final InetSocketAddress[] addresses;
    private @Nullable Handler handler;

    MemoryPort(int self, Mailbox[] mailboxes) {
        this.self = self;
        this.mailboxes = mailboxes;
        addresses = new InetSocketAddress[mailboxes.length];
        Arrays.setAll(addresses, peer -> new InetSocketAddress(InetAddress.getLoopbackAddress(), peer + 1));
    }

    @Override
    public int poll(long nowNs, Handler handler) {
        this.handler = handler;
        return mailboxes[self].deliver(this);
    }

    @Override
    public void onMail(int sender, DirectBuffer buffer, int offset, int length) {
        Objects.requireNonNull(handler).onDatagram(addresses[sender], buffer, offset, length);
    }

    @Override
    public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        mailboxes[to.getPort() - 1].put(self, buffer, offset, length);
    }

    @Override
    public int number() {
        return self + 1;
    }

    @Override
    public long rejectedDatagrams() {
        return 0;
    }

    @Override
    public void close() {}
}
