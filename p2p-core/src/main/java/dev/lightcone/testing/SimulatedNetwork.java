package dev.lightcone.testing;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Listing;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Real matches on an in-memory network, in virtual time: nothing sleeps, and the same seed and calls give the same run.
 *
 * <p>Links start {@linkplain LinkConditions#perfect() perfect}, and are direct: unlike the real transport, this one
 * doesn't route around a cut link. Replays and desync reports go to real files. Use a network from one thread; bots,
 * listeners and games run inside {@link #run}. What a bot or a listener throws comes out of it; what a game throws ends
 * its match, as it does online.
 */
public final class SimulatedNetwork implements AutoCloseable {
    private final Cluster cluster;

    /** Creates a network with no peers, whose every chance is drawn from the seed. */
    public SimulatedNetwork(long seed) {
        JvmFlag.require();
        cluster = new Cluster(seed);
    }

    /** Adds a peer that hosts a match, with the default options. */
    public <G extends Game> SimulatedPeer<G> host(Rules rules, GameFactory<G> factory) {
        return host(rules, factory, Options.defaults());
    }

    /** Adds a peer that hosts a match. */
    public <G extends Game> SimulatedPeer<G> host(Rules rules, GameFactory<G> factory, Options options) {
        return cluster.add(PeerProgram.of(rules, factory, options)).host();
    }

    /** Adds a peer that joins through {@code contact}, with the default options. */
    public <G extends Game> SimulatedPeer<G> join(SimulatedPeer<?> contact, Rules rules, GameFactory<G> factory) {
        return join(contact, rules, factory, Options.defaults());
    }

    /** Adds a peer that joins through {@code contact}: the host, or any peer of a running match. */
    public <G extends Game> SimulatedPeer<G> join(
            SimulatedPeer<?> contact, Rules rules, GameFactory<G> factory, Options options) {
        Node<?> known = cluster.node(contact);
        return cluster.add(PeerProgram.of(rules, factory, options)).join(known);
    }

    /** Adds a spectator that knocks at a player or at another spectator, with the default options. */
    public <G extends Game> SimulatedPeer<G> watch(SimulatedPeer<?> contact, Rules rules, GameFactory<G> factory) {
        return watch(contact, rules, factory, Options.defaults());
    }

    /** Adds a spectator that knocks at a player or at another spectator. */
    public <G extends Game> SimulatedPeer<G> watch(
            SimulatedPeer<?> contact, Rules rules, GameFactory<G> factory, Options options) {
        Node<?> known = cluster.node(contact);
        return cluster.add(Program.watching(rules, factory, options)).watch(known);
    }

    /** Adds a referee. A {@link #partition} cuts its side off from it too. */
    public SimulatedReferee referee() {
        return cluster.addReferee().start();
    }

    /**
     * Returns the peer to join through for a {@linkplain dev.lightcone.Match#invitation invitation} or a listing's address.
     *
     * @throws IllegalArgumentException if it is neither, on this network
     */
    public SimulatedPeer<?> contact(String invitation) {
        return cluster.contact(invitation);
    }

    /** Returns each match that a search would find. All are listed here. */
    public List<Listing> discover() {
        return cluster.discover();
    }

    /** Sets the conditions of every link in both directions, those of later peers included. */
    public void setConditions(LinkConditions conditions) {
        cluster.setConditions(conditions);
    }

    /** Sets the conditions from one peer to another, but not back. */
    public void setConditions(SimulatedPeer<?> from, SimulatedPeer<?> to, LinkConditions conditions) {
        cluster.setConditions(from, to, conditions);
    }

    /** Loses every packet from one peer to another, but not back, until {@link #heal}. */
    public void cut(SimulatedPeer<?> from, SimulatedPeer<?> to) {
        cluster.cut(from, to);
    }

    /** Cuts these peers off from all the others, in both directions, until {@link #heal}. */
    public void partition(List<? extends SimulatedPeer<?>> side) {
        cluster.partition(side);
    }

    /** Ends every cut and partition. */
    public void heal() {
        cluster.heal();
    }

    /** Lets this much virtual time pass. */
    public void run(Duration duration) {
        cluster.run(duration);
    }

    /** Runs until the condition holds, which is asked after each poll. Returns false if the limit passed first. */
    public boolean runUntil(BooleanSupplier condition, Duration limit) {
        return cluster.runUntil(condition, limit);
    }

    /** Runs until no peer {@linkplain SimulatedPeer#isRunning is running}. Returns false if the limit passed first. */
    public boolean runToEnd(Duration limit) {
        return cluster.runToEnd(limit);
    }

    /** Returns the virtual time since this network was created. */
    public Duration elapsed() {
        return Duration.ofNanos(cluster.nowNs());
    }

    /** Closes every peer's match, which completes their replays. */
    @Override
    public void close() {
        cluster.close();
    }
}
