package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.IntroductionDecoder;
import dev.lightcone.internal.codecs.transport.IntroductionEncoder;
import dev.lightcone.net.internal.port.PeerIds;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Addresses as the wire and the limits see them. */
public final class Addresses {
    private static final int IPV6_BYTES = 16;

    private Addresses() {}

    /** Returns a number for all that one subscriber can send from: an IPv4 address, an IPv6 /64, or an id. */
    public static long subscriber(InetSocketAddress address) {
        if (address.isUnresolved()) {
            return address.hashCode();
        }
        ByteBuffer bytes = ByteBuffer.wrap(address.getAddress().getAddress());
        return bytes.remaining() == IPV6_BYTES ? bytes.getLong() : bytes.getInt();
    }

    /** Returns the length of the introduction. */
    static int encode(InetSocketAddress address, IntroductionEncoder encoder) {
        if (address.isUnresolved()) {
            encoder.putAddress(new byte[IPV6_BYTES], 0, IPV6_BYTES).port(0);
            return IntroductionEncoder.BLOCK_LENGTH
                    + encoder.buffer()
                            .putStringWithoutLengthAscii(IntroductionEncoder.BLOCK_LENGTH, PeerIds.id(address));
        }
        byte[] bytes = address.getAddress().getAddress();
        ByteBuffer mapped = ByteBuffer.allocate(IPV6_BYTES).putInt(8, 0xFFFF).put(IPV6_BYTES - bytes.length, bytes);
        encoder.putAddress(mapped.array(), 0, IPV6_BYTES).port(address.getPort());
        return IntroductionEncoder.BLOCK_LENGTH;
    }

    /** Returns null for an address at which no peer can be, as seen from the one that introduced it. */
    public static @Nullable InetSocketAddress decode(
            IntroductionDecoder decoder, int length, InetSocketAddress introducer) {
        if (introducer.isUnresolved()) {
            String id = decoder.buffer()
                    .getStringWithoutLengthUtf8(
                            IntroductionDecoder.BLOCK_LENGTH, length - IntroductionDecoder.BLOCK_LENGTH);
            return PeerIds.isValid(id) ? PeerIds.address(id) : null;
        }
        byte[] bytes = new byte[IPV6_BYTES];
        decoder.getAddress(bytes, 0, bytes.length);
        InetAddress address;
        try {
            address = InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new IllegalStateException(e);
        }
        // A peer on the introducer's own machine is at the introducer's address.
        if (address.isLoopbackAddress() && !introducer.getAddress().isLoopbackAddress()) {
            address = introducer.getAddress();
        }
        boolean isUsable = decoder.port() != 0 && !address.isAnyLocalAddress() && !address.isMulticastAddress();
        return isUsable ? new InetSocketAddress(address, decoder.port()) : null;
    }
}
