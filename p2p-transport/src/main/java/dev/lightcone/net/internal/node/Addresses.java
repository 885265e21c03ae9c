package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.IntroductionDecoder;
import dev.lightcone.internal.codecs.transport.IntroductionEncoder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Addresses as the wire and the limits see them. */
public final class Addresses {
    private static final int IPV6_BYTES = 16;

    private Addresses() {}

    /** Returns a number for all that one subscriber can send from: an IPv4 address, or an IPv6 /64. */
    public static long subscriber(InetSocketAddress address) {
        ByteBuffer bytes = ByteBuffer.wrap(address.getAddress().getAddress());
        return bytes.remaining() == IPV6_BYTES ? bytes.getLong() : bytes.getInt();
    }

    static void encode(InetSocketAddress address, IntroductionEncoder encoder) {
        byte[] bytes = address.getAddress().getAddress();
        ByteBuffer mapped = ByteBuffer.allocate(IPV6_BYTES).putInt(8, 0xFFFF).put(IPV6_BYTES - bytes.length, bytes);
        encoder.putAddress(mapped.array(), 0, IPV6_BYTES).port(address.getPort());
    }

    /** Returns null for an address at which no peer can be, as seen from the one that introduced it. */
    public static @Nullable InetSocketAddress decode(IntroductionDecoder decoder, InetSocketAddress introducer) {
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
