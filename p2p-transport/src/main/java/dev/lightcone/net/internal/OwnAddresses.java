package dev.lightcone.net.internal;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the few of this machine's addresses that are worth a place in an invitation. */
final class OwnAddresses {
    private static final int MAX_IPV4 = 3;

    /** The bridges of containers and virtual machines, which no other machine reaches. */
    private static final Pattern BRIDGE = Pattern.compile("(docker|br-|virbr|veth|vmnet|vboxnet|cni|podman).*");

    private OwnAddresses() {}

    /** Returns up to three IPv4 addresses and one IPv6 address; or loopback, if there is no other. */
    static List<InetAddress> list() {
        List<InetAddress> all = new ArrayList<>();
        try {
            List<NetworkInterface> interfaces = Collections.list(NetworkInterface.getNetworkInterfaces());
            interfaces.sort(Comparator.comparingInt(NetworkInterface::getIndex));
            for (NetworkInterface each : interfaces) {
                if (each.isUp() && !BRIDGE.matcher(each.getName()).matches()) {
                    all.addAll(Collections.list(each.getInetAddresses()));
                }
            }
        } catch (SocketException e) {
            // There is no interface, or one went away meanwhile. The next listing will tell.
        }
        return choose(all);
    }

    static List<InetAddress> choose(List<InetAddress> all) {
        // A link-local IPv4 address is all that two machines on a bare cable have. An IPv6 one is useless without its
        // zone.
        Stream<InetAddress> ipv4 = all.stream()
                .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
                .sorted(Comparator.comparing(InetAddress::isLinkLocalAddress))
                .limit(MAX_IPV4);
        Stream<InetAddress> ipv6 = all.stream()
                .filter(address -> address instanceof Inet6Address
                        && !address.isLoopbackAddress()
                        && !address.isLinkLocalAddress())
                .sorted(Comparator.comparing(OwnAddresses::isUniqueLocal))
                .limit(1);
        List<InetAddress> chosen = Stream.concat(ipv4, ipv6).toList();
        return chosen.isEmpty() ? List.of(InetAddress.getLoopbackAddress()) : chosen;
    }

    private static boolean isUniqueLocal(InetAddress ipv6) {
        return (ipv6.getAddress()[0] & 0xFE) == 0xFC;
    }
}
