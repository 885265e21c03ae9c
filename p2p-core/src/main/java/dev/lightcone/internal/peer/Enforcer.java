package dev.lightcone.internal.peer;

import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.log.Timeline;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Carries out verdicts on the logs, and notices when one contradicts what this peer has already stepped. */
final class Enforcer {
    private final Assembly assembly;
    private final Stage<?> stage;

    /** Removals whose logs are still on their way. */
    private final List<Verdict.Removal> unchecked = new ArrayList<>();

    Enforcer(Assembly assembly, Stage<?> stage) {
        this.assembly = assembly;
        this.stage = stage;
    }

    /** Returns false if the state can't be reconciled with the verdict, and must be restored. */
    boolean apply(Verdict verdict, Logs logs) {
        logs.thaw();
        for (Verdict.Removal removal : verdict.removals()) {
            if (removal.seat() == assembly.seat()) {
                stage.dropStint();
            }
            SeatLog log = logs.openLog(removal.seat());
            boolean isWhole = log.soundEnd() >= removal.position();
            boolean fits = isWhole
                    ? isSameLog(log, removal) && log.revealed() >= removal.tick()
                    : log.soundEnd() == log.end() && log.revealed() <= removal.tick();
            if (!fits || stage.frontier(removal.seat()) > removal.tick()) {
                return false;
            }
            logs.remove(removal.seat(), removal.position(), removal.tick());
            if (!isWhole) {
                unchecked.add(removal);
            }
        }
        for (Verdict.Admission admission : verdict.admissions()) {
            Timeline timeline = logs.timeline(admission.seat());
            if (!checkTails(logs)
                    || timeline.lacksTail()
                    || Math.max(timeline.next(), stage.frontier(admission.seat())) > admission.tick()) {
                return false;
            }
            unchecked.removeIf(removal -> removal.seat() == admission.seat());
            logs.admit(assembly.history().roster().stint(admission.seat()));
        }
        return true;
    }

    /** Returns false if a log that has arrived since its removal isn't the one that the verdict named. */
    boolean checkTails(Logs logs) {
        for (int i = unchecked.size() - 1; i >= 0; i--) {
            Verdict.Removal removal = unchecked.get(i);
            SeatLog log = logs.openLog(removal.seat());
            if (log.end() == removal.position()) {
                unchecked.remove(i);
                if (!isSameLog(log, removal) || log.revealed() != removal.tick()) {
                    return false;
                }
            } else if (log.cheat() != null && log.pollDisputed()) {
                return false; // The rest of the named story doesn't follow from this copy.
            }
        }
        return true;
    }

    /** Called when the logs are given up. */
    void reset() {
        unchecked.clear();
    }

    private static boolean isSameLog(SeatLog log, Verdict.Removal removal) {
        return log.hasHash(removal.position(), removal.hash());
    }
}
