package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.Protection;
import dev.lightcone.internal.simulation.oracle.Action;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds every peer that finished against the serial run of the actions behind its state. */
final class Audit {
    private final Scenario scenario;
    private final Cast cast;

    private final CheaterWatch cheater;
    private final Trace trace;
    private final Map<String, SerialRun> runsByHash = new HashMap<>();

    Audit(Scenario scenario, Cast cast, CheaterWatch cheater, Trace trace) {
        this.trace = trace;
        this.scenario = scenario;
        this.cast = cast;

        this.cheater = cheater;
    }

    /** Checks peers that may have ended on different sides of a split. */
    void checkEach(List<Player> finishers) {
        for (Player player : finishers) {
            Match<ProbeGame> match = player.match();
            Outcome outcome = match.outcome().orElseThrow();
            SerialRun run = runsByHash.computeIfAbsent(outcome.finalHash(), hash -> replay(player));
            if (run.ticks() != outcome.ticks()
                    || !Arrays.equals(run.game().state(), match.game().state())
                    || !run.result().orElse(ByteBuffer.allocate(0)).equals(outcome.result())) {
                throw Invariant.ONE_OUTCOME.broken(player + " didn't end in the state of the serial run");
            }
            trace.count(
                    "checked: an effect against the serial run",
                    player.life().effectAudit.check(run));
        }
        List<String> undisputed = finishers.stream()
                .map(player -> player.match().outcome().orElseThrow())
                .filter(outcome -> outcome.isConfirmed() && !outcome.isContested())
                .map(Outcome::finalHash)
                .distinct()
                .toList();
        if (undisputed.size() > 1) {
            throw Invariant.ONE_OUTCOME.broken("each of " + undisputed + " is confirmed, and none is contested");
        }
    }

    /** Checks peers that had converged before they ended the match. */
    void checkAgreement(List<Player> finishers) {
        checkEach(finishers);
        if (runsByHash.size() != 1) {
            throw Invariant.ONE_OUTCOME.broken("the peers ended with the hashes " + runsByHash.keySet());
        }
        for (Player player : finishers) {
            if (!player.match().outcome().orElseThrow().isConfirmed() && !cheater.hasWithheldItsHashFrom(player)) {
                throw Invariant.ONE_OUTCOME.broken(player + " didn't get its outcome confirmed");
            }
            new CommandAudit(history(player).get(player.seat())).checkThatNoneIsMissing(player.life());
        }
    }

    private SerialRun replay(Player player) {
        List<List<Action>> history = history(player);
        SerialRun run = new SerialRun(player.match().setup(), scenario.terrain(), history);
        for (int seat = 0; seat < history.size(); seat++) {
            if (!cast.isCheater(seat)) {
                new CommandAudit(history.get(seat)).checkOrder(seat);
            }
        }
        if (scenario.rules().protection() != Protection.OPEN) {
            cast.reveals.check(run, history, cheater.hasToldTwoStories());
        }
        return run;
    }

    private List<List<Action>> history(Player player) {
        int ticks = (int) player.match().outcome().orElseThrow().ticks();
        return cast.ledger.history(player.match().game(), ticks);
    }
}
