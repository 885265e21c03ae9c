package dev.lightcone.net.internal.node;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.PolledTime;
import dev.lightcone.net.internal.crypto.Credentials;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.port.DatagramPort;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One identity on one port, with its sessions. It is handed the time, and does no I/O but through the port. */
public final class Node implements AutoCloseable {
    private static final long UPKEEP_INTERVAL_NS = MILLISECONDS.toNanos(10);
    private static final long STREAM_SILENCE_NS = SECONDS.toNanos(1);

    /** A longer gap between polls is this node's own absence, which is no sign that others are gone or have refused. */
    private static final long MAX_STEP_NS = SECONDS.toNanos(1);

    /** What makes a node a peer, a relay or a referee. Called inside {@link #poll}. */
    public interface Listener {
        /** Takes a message that is long enough for its kind. Returns false if it has no place here. */
        boolean onMessage(Remote from, Route route, MessageKind kind, DirectBuffer message, int length);

        /** Returns whether two members may be forwarded to each other. */
        boolean areTogether(Remote one, Remote other);

        /** Returns whether to accept what a node forwards. */
        boolean isForwarder(Remote remote);

        /** A node says, over this route, that it has stopped hearing us. */
        default void onUnheard(Remote remote, Route route) {}

        /** Some route to a node has proved itself. Returns whether to take it even if it isn't direct. */
        default boolean onProven(Remote remote) {
            return false;
        }

        /** Called about a hundred times a second. */
        void upkeep(long nowNs);
    }

    private final PolledTime time = new PolledTime(MAX_STEP_NS);
    private final DatagramPort port;
    private final Credentials credentials;
    private final Remotes remotes;
    private final Courier courier;
    private final Acceptor acceptor;
    private final Dialler dialler;
    private final Prober prober;
    private final Forwarder forwarder;
    private final Twins twins;
    private @Nullable Inbox inbox;
    private @Nullable Listener listener;
    private long nowNs;
    private long nextUpkeepNs;

    public Node(DatagramPort port, Service service, Signer signer, Password password, RandomGenerator entropy) {
        this.port = port;
        this.credentials = new Credentials(signer);
        this.remotes = new Remotes(entropy);
        this.courier = new Courier(port);
        this.acceptor = new Acceptor(service, credentials, password, remotes, courier, entropy);
        this.dialler = new Dialler(credentials, remotes, courier, entropy);
        this.prober = new Prober(courier, entropy);
        this.forwarder = new Forwarder(remotes, courier);
        this.twins = new Twins(signer, credentials.run(), courier);
    }

    /** Must be called before the first poll. */
    public void listen(Listener listener) {
        this.listener = listener;
        this.inbox = new Inbox(this, port, acceptor, listener);
    }

    /** Does what is due, and returns the work done. The clock may have any origin, and count sleep or not. */
    public int poll(long clockNs) {
        nowNs = time.advanceTo(clockNs);
        courier.setTime(nowNs);
        twins.setClock(clockNs);
        int work = port.poll(nowNs, requireNonNull(inbox));
        if (nowNs >= nextUpkeepNs) {
            nextUpkeepNs = nowNs + UPKEEP_INTERVAL_NS;
            acceptor.upkeep(nowNs);
            dialler.upkeep(nowNs);
            requireNonNull(listener).upkeep(nowNs);
            remotes.forgetStrangers(nowNs);
            keepStreams(listener);
        }
        return work;
    }

    public void flush() {
        port.flush();
    }

    public PeerKey key() {
        return credentials.key();
    }

    /** Returns the time of the latest poll, which counts from zero. */
    public long nowNs() {
        return nowNs;
    }

    public Remotes remotes() {
        return remotes;
    }

    public Courier courier() {
        return courier;
    }

    public Dialler dialler() {
        return dialler;
    }

    public Prober prober() {
        return prober;
    }

    public Forwarder forwarder() {
        return forwarder;
    }

    public Twins twins() {
        return twins;
    }

    /** Returns whether an address is of the kind that this node's network has. */
    public boolean canAddress(InetSocketAddress address) {
        return address.isUnresolved() == port.hasPeerIds();
    }

    public Optional<String> warning() {
        return port.warning();
    }

    public long rejectedDatagrams() {
        return port.rejectedDatagrams() + requireNonNull(inbox).rejected();
    }

    /** Says goodbye to the neighbours, so that those who forward through this node look elsewhere at once. */
    @Override
    public void close() {
        port.flush();
        for (int i = 0; i < remotes.size(); i++) {
            Remote remote = remotes.get(i);
            courier.sendBare(remote, remote.direct(), MessageKind.GOODBYE);
        }
        port.close();
    }

    /** Only members and forwarders get Aeron's buffers; a newcomer asks for its seat in plain datagrams. */
    private void keepStreams(Listener listener) {
        for (int i = 0; i < remotes.size(); i++) {
            Remote remote = remotes.get(i);
            if (remote.route() instanceof Route.Direct direct
                    && remote.silenceNs(nowNs) < STREAM_SILENCE_NS
                    && (remote.isMember() || listener.isForwarder(remote))) {
                port.keepStreams(direct.address());
            }
        }
    }
}
