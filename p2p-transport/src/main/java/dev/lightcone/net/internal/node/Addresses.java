package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.IntroductionDecoder;
import dev.lightcone.internal.codecs.transport.IntroductionEncoder;
import dev.lightcone.net.internal.port.PeerIds;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Addresses as the wire and the limits see them. */
public final class Addresses {
    private static final int IPV6_BYTES = 16;
    private static final byte[] BROADCAST = {-1, -1, -1, -1};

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
        encoder.putAddress(ipBytes(address), 0, IPV6_BYTES).port(address.getPort());
        return IntroductionEncoder.BLOCK_LENGTH
                + encoder.buffer().putStringWithoutLengthAscii(IntroductionEncoder.BLOCK_LENGTH, id(address));
    }

    /** Returns null for an address at which no peer can be, as seen from the one that introduced it. */
    public static @Nullable InetSocketAddress decode(
            IntroductionDecoder decoder, int length, InetSocketAddress introducer) {
        if (introducer.isUnresolved()) {
            return ofId(decoder.buffer(), IntroductionDecoder.BLOCK_LENGTH, length);
        }
        byte[] bytes = new byte[IPV6_BYTES];
        decoder.getAddress(bytes, 0, bytes.length);
        return ofIp(bytes, decoder.port(), introducer.getAddress());
    }

    /** Returns an address as IPv6, or zeros for an id. */
    static byte[] ipBytes(InetSocketAddress address) {
        ByteBuffer mapped = ByteBuffer.allocate(IPV6_BYTES);
        if (!address.isUnresolved()) {
            byte[] bytes = address.getAddress().getAddress();
            mapped.putInt(8, 0xFFFF).put(IPV6_BYTES - bytes.length, bytes);
        }
        return mapped.array();
    }

    /** Returns nothing for an IP address. */
    static String id(InetSocketAddress address) {
        return address.isUnresolved() ? PeerIds.id(address) : "";
    }

    static @Nullable InetSocketAddress ofId(DirectBuffer buffer, int start, int end) {
        String id = buffer.getStringWithoutLengthUtf8(start, end - start);
        return PeerIds.isValid(id) ? PeerIds.address(id) : null;
    }

    /** Returns null unless it may be one machine's. A network's own broadcast address is refused by the socket. */
    static @Nullable InetSocketAddress ofIp(byte[] bytes, int port, @Nullable InetAddress witness) {
        InetAddress address;
        try {
            address = InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new IllegalStateException(e);
        }
        // A peer on the witness's own machine is at the witness's address.
        if (address.isLoopbackAddress() && witness != null && !witness.isLoopbackAddress()) {
            address = witness;
        }
        boolean isUsable = port != 0
                && !address.isAnyLocalAddress()
                && !address.isMulticastAddress()
                && !Arrays.equals(address.getAddress(), BROADCAST);
        return isUsable ? new InetSocketAddress(address, port) : null;
    }
}
