package dev.lightcone.internal.simulation;

import dev.lightcone.internal.link.Transport;
import org.agrona.concurrent.UnsafeBuffer;

/** A datagram on its way. Pooled, and ordered by arrival and then by sending. */
final class Packet implements Comparable<Packet> {
    final UnsafeBuffer bytes = new UnsafeBuffer(new byte[Transport.MAX_PACKET_BYTES]);
    int length;
    int from;
    long arrivalNs;
    long serial;

    @Override
    public int compareTo(Packet other) {
        int byArrival = Long.compare(arrivalNs, other.arrivalNs);
        return byArrival != 0 ? byArrival : Long.compare(serial, other.serial);
    }
}
