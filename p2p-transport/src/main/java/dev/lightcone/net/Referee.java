package dev.lightcone.net;

import dev.lightcone.LightconeException;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.net.internal.Archive;
import dev.lightcone.net.internal.BindAddress;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.port.PlainPort;
import dev.lightcone.net.internal.referee.LinkLimits;
import dev.lightcone.net.internal.referee.RefereeTransport;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.function.Consumer;
import org.agrona.concurrent.SystemNanoClock;

/**
 * A server that keeps the clock of many matches on one port, and puts their players' actions in order. It simulates
 * nothing, so it needs no game. Unlike a {@link Relay} it is trusted: it sees every move, and could forge one.
 *
 * <p>Use a referee from one thread: all of its work happens in {@link #poll}, except that one more thread writes the
 * replays.
 */
public final class Referee implements AutoCloseable {
    private final RefereeServer server;
    private final Archive archive;
    private final Consumer<String> log;
    private final int port;
    private final String fingerprint;
    private boolean isClosed;

    private Referee(RefereeServer server, Archive archive, Consumer<String> log, int port, String fingerprint) {
        this.server = server;
        this.archive = archive;
        this.log = log;
        this.port = port;
        this.fingerprint = fingerprint;
    }

    /**
     * Opens a referee on a UDP port of all this machine's addresses; 0 means any free one.
     *
     * @throws LightconeException if the port is in use, the replay folder can't be written or the JVM lacks a flag
     */
    public static Referee open(int port, RefereeSettings settings) {
        return open(new InetSocketAddress(Check.range("port", port, 0, HostAndPort.MAX_PORT)), settings);
    }

    /**
     * Opens a referee on one of this machine's addresses, written as for {@link Network#withBindAddress}.
     *
     * @throws LightconeException if the port is in use, the address is not this machine's, the replay folder can't be
     *     written or the JVM lacks a flag
     */
    public static Referee open(String bindAddress, int port, RefereeSettings settings) {
        Check.range("port", port, 0, HostAndPort.MAX_PORT);
        return open(BindAddress.resolve(BindAddress.parse(bindAddress), port), settings);
    }

    private static Referee open(InetSocketAddress address, RefereeSettings settings) {
        JvmFlag.require();
        settings.replayFolder().ifPresent(Archive::prepare);
        Identity identity = settings.identity().orElseGet(Identity::generate);
        Signer signer = new Ed25519Signer(identity.secret());
        SecureRandom entropy = new SecureRandom();
        Archive archive = new Archive();
        PlainPort port = PlainPort.open(address);
        Transport transport = new RefereeTransport(
                port, signer, LinkLimits.forRooms(settings.maxRooms(), settings.maxRoomsPerAddress()), entropy);
        RefereeServer server = new RefereeServer(
                new Environment(transport, signer, SystemNanoClock.INSTANCE, entropy, archive, false),
                new RefereeServer.Limits(settings.maxRooms(), settings.maxRoomsPerAddress(), settings.memoryBytes()),
                settings.replayFolder().orElse(null),
                settings.log());
        return new Referee(server, archive, settings.log(), port.localPort(), identity.fingerprint());
    }

    /**
     * Takes what has arrived, and closes the ticks that are due. Never blocks. The time between polls makes ticks late.
     *
     * @return how much work was done; 0 means that the caller may wait with {@code Thread.sleep(1)}, which unlike
     *     parking is short on Windows too
     */
    public int poll() {
        logLostReplays();
        return isClosed ? 0 : server.poll();
    }

    public int port() {
        return port;
    }

    /** Returns what players {@linkplain Network#withRefereeKey pin}: 32 hex digits, which are no secret. */
    public String fingerprint() {
        return fingerprint;
    }

    /** Returns how many rooms are open. */
    public int rooms() {
        return server.rooms();
    }

    /** Returns how many of the rooms have a running match. */
    public int matches() {
        return server.matches();
    }

    /** Returns how many players and spectators are in a room. */
    public int peers() {
        return server.peers();
    }

    /** Returns how many ticks it has closed, in all matches together. */
    public long closedTicks() {
        return server.closedTicks();
    }

    /** Returns how many of those it closed late. More than one in a hundred means too many rooms for this machine. */
    public long lateTicks() {
        return server.lateTicks();
    }

    /** Returns how often it refused to open a room because of a limit. */
    public long refusedRooms() {
        return server.refusedRooms();
    }

    /** Returns how many packets were malformed, forged or beyond a limit. */
    public long droppedPackets() {
        return server.droppedPackets();
    }

    /** Ends every match, frees the port, and waits until the replays are written. */
    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            try (archive) {
                server.close();
            }
            logLostReplays();
        }
    }

    private void logLostReplays() {
        for (String failure = archive.nextFailure(); failure != null; failure = archive.nextFailure()) {
            log.accept(failure);
        }
    }
}
