package dev.lightcone.net.internal.invitation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.net.internal.HostAndPort;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a guest needs.
 *
 * @param party tells this match and its rematches from others with the same players
 * @param pin of the peer to trust, and through it the members for whom it has vouched; or of the referee
 * @param secret the match's key, unless it is open to all
 * @param addresses of peers, the likeliest first; or with a room, of its relay or referee alone
 * @param isListed whether the match's peers may answer a search of their network
 * @param isRefereed whether the room is a referee's
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and an array keeps the secret out of toString.
public record Invitation(
        int party,
        Pin pin,
        byte @Nullable [] secret,
        List<HostAndPort> addresses,
        @Nullable String room,
        boolean isListed,
        boolean isRefereed) {
    public static final int MAX_ADDRESSES = 8;
    static final int SECRET_BYTES = 16;

    // The first byte has these flags, and above them the number of addresses.
    private static final int HAS_SECRET = 1;
    private static final int IS_LISTED = 2;
    private static final int IS_REFEREED = 4;
    private static final int COUNT_SHIFT = 4;

    // An address begins with one of three forms. Its port is the previous one's, at first 7777, unless it has its own.
    private static final int IPV4 = 0;
    private static final int IPV6 = 1;
    private static final int NAME = 2;
    private static final int HAS_PORT = 4;

    private static final int MAX_BYTES = 4096;

    /** Returns the flags, the party, the pin, any secret, the addresses, and as the rest any room. */
    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(MAX_BYTES);
        out.put((byte) (addresses.size() << COUNT_SHIFT
                | (secret == null ? 0 : HAS_SECRET)
                | (isListed ? IS_LISTED : 0)
                | (isRefereed ? IS_REFEREED : 0)));
        out.putInt(party).put(pin.bytes());
        if (secret != null) {
            out.put(secret);
        }
        int port = HostAndPort.DEFAULT_PORT;
        for (HostAndPort address : addresses) {
            write(address, port, out);
            port = address.port();
        }
        if (room != null) {
            out.put(room.getBytes(UTF_8));
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** Returns null for bytes that no peer would write. */
    static @Nullable Invitation fromBytes(ByteBuffer in) {
        try {
            int flags = Byte.toUnsignedInt(in.get());
            int party = in.getInt();
            Pin pin = Pin.ofBytes(take(in, Pin.LENGTH));
            byte[] secret = (flags & HAS_SECRET) == 0 ? null : take(in, SECRET_BYTES);
            List<HostAndPort> addresses = new ArrayList<>();
            int port = HostAndPort.DEFAULT_PORT;
            while (addresses.size() < flags >> COUNT_SHIFT) {
                HostAndPort address = read(in, port);
                addresses.add(address);
                port = address.port();
            }
            String room = in.hasRemaining() ? UTF_8.decode(in).toString() : null;
            boolean isRefereed = (flags & IS_REFEREED) != 0;
            boolean isSound = (room != null || !isRefereed)
                    && !addresses.isEmpty()
                    && addresses.size() <= (room == null ? MAX_ADDRESSES : 1);
            return isSound
                    ? new Invitation(party, pin, secret, addresses, room, (flags & IS_LISTED) != 0, isRefereed)
                    : null;
        } catch (BufferUnderflowException | IllegalArgumentException | UnknownHostException e) {
            return null;
        }
    }

    private static void write(HostAndPort address, int previousPort, ByteBuffer out) {
        InetAddress literal = address.literal();
        int form = literal == null ? NAME : literal instanceof Inet4Address ? IPV4 : IPV6;
        if (address.port() == previousPort) {
            out.put((byte) form);
        } else {
            out.put((byte) (form | HAS_PORT)).putShort((short) address.port());
        }
        if (literal == null) {
            out.put(address.host().getBytes(UTF_8)).put((byte) 0);
        } else {
            out.put(literal.getAddress());
        }
    }

    private static HostAndPort read(ByteBuffer in, int previousPort) throws UnknownHostException {
        int form = in.get();
        int port = (form & HAS_PORT) == 0 ? previousPort : Short.toUnsignedInt(in.getShort());
        String host =
                switch (form & ~HAS_PORT) {
                    case IPV4 -> InetAddress.getByAddress(take(in, 4)).getHostAddress();
                    case IPV6 -> InetAddress.getByAddress(take(in, 16)).getHostAddress();
                    case NAME -> name(in);
                    default -> throw new IllegalArgumentException("an unknown form of address");
                };
        return HostAndPort.parse(new HostAndPort(host, port).toString());
    }

    private static String name(ByteBuffer in) {
        StringBuilder name = new StringBuilder();
        for (byte next = in.get(); next != 0; next = in.get()) {
            name.append((char) next);
        }
        return name.toString();
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
