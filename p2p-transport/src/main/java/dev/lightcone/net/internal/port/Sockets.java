package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.MatchException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.SystemUtil;
import org.jspecify.annotations.Nullable;

/**
 * One port on one address of this machine, or on all of them. Java can't tell to which address a datagram came, nor
 * choose the one from which it leaves, so each address has a socket of its own beside the one that is bound to all.
 *
 * <p>Listing the addresses is slow on some systems. It is done again only when a datagram reaches the socket that is
 * bound to all, which shows that one is new.
 *
 * <p>The JDK makes a new address whenever a socket's sender isn't the last one. So a few neighbours each get a socket
 * that hears only them, where the system is known to sort datagrams that way. A flood can't fill its buffer either.
 */
final class Sockets implements Line, AutoCloseable {
    private static final int MAX_ADDRESSES = 256;

    /** Each costs a system call in every poll. */
    private static final int MAX_DEDICATED = SystemUtil.isLinux() ? 15 : 0;

    /** A socket that has been quiet for this long is read only once per sweep. */
    private static final long QUIET_NS = SECONDS.toNanos(2);

    private static final long SWEEP_INTERVAL_NS = MILLISECONDS.toNanos(10);

    /** While others are in use, the quiet ones are those of other networks, and not worth a call in every frame. */
    private static final long BUSY_SWEEP_INTERVAL_NS = MILLISECONDS.toNanos(40);

    private static final long LEAST_LISTING_INTERVAL_NS = MILLISECONDS.toNanos(500);
    private static final long MOST_LISTING_INTERVAL_NS = SECONDS.toNanos(4);

    private static final class Bound {
        final InetAddress address;
        final UdpSocket socket;

        /** The one of this address that hears everybody, and sends; this one, unless it is dedicated. */
        final Bound general;

        /** The only sender that a dedicated socket hears. */
        final @Nullable InetSocketAddress neighbour;

        long quietFromNs;
        boolean isDue;

        Bound(InetAddress address, UdpSocket socket) {
            this.address = address;
            this.socket = socket;
            this.general = this;
            this.neighbour = null;
        }

        Bound(Bound general, UdpSocket socket, InetSocketAddress neighbour) {
            this.address = general.address;
            this.socket = socket;
            this.general = general;
            this.neighbour = neighbour;
        }
    }

    private final List<Bound> all = new ArrayList<>();
    private final Sources sources = new Sources();
    private final Bound main;
    private final LocalAddresses localAddresses;
    private int next;
    private long nowNs;
    private long allQuietFromNs;
    private long nextSweepNs;
    private long nextListingNs;
    private long listingIntervalNs = LEAST_LISTING_INTERVAL_NS;
    private boolean hasUnlistedAddress;
    private boolean canDedicate = true;

    private Sockets(InetAddress address, UdpSocket socket, LocalAddresses localAddresses) {
        this.main = new Bound(address, socket);
        this.localAddresses = localAddresses;
        all.add(main);
    }

    /** Binds an address, which may be the wildcard, or throws {@link MatchException} with the reason. */
    static Sockets bind(InetSocketAddress address, LocalAddresses localAddresses) {
        InetAddress host = address.getAddress();
        try {
            UdpSocket alone = UdpSocket.bind(host.isAnyLocalAddress() ? wildcard(address.getPort()) : address);
            if (!host.isAnyLocalAddress()) {
                return new Sockets(host, alone, localAddresses);
            }
            // A shared socket wouldn't have noticed that the port is taken.
            alone.close();
            Sockets sockets = new Sockets(host, UdpSocket.bindShared(wildcard(alone.port())), localAddresses);
            sockets.followAddresses();
            return sockets;
        } catch (IOException e) {
            throw explain(address, e);
        }
    }

    int port() {
        return main.socket.port();
    }

    /** Begins a round of {@link #receive}. */
    void advanceTo(long nowNs) {
        this.nowNs = nowNs;
        if (hasUnlistedAddress && nowNs >= nextListingNs) {
            hasUnlistedAddress = false;
            // Some addresses are never listed, such as 127.0.0.2 and those of broadcasts.
            listingIntervalNs = followAddresses()
                    ? LEAST_LISTING_INTERVAL_NS
                    : Math.min(MOST_LISTING_INTERVAL_NS, 2 * listingIntervalNs);
            nextListingNs = nowNs + listingIntervalNs;
        }
        boolean isSweep = nowNs >= nextSweepNs;
        if (isSweep) {
            nextSweepNs = nowNs + (nowNs < allQuietFromNs ? BUSY_SWEEP_INTERVAL_NS : SWEEP_INTERVAL_NS);
        }
        for (int i = 0; i < all.size(); i++) {
            Bound bound = all.get(i);
            bound.isDue = isSweep || nowNs < bound.quietFromNs || bound.neighbour != null;
        }
    }

    /**
     * Fills the buffer from its start and returns the source, or null if nothing is waiting. The sockets take turns, so
     * that a flood of one starves no other.
     */
    @Nullable
    InetSocketAddress receive(ByteBuffer into) {
        for (int i = 0; i < all.size(); i++) {
            next = (next + 1) % all.size();
            Bound bound = all.get(next);
            InetSocketAddress from = bound.isDue ? bound.socket.receive(into) : null;
            if (from != null) {
                allQuietFromNs = nowNs + QUIET_NS;
                bound.quietFromNs = allQuietFromNs;
                bound.general.quietFromNs = allQuietFromNs;
                hasUnlistedAddress |= bound.address.isAnyLocalAddress();
                sources.onArrival(from, bound.general.socket, nowNs);
                return from;
            }
            bound.isDue = false;
        }
        closeQuietDedicated();
        return null;
    }

    /** Gives a neighbour a socket of its own, if it has just been heard on a shared one. Silence ends that. */
    void dedicate(InetSocketAddress neighbour) {
        UdpSocket heardOn = sources.arrivalSocket(neighbour, nowNs);
        Bound general = null;
        int dedicated = 0;
        for (int i = 0; i < all.size(); i++) {
            Bound bound = all.get(i);
            if (neighbour.equals(bound.neighbour)) {
                return;
            }
            dedicated += bound.neighbour == null ? 0 : 1;
            general = bound.socket.equals(heardOn) ? bound : general;
        }
        if (general != null && !general.address.isAnyLocalAddress() && dedicated < MAX_DEDICATED && canDedicate) {
            openDedicated(general, neighbour);
        }
    }

    void pin(InetSocketAddress from) {
        sources.pin(from, nowNs);
    }

    @Override
    public void send(ByteBuffer datagram, InetSocketAddress to) {
        UdpSocket chosen = sources.socketFor(to, nowNs);
        (chosen == null ? main.socket : chosen).send(datagram, to);
    }

    @Override
    public void close() {
        all.forEach(bound -> bound.socket.close());
    }

    private void openDedicated(Bound general, InetSocketAddress neighbour) {
        try {
            UdpSocket socket =
                    UdpSocket.bindBeside(all.stream().map(it -> it.socket).toList(), general.address, neighbour);
            Bound bound = new Bound(general, socket, neighbour);
            bound.quietFromNs = nowNs + QUIET_NS;
            all.add(bound);
        } catch (IOException e) {
            // The general socket does as well, and each attempt may lose a datagram.
            canDedicate = false;
        }
    }

    /** Call it only when all have been read. */
    private void closeQuietDedicated() {
        for (int i = all.size() - 1; i > 0; i--) {
            if (all.get(i).neighbour != null && nowNs >= all.get(i).quietFromNs) {
                all.remove(i).socket.close();
            }
        }
    }

    /** Closes the sockets of addresses that have gone, and returns whether it opened one for a new address. */
    private boolean followAddresses() {
        List<InetAddress> listed;
        try {
            listed = localAddresses.list();
        } catch (SocketException e) {
            return false;
        }
        for (int i = all.size() - 1; i > 0; i--) {
            if (!listed.contains(all.get(i).address)) {
                all.remove(i).socket.close();
            }
        }
        int before = all.size();
        for (InetAddress address : listed) {
            if (all.size() <= MAX_ADDRESSES && all.stream().noneMatch(bound -> bound.address.equals(address))) {
                try {
                    all.add(new Bound(address, UdpSocket.bindBeside(List.of(main.socket), address, null)));
                } catch (IOException e) {
                    // It isn't ready yet, or the system won't share the port. The main socket serves it meanwhile.
                }
            }
        }
        return all.size() > before;
    }

    private static InetSocketAddress wildcard(int port) {
        return new InetSocketAddress(port);
    }

    private static MatchException explain(InetSocketAddress address, IOException cause) {
        String where = "UDP port " + address.getPort();
        String advice = cause instanceof BindException
                ? " If it is in use, close the program that has it; or choose another port."
                : "";
        if (!address.getAddress().isAnyLocalAddress()) {
            where += " at " + address.getAddress().getHostAddress();
            advice = " The address must be one of this machine's own." + advice;
        }
        return new MatchException("Can't open " + where + ": " + cause.getMessage() + "." + advice, cause);
    }
}
