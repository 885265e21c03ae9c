package dev.lightcone.net.internal.port;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lightcone.internal.PlainText;
import java.net.InetSocketAddress;
import java.util.HexFormat;

/**
 * The ids of a game's own network. Above the port an id is an unresolved address, which no socket accepts and nothing
 * looks up. Its host is the id in hex, because hosts are compared without regard to case and ids are not.
 */
public final class PeerIds {
    private static final int MAX_LENGTH = 128;

    public static final String RULE = "an id is 1 to " + MAX_LENGTH + " visible ASCII characters";

    private PeerIds() {}

    public static boolean isValid(String id) {
        boolean isValid = !id.isEmpty() && id.length() <= MAX_LENGTH;
        for (int i = 0; isValid && i < id.length(); i++) {
            isValid = id.charAt(i) > ' ' && id.charAt(i) <= '~';
        }
        return isValid;
    }

    /** Returns the address that stands for an id, or throws {@link IllegalArgumentException} with the rule. */
    public static InetSocketAddress address(String id) {
        if (!isValid(id)) {
            throw new IllegalArgumentException(RULE + ", but this is " + quote(id));
        }
        return InetSocketAddress.createUnresolved(HexFormat.of().formatHex(id.getBytes(US_ASCII)), 0);
    }

    public static String id(InetSocketAddress address) {
        return new String(HexFormat.of().parseHex(address.getHostString()), US_ASCII);
    }

    /** Makes what may be no id at all fit for a message. */
    public static String quote(String id) {
        return '"' + PlainText.of(id.length() > MAX_LENGTH ? id.substring(0, MAX_LENGTH) + "..." : id) + '"';
    }
}
