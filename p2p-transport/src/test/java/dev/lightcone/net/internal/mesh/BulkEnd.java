package dev.lightcone.net.internal.mesh;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Channel;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The core's own channel on one link of a {@link Player}, for a message that is longer than any test. */
final class BulkEnd {
    private static final byte[] NOISE = new byte[10_000_000];

    static {
        new SplittableRandom(1).nextBytes(NOISE);
    }

    private final Time time = new Time(0);
    private final Remotes remotes;
    private final Remote other;

    private BulkEnd(Transport transport, int link) {
        remotes = new Remotes(transport, time, new SplittableRandom(1));
        other = remotes.onLink(link);
        other.channel().expectBulk(Limits.STATE_BYTES);
    }

    /** Starts a transfer, and returns its receiving end. */
    static BulkEnd send(Player from, Player to) {
        from.bulk = new BulkEnd(from.transport, from.linkTo(to));
        to.bulk = new BulkEnd(to.transport, to.linkTo(from));
        from.bulk.other.channel().sendBulk(Message.of(1, NOISE));
        return to.bulk;
    }

    long receivedBytes() {
        return (long) (other.channel().bulkProgress() * NOISE.length);
    }

    void advanceTo(long nowNs) {
        time.advanceTo(nowNs);
    }

    void onPacket(int link, DirectBuffer buffer, int offset, int length) {
        remotes.onLink(link).onPacket(length);
        UnsafeBuffer packet = new UnsafeBuffer(buffer, offset, length);
        Channel channel = other.channel();
        if (packet.getByte(0) == FragmentDecoder.TEMPLATE_ID) {
            channel.onFragment(Wire.frame(packet, new FragmentDecoder()));
            if (channel.poll() != null) {
                throw new AssertionError("the message is too short for this test");
            }
        } else if (packet.getByte(0) == ReceiptDecoder.TEMPLATE_ID) {
            channel.onReceipt(Wire.frame(packet, new ReceiptDecoder()));
        }
    }

    void flush() {
        remotes.flushChannels();
    }
}
