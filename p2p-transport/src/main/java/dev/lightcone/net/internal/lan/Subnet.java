package dev.lightcone.net.internal.lan;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of this machine's IPv4 addresses, and the network that it is on. */
public record Subnet(InetAddress address, int prefixBits) {
    /** Lists those of the interfaces that are up. This is slow on some systems. */
    public static List<Subnet> ofThisMachine() {
        List<Subnet> subnets = new ArrayList<>();
        try {
            for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                for (InterfaceAddress address : each.getInterfaceAddresses()) {
                    if (address.getAddress() instanceof Inet4Address
                            && address.getNetworkPrefixLength() > 0
                            && each.isUp()) {
                        subnets.add(new Subnet(address.getAddress(), address.getNetworkPrefixLength()));
                    }
                }
            }
        } catch (SocketException e) {
            // There is no interface, or one went away meanwhile. The next listing will tell.
        }
        return subnets;
    }

    public boolean contains(InetAddress other) {
        return other instanceof Inet4Address && (bits(other) | hostMask()) == (bits(address) | hostMask());
    }

    /** Returns null for a link between two machines, which has no such address. */
    @Nullable
    InetAddress broadcast() {
        try {
            byte[] bytes = ByteBuffer.allocate(Integer.BYTES)
                    .putInt(bits(address) | hostMask())
                    .array();
            return hostMask() <= 1 ? null : InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new IllegalStateException(e);
        }
    }

    private int hostMask() {
        return (int) (0xFFFF_FFFFL >>> prefixBits);
    }

    private static int bits(InetAddress address) {
        return ByteBuffer.wrap(address.getAddress()).getInt();
    }
}
