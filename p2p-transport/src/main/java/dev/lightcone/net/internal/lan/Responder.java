package dev.lightcone.net.internal.lan;

import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.SearchDecoder;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.node.TokenBucket;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Decides which searches get an answer: whole ones from this machine's own networks, at a bounded rate. */
final class Responder {
    static final int PER_SECOND = 50;
    static final int PER_SOURCE_PER_SECOND = 8;

    private final TokenBucket everyone = new TokenBucket(PER_SECOND, PER_SECOND);

    /** By the address's last byte, in which the machines of one network differ. */
    private final TokenBucket[] sources = new TokenBucket[256];

    private final Subnets subnets;
    private final Supplier<@Nullable Advert> advert;

    Responder(Supplier<List<Subnet>> subnets, Supplier<@Nullable Advert> advert) {
        this.subnets = new Subnets(subnets);
        this.advert = advert;
        Arrays.setAll(sources, i -> new TokenBucket(PER_SOURCE_PER_SECOND, PER_SOURCE_PER_SECOND));
    }

    byte @Nullable [] answer(InetSocketAddress from, byte[] datagram, long nowNs) {
        if (datagram.length != SearchDecoder.BLOCK_LENGTH) {
            return null;
        }
        SearchDecoder search =
                new SearchDecoder().wrap(new UnsafeBuffer(datagram), 0, SearchDecoder.BLOCK_LENGTH, Handshake.VERSION);
        if (search.head().kind() != DatagramKind.SEARCH
                || search.version() != Handshake.VERSION
                || from.getPort() == 0
                || !subnets.contain(from.getAddress(), nowNs)) {
            return null;
        }
        TokenBucket own = sources[Byte.toUnsignedInt(from.getAddress().getAddress()[3])];
        boolean isWithinLimits = own.has(1, nowNs) && everyone.take(1, nowNs) && own.take(1, nowNs);
        Advert current = isWithinLimits ? advert.get() : null;
        return current == null ? null : current.encode(search.searchId());
    }
}
