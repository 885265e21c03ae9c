package dev.lightcone.samples.raid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Peers that play a raid on a simulated network, from a first state that a test may arrange. */
final class Party implements AutoCloseable {
    final SimulatedNetwork network = new SimulatedNetwork(1);
    final List<SimulatedPeer<Raid>> peers = new ArrayList<>();

    private Rules rules = Raid.RULES;
    private Consumer<Raid> arrangement = raid -> {};

    /** Runs until the first tick. */
    Party start(Rules ownRules, int players, Options options, Consumer<Raid> ownArrangement) {
        rules = ownRules;
        arrangement = ownArrangement;
        peers.add(network.host(rules, this::create, options.withPlayers(players)));
        while (peers.size() < players) {
            join(options);
        }
        runUntil(() -> peers.stream().allMatch(peer -> peer.match().isPlaying()));
        return this;
    }

    SimulatedPeer<Raid> join(Options options) {
        SimulatedPeer<Raid> peer = network.join(peers.get(0), rules, this::create, options);
        peers.add(peer);
        return peer;
    }

    Match<Raid> host() {
        return peers.get(0).match();
    }

    /** Returns the host's confirmed game. */
    Raid raid() {
        return host().game();
    }

    void run(int ticks) {
        long end = host().tick() + ticks;
        runUntil(() -> host().tick() >= end);
    }

    void runUntil(BooleanSupplier condition) {
        assertThat(network.runUntil(condition, Duration.ofSeconds(40)))
                .as(() -> host().outcome().map(Outcome::message).orElse("it never happened"))
                .isTrue();
    }

    @Override
    public void close() {
        network.close();
    }

    private Raid create(Setup setup) {
        Raid raid = new Raid(setup);
        arrangement.accept(raid);
        return raid;
    }
}
