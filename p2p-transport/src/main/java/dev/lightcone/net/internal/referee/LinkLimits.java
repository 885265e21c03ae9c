package dev.lightcone.net.internal.referee;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.link.Transport;

/** How many links a referee keeps: in all, and from one IPv4 address or IPv6 /64. */
public record LinkLimits(int links, int linksPerSubscriber) {
    /** Even the smallest referee fits the largest match, and an address that has all its rooms still fits four in each. */
    public static LinkLimits forRooms(int rooms, int roomsPerSubscriber) {
        return new LinkLimits(Transport.MAX_LINKS + 20 * rooms, Limits.SEATS + 4 * roomsPerSubscriber);
    }
}
