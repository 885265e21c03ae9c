package dev.lightcone.internal.simulation;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedPeer;
import dev.lightcone.testing.SimulatedReferee;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A machine of a {@link Cluster} that runs a referee. */
public final class RefereeNode implements SimulatedReferee {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(1);
    private static final RefereeServer.Limits LIMITS = new RefereeServer.Limits(200, 200, 512L << 20);

    private final Cluster cluster;
    private final Dice dice;
    private final int address;
    private final List<String> log = new ArrayList<>();
    private RefereeServer.Limits limits = LIMITS;
    private @Nullable Path replayFolder;
    private UnaryOperator<Environment> meddling = environment -> environment;
    private @Nullable RefereeServer server;
    private long frozenUntilNs;
    private int rooms;

    RefereeNode(Cluster cluster, Dice dice) {
        this.cluster = cluster;
        this.dice = dice;
        address = cluster.fabric().newRefereeAddress();
    }

    /** Sets what the next {@link #start} runs with. */
    public RefereeNode configure(
            RefereeServer.Limits newLimits, @Nullable Path folder, UnaryOperator<Environment> change) {
        limits = newLimits;
        replayFolder = folder;
        meddling = change;
        return this;
    }

    /** Starts a new process, with the same identity and no rooms. */
    public RefereeNode start() {
        Fabric fabric = cluster.fabric();
        Dice entropy = dice.fork();
        Environment environment = new Environment(
                fabric.open(address, Fabric.NO_ADDRESS),
                fabric.signer(address),
                cluster::nowNs,
                entropy::bits,
                cluster.storage(),
                false);
        RefereeServer started = new RefereeServer(meddling.apply(environment), limits, replayFolder, log::add);
        server = started;
        poll(started);
        return this;
    }

    public int address() {
        return address;
    }

    public RefereeServer server() {
        return Objects.requireNonNull(server, "the referee isn't running");
    }

    /** Returns the lines that the referee has logged. */
    public List<String> log() {
        return log;
    }

    /** Returns a room that nobody has named yet. */
    public Node.Room newRoom() {
        return new Node.Room(address, "room " + ++rooms, new byte[0]);
    }

    @Override
    public <G extends Game> SimulatedPeer<G> host(Rules rules, GameFactory<G> factory, Options options) {
        return cluster.add(PeerProgram.of(rules, factory, options)).host(newRoom());
    }

    @Override
    public <G extends Game> SimulatedPeer<G> watch(
            SimulatedPeer<?> player, Rules rules, GameFactory<G> factory, Options options) {
        Node.Room room = cluster.node(player).room();
        if (room == null || room.referee() != address) {
            throw new IllegalArgumentException(player + " is in no room of this referee");
        }
        return cluster.add(Program.watching(rules, factory, options)).watch(room);
    }

    @Override
    public void setConditions(SimulatedPeer<?> peer, LinkConditions conditions) {
        from(peer).setConditions(conditions);
        to(peer).setConditions(conditions);
    }

    @Override
    public void freeze(Duration duration) {
        frozenUntilNs = cluster.nowNs()
                + Check.range("a freeze", duration, Duration.ZERO, Cluster.LONGEST_RUN)
                        .toNanos();
    }

    @Override
    public void crash() {
        cluster.fabric().unplug(address);
        server = null;
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    @Override
    public long bytesSentBy(SimulatedPeer<?> peer) {
        return from(peer).bytes();
    }

    @Override
    public long packetsSentBy(SimulatedPeer<?> peer) {
        return from(peer).packets();
    }

    @Override
    public long bytesSentTo(SimulatedPeer<?> peer) {
        return to(peer).bytes();
    }

    public Route from(SimulatedPeer<?> peer) {
        return cluster.fabric().route(cluster.node(peer).address(), address);
    }

    public Route to(SimulatedPeer<?> peer) {
        return cluster.fabric().route(address, cluster.node(peer).address());
    }

    private void poll(RefereeServer polled) {
        if (polled == server) {
            if (cluster.nowNs() >= frozenUntilNs) {
                polled.poll();
            }
            cluster.after(POLL_INTERVAL, () -> poll(polled));
        }
    }
}
