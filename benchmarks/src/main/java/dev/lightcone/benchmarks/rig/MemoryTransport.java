package dev.lightcone.benchmarks.rig;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import java.util.List;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The least that a transport can do. A link is the other peer's index, and peer 0 is the host or the referee. */
final class MemoryTransport implements Transport, Mailbox.Recipient {
    private final int self;
    private final boolean isRefereed;
    private final Mailbox[] mailboxes;
    private final List<PeerKey> keys;
    private @Nullable Receiver receiver;

    MemoryTransport(int self, boolean isRefereed, Mailbox[] mailboxes, List<PeerKey> keys) {
        this.self = self;
        this.isRefereed = isRefereed;
        this.mailboxes = mailboxes;
        this.keys = keys;
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        this.receiver = receiver;
        return mailboxes[self].deliver(this);
    }

    @Override
    public void onMail(int sender, DirectBuffer buffer, int offset, int length) {
        Objects.requireNonNull(receiver).onPacket(sender, buffer, offset, length);
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        mailboxes[link].put(self, buffer, offset, length);
        return true;
    }

    @Override
    public void flush() {}

    @Override
    public boolean isReachable(int link) {
        return true;
    }

    @Override
    public int contact() {
        return self == 0 ? NO_LINK : 0;
    }

    @Override
    public int referee() {
        return isRefereed ? contact() : NO_LINK;
    }

    @Override
    public String contactName() {
        return "peer 0";
    }

    @Override
    public int link(PeerKey key) {
        return keys.indexOf(key);
    }

    @Override
    public PeerKey key(int link) {
        return keys.get(link);
    }

    @Override
    public void release(int link) {}

    @Override
    public long rejectedPackets() {
        return 0;
    }

    @Override
    public void close() {}
}
