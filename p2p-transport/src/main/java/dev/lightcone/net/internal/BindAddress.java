package dev.lightcone.net.internal;

import dev.lightcone.MatchException;
import dev.lightcone.internal.PlainText;
import dev.lightcone.net.internal.mesh.Destination;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** The one local address that a peer or a relay was told to use. */
public final class BindAddress {
    private BindAddress() {}

    /** Reads an IPv4 or IPv6 address without a port, or throws {@link IllegalArgumentException}. Looks nothing up. */
    public static String parse(String typed) {
        String host = HostAndPort.parseLiteral(typed);
        if (host == null) {
            throw new IllegalArgumentException("\"" + PlainText.of(typed) + "\" is not an address to bind. Give one of"
                    + " this machine's IP addresses without a port, like 192.168.1.20 or 2001:db8::7.");
        }
        return host;
    }

    /** Returns where to bind, or throws {@link MatchException} if an address names an interface that isn't here. */
    public static InetSocketAddress resolve(String parsed, int port) {
        InetAddress address;
        try {
            address = InetAddress.getAllByName(parsed)[0];
        } catch (UnknownHostException e) {
            throw new MatchException("Can't bind " + parsed + ": " + e.getMessage() + ".", e);
        }
        if (address.isMulticastAddress()) {
            throw new MatchException("Can't bind " + parsed + ": it is a multicast address.");
        }
        return new InetSocketAddress(address, port);
    }

    /** Throws {@link MatchException} if one is IPv4 and the other only IPv6, or the reverse. */
    static void requireSameFamily(InetAddress local, Destination destination) {
        boolean isIpv4 = local instanceof Inet4Address;
        if (!local.isAnyLocalAddress()
                && destination.addresses().stream()
                        .noneMatch(to -> to.getAddress() instanceof Inet4Address == isIpv4)) {
            throw new MatchException(destination.name() + " has no " + (isIpv4 ? "IPv4" : "IPv6")
                    + " address, so it can't be reached from the bind address " + local.getHostAddress() + ".");
        }
    }
}
