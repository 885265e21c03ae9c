package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.internal.simulation.oracle.Ledger;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import dev.lightcone.internal.simulation.oracle.Terrain;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Holds the state at which a process that follows a feed has stopped against the serial run of the actions behind it. */
final class StateAudit {
    private record History(long ticks, List<Long> trails) {}

    private final Terrain terrain;
    private final Ledger ledger;
    private final Trace trace;
    private final Map<History, SerialRun> runs = new HashMap<>();

    StateAudit(Terrain terrain, Ledger ledger, Trace trace) {
        this.terrain = terrain;
        this.ledger = ledger;
        this.trace = trace;
    }

    /** Returns that run. */
    SerialRun check(Machine machine, Match<ProbeGame> match) {
        ProbeGame game = match.game();
        int ticks = (int) match.tick();
        List<Long> trails =
                IntStream.range(0, match.setup().seats()).mapToObj(game::trail).toList();
        SerialRun run = runs.computeIfAbsent(
                new History(ticks, trails),
                unused -> new SerialRun(match.setup(), terrain, ledger.history(game, ticks)));
        boolean hasItsResult = match.outcome()
                .filter(outcome -> outcome.kind() == Outcome.Kind.FINISHED)
                .map(outcome -> outcome.ticks() == ticks
                        && run.result().orElse(ByteBuffer.allocate(0)).equals(outcome.result()))
                .orElse(true);
        if (run.ticks() != ticks || !Arrays.equals(run.game().state(), game.state()) || !hasItsResult) {
            throw Invariant.ONE_OUTCOME.broken(machine + " isn't in the serial run's state after " + ticks + " ticks");
        }
        trace.count("checked: a follower's last state against the serial run", 1);
        return run;
    }
}
