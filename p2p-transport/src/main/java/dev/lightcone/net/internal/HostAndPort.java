package dev.lightcone.net.internal;

import dev.lightcone.MatchException;
import dev.lightcone.internal.PlainText;
import dev.lightcone.net.internal.mesh.Destination;
import java.net.IDN;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An address as a person typed it. */
public record HostAndPort(String host, int port) {
    public static final int DEFAULT_PORT = 7777;
    public static final int MAX_PORT = 65_535;

    private static final int MAX_LENGTH = 300;
    private static final int MAX_ADDRESSES = 4;

    /** Includes what comes along when an address is copied from a chat or a web page. */
    private static final String SPACE = "[\\s\\p{Z}\\u200B\\uFEFF]*";

    private static final Pattern STRAY_SPACE =
            Pattern.compile("^" + SPACE + "|" + SPACE + "$|" + SPACE + "(?=[:\\]])|(?<=[:\\[])" + SPACE);
    private static final Pattern BRACKETED = Pattern.compile("\\[([^\\]]*:[^\\]]*)](?::(.*))?");
    private static final Pattern IPV6 = Pattern.compile("([0-9a-fA-F:.]+)(%[\\w.-]+)?");
    private static final Pattern NUMERIC = Pattern.compile("[0-9.]+");
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern IPV4 = Pattern.compile("(" + OCTET + "\\.){3}" + OCTET);
    private static final Pattern NAME = Pattern.compile("([\\w-]+\\.)*[\\w-]+\\.?");

    /** Looks up a name, as {@link InetAddress#getAllByName} does. */
    @FunctionalInterface
    public interface Resolver {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    /** Reads a name, an IPv4 or an IPv6 address, with or without a port, or throws IllegalArgumentException. */
    public static HostAndPort parse(String typed) {
        return parse(typed, DEFAULT_PORT);
    }

    public static HostAndPort of(InetSocketAddress address) {
        return new HostAndPort(address.getAddress().getHostAddress().replaceFirst("%.*", ""), address.getPort());
    }

    static HostAndPort parse(String typed, int defaultPort) {
        if (typed.length() > MAX_LENGTH) {
            throw malformed(typed.substring(0, 40) + "...", "it is too long");
        }
        String text = STRAY_SPACE.matcher(typed).replaceAll("");
        if (text.contains("/")) {
            throw malformed(typed, "leave out any scheme or path");
        }
        Matcher bracketed = BRACKETED.matcher(text);
        if (bracketed.matches()) {
            return new HostAndPort(ipv6(bracketed.group(1), typed), port(bracketed.group(2), defaultPort, typed));
        }
        int colon = text.indexOf(':');
        if (colon != text.lastIndexOf(':')) {
            return new HostAndPort(ipv6(text, typed), defaultPort);
        }
        return colon < 0
                ? new HostAndPort(nameOrIpv4(text, typed), defaultPort)
                : new HostAndPort(
                        nameOrIpv4(text.substring(0, colon), typed),
                        port(text.substring(colon + 1), defaultPort, typed));
    }

    /** Reads an IPv4 or IPv6 address that has no port, or returns null. */
    static @Nullable String parseLiteral(String typed) {
        if (typed.length() > MAX_LENGTH) {
            return null;
        }
        String text = STRAY_SPACE.matcher(typed).replaceAll("");
        Matcher bracketed = BRACKETED.matcher(text);
        String host = bracketed.matches() && bracketed.group(2) == null ? bracketed.group(1) : text;
        Matcher ipv6 = IPV6.matcher(host);
        return IPV4.matcher(host).matches() || (ipv6.matches() && isIpv6(ipv6.group(1))) ? host : null;
    }

    /** Returns the host if it is an IP address without a zone, and else null. Looks nothing up. */
    public @Nullable InetAddress literal() {
        try {
            return host.contains("%") || parseLiteral(host) == null ? null : InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            return null;
        }
    }

    /** Looks the host up, and throws {@link MatchException} if it is unknown or stands for no single machine. */
    public Destination resolve(Resolver resolver) {
        List<InetSocketAddress> addresses;
        try {
            addresses = Arrays.stream(resolver.resolve(host))
                    .filter(address -> !address.isAnyLocalAddress() && !address.isMulticastAddress())
                    .limit(MAX_ADDRESSES)
                    .map(address -> new InetSocketAddress(address, port))
                    .toList();
        } catch (UnknownHostException e) {
            throw new MatchException(
                    "Can't find the host \"" + host + "\". Check its spelling and your connection.", e);
        }
        if (addresses.isEmpty()) {
            throw new MatchException(
                    host + " is not the address of one machine. Use the host's own address, or localhost.");
        }
        return new Destination(toString(), addresses);
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    private static String nameOrIpv4(String host, String typed) {
        if (host.isEmpty()) {
            throw malformed(typed, "the host is missing");
        }
        String ascii;
        try {
            ascii = IDN.toASCII(host);
        } catch (IllegalArgumentException e) {
            throw malformed(typed, "the host is not a valid name");
        }
        // The JDK would read "192.168.1" as 192.168.0.1, and a lone port number as an address.
        if (NUMERIC.matcher(ascii).matches() && !IPV4.matcher(ascii).matches()) {
            throw malformed(typed, "an IPv4 address is four numbers from 0 to 255, without leading zeros");
        }
        if (!NAME.matcher(ascii).matches()) {
            throw malformed(typed, "the host is not a valid name");
        }
        return ascii;
    }

    private static String ipv6(String host, String typed) {
        Matcher literal = IPV6.matcher(host);
        if (!literal.matches() || !isIpv6(literal.group(1))) {
            throw malformed(typed, "the host is not a valid IPv6 address");
        }
        return host;
    }

    private static boolean isIpv6(String literal) {
        try {
            return new URI("udp://[" + literal + "]").getHost() != null;
        } catch (URISyntaxException | NumberFormatException e) { // The second is from a long number in a dotted tail.
            return false;
        }
    }

    private static int port(@Nullable String digits, int defaultPort, String typed) {
        if (digits == null) {
            return defaultPort;
        }
        int port = digits.matches("[0-9]{1,5}") ? Integer.parseInt(digits) : 0;
        if (port < 1 || port > MAX_PORT) {
            throw malformed(typed, "the port must be from 1 to " + MAX_PORT);
        }
        return port;
    }

    private static IllegalArgumentException malformed(String typed, String why) {
        return new IllegalArgumentException("\"" + PlainText.of(typed) + "\" is not an address: " + why
                + ". Write it like example.org, 203.0.113.7:7777 or [2001:db8::7]:7777.");
    }
}
