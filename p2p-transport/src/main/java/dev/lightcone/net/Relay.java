package dev.lightcone.net;

import dev.lightcone.LightconeException;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.net.internal.BindAddress;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.port.AeronPort;
import dev.lightcone.net.internal.port.Impairment;
import dev.lightcone.net.internal.relay.RelayNode;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Optional;

/**
 * A small server that lets peers play when none of them is reachable. It simulates nothing, and forwards between the
 * members of a room what it can neither read nor forge.
 *
 * <p>Use a relay from one thread: all of its work happens in {@link #poll}.
 */
public final class Relay implements AutoCloseable {
    private final RelayNode node;
    private final int port;
    private boolean isClosed;

    private Relay(RelayNode node, int port) {
        this.node = node;
        this.port = port;
    }

    /**
     * Opens a relay on a UDP port of all this machine's addresses; 0 means any free one.
     *
     * @throws LightconeException if the port is in use or the JVM lacks a flag
     */
    public static Relay open(int port) {
        return open(new InetSocketAddress(Check.range("port", port, 0, HostAndPort.MAX_PORT)));
    }

    /**
     * Opens a relay on one of this machine's addresses, written as for {@link Network#withBindAddress}.
     *
     * @throws LightconeException if the port is in use, the address is not this machine's or the JVM lacks a flag
     */
    public static Relay open(String bindAddress, int port) {
        Check.range("port", port, 0, HostAndPort.MAX_PORT);
        return open(BindAddress.resolve(BindAddress.parse(bindAddress), port));
    }

    private static Relay open(InetSocketAddress address) {
        JvmFlag.require();
        SecureRandom entropy = new SecureRandom();
        AeronPort opened = AeronPort.open(address, Impairment.NONE, entropy);
        return new Relay(new RelayNode(opened, entropy), opened.localPort());
    }

    /**
     * Forwards what has arrived. Never blocks. The time between polls adds to the players' latency.
     *
     * @return how much work was done; 0 means that the caller may wait with {@code Thread.sleep(1)}, which unlike
     *     parking is short on Windows too
     */
    public int poll() {
        return isClosed ? 0 : node.poll(System.nanoTime());
    }

    public int port() {
        return port;
    }

    /** Returns how many rooms have somebody in them. */
    public int rooms() {
        return node.rooms().count();
    }

    /** Returns how many peers are in a room. */
    public int peers() {
        return node.rooms().peers();
    }

    public long forwardedPackets() {
        return node.forwarder().packets();
    }

    public long forwardedBytes() {
        return node.forwarder().bytes();
    }

    /** Returns how many packets were malformed, forged, for nobody in their sender's room, or beyond its rate. */
    public long droppedPackets() {
        return node.droppedPackets();
    }

    /** Returns why the relay forwards without Aeron, such as a full disk. Once present, it stays the same. */
    public Optional<String> warning() {
        return node.warning();
    }

    /** Frees the port and all files. */
    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            node.close();
        }
    }
}
