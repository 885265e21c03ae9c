package dev.lightcone.net.internal.lan;

import dev.lightcone.Listing;
import dev.lightcone.Rules;
import dev.lightcone.net.internal.HostAndPort;
import java.net.InetSocketAddress;
import java.util.List;

/** An {@link Advert} as it was received. Its address is the datagram's source, and never one that it names. */
public record Sighting(
        InetSocketAddress source,
        int party,
        int host,
        Rules rules,
        List<String> players,
        int openSeats,
        boolean isRunning,
        boolean isPrivate)
        implements Listing {
    @Override
    public String address() {
        return HostAndPort.of(source).toString();
    }

    public boolean isOfSameMatch(Sighting other) {
        return party == other.party && host == other.host;
    }
}
