package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.internal.simulation.oracle.Action;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import java.util.ArrayList;
import java.util.List;

/** Holds every process of a refereed match against the serial run of the one history that such a match has. */
final class RefereedAudit {
    private final Cast cast;
    private final RefereeMachine referee;
    private final StateAudit states;
    private final FileAudit files;
    private final Trace trace;

    RefereedAudit(Cast cast, RefereeMachine referee, StateAudit states, FileAudit files, Trace trace) {
        this.cast = cast;
        this.referee = referee;
        this.states = states;
        this.files = files;
        this.trace = trace;
    }

    /** Checks each as far as it got, and what it has left behind. */
    void checkEach() {
        List<Outcome> ends = new ArrayList<>();
        for (Player player : cast.players) {
            for (Life life : player.lives) {
                if (life.hasStarted() && !life.awaitsRepair()) {
                    check(player, life);
                }
                life.match
                        .outcome()
                        .filter(it -> it.kind() == Outcome.Kind.FINISHED)
                        .ifPresent(ends::add);
            }
        }
        if (ends.stream().map(Outcome::finalHash).distinct().count() > 1) {
            throw Invariant.ONE_OUTCOME.broken("the players finished with different hashes");
        }
        files.checkRefereesReplay(
                referee, ends.stream().filter(Outcome::isConfirmed).findFirst().orElse(null));
        for (int seat = 0; seat < cast.players.size(); seat++) {
            if (cast.ledger.hasRivals(seat)) {
                throw Invariant.ONE_OUTCOME.broken(
                        "somebody stepped another action of seat " + seat + " than the one that the referee closed");
            }
        }
    }

    /** Checks players that had converged, and had seen all their commands run, before they ended the match. */
    void checkAgreement(List<Player> survivors) {
        for (Player player : survivors) {
            if (!player.life().endedAs(Outcome.Kind.FINISHED)
                    || !player.match().outcome().orElseThrow().isConfirmed()) {
                throw Invariant.ONE_OUTCOME.broken(player + " didn't get a confirmed outcome");
            }
            new CommandAudit(actions(player.match()).get(player.seat())).checkThatNoneIsMissing(player.life());
        }
    }

    private void check(Player player, Life life) {
        SerialRun run = states.check(player, life.match);
        trace.count("checked: an effect against the serial run", life.effectAudit.check(run));
        CommandAudit commands = new CommandAudit(actions(life.match).get(life.match.seat()));
        commands.checkOrder(life.match.seat());
        commands.checkThatNoneIsSkipped(life.match.seat());
        if (!life.match.isOpen() && !player.wasCorrupted && (!referee.isRunning() || life.match.seat() == 0)) {
            files.checkReplay(player, Disk.replayOf(player, player.lives.indexOf(life)), life.match);
        }
        // One that had given its state up for another has only its replay.
        if (life.endedAs(Outcome.Kind.UNREACHABLE)
                && !life.match.outcome().orElseThrow().finalHash().isEmpty()) {
            files.checkSave(player, life.match);
        }
    }

    private List<List<Action>> actions(Match<ProbeGame> match) {
        return cast.ledger.history(match.game(), (int) match.tick());
    }
}
