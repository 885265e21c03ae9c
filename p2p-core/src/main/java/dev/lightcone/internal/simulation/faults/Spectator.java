package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.oracle.Ledger;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One identity that watches a trial, through all of its restarts. */
final class Spectator implements Machine {
    final Node<ProbeGame> node;
    final List<Viewing> viewings = new ArrayList<>();

    /** Whether it is trying to watch: not before it comes, nor between a crash and its restart. */
    boolean wantsToWatch;

    Spectator(Cluster cluster, Scenario scenario, Ledger ledger) {
        node = cluster.add((environment, isHost) -> begin(environment, scenario, ledger));
    }

    Viewing viewing() {
        return viewings.get(viewings.size() - 1);
    }

    Match<ProbeGame> match() {
        return viewing().match;
    }

    @Override
    public int address() {
        return node.address();
    }

    @Override
    public boolean isRunning() {
        return node.isRunning();
    }

    @Override
    public String toString() {
        return "spectator " + address();
    }

    private Match<ProbeGame> begin(Environment environment, Scenario scenario, Ledger ledger) {
        Path replay = Disk.replayOf(this, viewings.size());
        Match<ProbeGame> match = Peer.watch(
                environment,
                List.of(scenario.rules().gameId()),
                setup -> scenario.terrain().create(setup, ledger.writtenBy(address())),
                Options.defaults().withPatience(Cast.PATIENCE).withRecording(replay));
        viewings.add(new Viewing(match, scenario.players(), replay));
        return match;
    }
}
