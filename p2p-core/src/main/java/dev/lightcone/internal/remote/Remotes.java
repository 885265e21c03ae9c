package dev.lightcone.internal.remote;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** All the peers that this one talks to, by link and by seat. */
public final class Remotes {
    private final Transport transport;
    private final Time time;
    private final DeflateBudget deflating;
    private final int leastWitnesses;
    private final RandomGenerator entropy;
    private final Packet packet;
    private final @Nullable Remote[] byLink = new Remote[Transport.MAX_LINKS];
    private final @Nullable Remote[] bySeat = new Remote[Limits.SEATS];
    private Remote[] all = {};

    public Remotes(Transport transport, Time time, RandomGenerator entropy) {
        this(transport, time, new DeflateBudget(time), 1, entropy);
    }

    /** Returns the links of one of a referee's rooms, in which no single player may slow what the other is sent. */
    public static Remotes ofARoom(Transport transport, Time time, DeflateBudget deflating, RandomGenerator entropy) {
        return new Remotes(transport, time, deflating, 2, entropy);
    }

    private Remotes(
            Transport transport, Time time, DeflateBudget deflating, int leastWitnesses, RandomGenerator entropy) {
        this.leastWitnesses = leastWitnesses;
        this.deflating = deflating;
        this.transport = transport;
        this.time = time;
        this.entropy = entropy;
        packet = new Packet(transport);
    }

    /** Returns the packet in which everything is written. */
    public Packet packet() {
        return packet;
    }

    /** Returns an array that never changes, so it may be walked while remotes come and go. */
    public Remote[] all() {
        return all;
    }

    /** Returns the remote behind a link that the transport has opened. */
    public Remote onLink(int link) {
        Remote remote = byLink[link];
        if (remote == null) {
            remote = new Remote(link, transport.key(link), time, deflating, entropy);
            byLink[link] = remote;
            list();
        }
        return remote;
    }

    /** Returns the remote with this key, which the transport then finds; null if all links are taken. */
    public @Nullable Remote seek(PeerKey key) {
        int link = transport.link(key);
        return link == Transport.NO_LINK ? null : onLink(link);
    }

    /** Returns false for a remote that has been released. */
    public boolean contains(Remote remote) {
        return byLink[remote.link()] == remote;
    }

    /** Returns whether this is the peer at the address that this one was told to join. */
    public boolean isContact(Remote remote) {
        return remote.link() == transport.contact();
    }

    /** Returns null for this peer's own seat and for a free one. */
    public @Nullable Remote inSeat(int seat) {
        return bySeat[seat];
    }

    /** Seats the owners of these keys, in which null stands for a free seat, and has the transport find them. */
    public void seat(@Nullable PeerKey[] keys, PeerKey ownKey) {
        unseatAll();
        for (int seat = 0; seat < keys.length; seat++) {
            PeerKey key = keys[seat];
            Remote remote = key == null || key.equals(ownKey) ? null : seek(key);
            if (remote != null) {
                remote.seatAt(seat);
                bySeat[seat] = remote;
            }
        }
    }

    public void unseatAll() {
        Arrays.fill(bySeat, null);
        for (Remote remote : all) {
            remote.seatAt(-1);
        }
    }

    public void release(Remote remote) {
        byLink[remote.link()] = null;
        transport.release(remote.link());
        list();
    }

    /** Sends a frame on its own. */
    public void send(Remote remote, Message frame) {
        remote.send(packet.add(frame));
    }

    /** Sends a reliable message to those of these seats that are other peers'. */
    public void send(long seats, Message message) {
        for (long s = seats; s != 0; s &= s - 1) {
            Remote remote = bySeat[Seats.first(s)];
            if (remote != null) {
                remote.channel().send(message);
            }
        }
    }

    /** Returns the seats of the other peers that aren't silent. */
    public long audible() {
        long seats = 0;
        for (Remote remote : all) {
            if (remote.seat() >= 0 && !remote.isSilent()) {
                seats |= Seats.of(remote.seat());
            }
        }
        return seats;
    }

    /** Returns the longest round trip to any of these seats that isn't silent. */
    public long slowestRoundTripNs(long seats) {
        long slowestNs = 0;
        for (Remote remote : all) {
            if (Seats.has(seats, remote.seat()) && !remote.isSilent()) {
                slowestNs = Math.max(slowestNs, remote.meter().slowRoundTripNs());
            }
        }
        return Math.min(slowestNs, Timings.LONGEST_AWAITED_ROUND_TRIP_NS);
    }

    /** Sends what the channels have due, and returns to how many peers. */
    public int flushChannels() {
        return flushMessages() + flushBulk();
    }

    /** The same for all but bulk. */
    public int flushMessages() {
        int work = 0;
        for (Remote remote : all) {
            if (remote.channel().isBusy() && remote.flushMessages(packet) > 0) {
                work++;
            }
        }
        return work;
    }

    /** The same for bulk alone. */
    public int flushBulk() {
        int work = 0;
        for (Remote remote : all) {
            if (remote.channel().isBusy()) {
                if (!remote.channel().isBulkIdle() && isOwnLineFull(remote)) {
                    remote.channel().onOwnLineFull();
                }
                work += remote.flushBulk(transport, packet) > 0 ? 1 : 0;
            }
        }
        return work;
    }

    /** Returns whether the round trips to all other players, and to a referee, have grown.  */
    private boolean isOwnLineFull(Remote receiver) {
        int witnesses = 0;
        for (Remote remote : all) {
            if (remote != receiver && remote.isConnected() && (remote.seat() >= 0 || isContact(remote))) {
                if (remote.meter().queueNs() <= Timings.CROWDED_QUEUE_NS) {
                    return false;
                }
                witnesses++;
            }
        }
        return witnesses >= leastWitnesses;
    }

    private void list() {
        all = Arrays.stream(byLink).filter(Objects::nonNull).toArray(Remote[]::new);
    }
}
