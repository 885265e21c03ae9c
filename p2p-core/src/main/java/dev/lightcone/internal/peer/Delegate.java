package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.MatchEvent;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.verdict.Participant;
import dev.lightcone.internal.verdict.Reasons;
import dev.lightcone.internal.verdict.Verdict;
import dev.lightcone.internal.wire.Seats;
import java.util.Objects;

/** This peer's seat in the council: answers for it in ballots, and takes up or gives up its stint as verdicts say. */
final class Delegate<G extends Game> implements Participant {
    private final Parts<G> parts;
    private final Events events;
    private boolean hasStarted;

    Delegate(Parts<G> parts, Events events) {
        this.parts = parts;
        this.events = events;
    }

    /** Returns whether this peer has ever had a stint in the running match. */
    boolean hasStarted() {
        return hasStarted;
    }

    @Override
    public Logs logs() {
        return Objects.requireNonNull(parts.stage.logs());
    }

    @Override
    public long blockers() {
        return parts.player.blockers();
    }

    @Override
    public long overdueNs(SeatLog log) {
        boolean isDone = log.revealed() >= parts.setup.rules().length().orElse(Long.MAX_VALUE);
        return isDone || !parts.timing.clock().isRunning()
                ? -1
                : parts.timing.pace().overdueNs(log);
    }

    @Override
    public long graceNs() {
        return parts.timing.needs().graceNs();
    }

    @Override
    public long fenceTick(int seat, long leadNs) {
        long revealed = Objects.requireNonNull(parts.stage.author()).log().revealed();
        // At least one tick of absence, or the game would never see that a bound action was dropped.
        long known = Math.max(parts.stage.frontier(seat), logs().timeline(seat).absentFrom() + 1);
        return Math.max(Math.max(revealed, known), parts.timing.pace().tickAfter(leadNs));
    }

    @Override
    public long acknowledgedBy(int seat) {
        return parts.sender.acknowledgedBy(
                Objects.requireNonNull(parts.assembly.remotes().inSeat(seat)));
    }

    @Override
    public void onVerdict(Verdict verdict) {
        Logs logs = parts.stage.logs();
        if (logs != null && !parts.enforcer.apply(verdict, logs)) {
            parts.assembly.counters().count(Counters.Path.CONTRADICTION);
            forget();
        }
        tell(verdict);
        for (Verdict.Admission admission : verdict.admissions()) {
            if (parts.homecoming.redeem(admission)) {
                parts.stage.takeStint();
                beginStint(admission.tick());
            }
        }
    }

    @Override
    public void onFork(Verdict verdict) {
        forget();
        tell(verdict);
    }

    void beginStint(long tick) {
        parts.announcer.setTicket(0);
        parts.assembly.listen();
        parts.timing.needs().update(parts.timing.delay().near());
        parts.timing.pace().beginStint(Objects.requireNonNull(parts.stage.world()));
        parts.recording.open();
        if (!hasStarted) {
            hasStarted = true;
            events.add(MatchEvent.Type.STARTED, parts.assembly.seat(), tick, "");
        }
    }

    /** Gives up the state, to fetch another. */
    void forget() {
        parts.stage.forget();
        parts.player.rest();
        parts.homecoming.reset();
        parts.announcer.setTicket(0);
        parts.announcer.setFinished(false);
    }

    /** Passes a verdict on to all that follow the history. What happened before this peer came is no news. */
    private void tell(Verdict verdict) {
        parts.player.onNews();
        parts.sender.onVerdict();
        parts.audit.onVerdict(verdict);
        if (parts.stage.shown() == null) {
            return;
        }
        for (Verdict.Removal removal : verdict.removals()) {
            String reason = Reasons.text(removal.reason());
            parts.recording.verdict(removal.seat(), removal.tick(), false, reason);
            events.add(MatchEvent.Type.ABSENT, removal.seat(), removal.tick(), reason);
            if (Seats.has(parts.assembly.history().roster().evicted(), removal.seat())) {
                String why = Reasons.isCheat(removal.reason()) ? reason : "removed too often";
                events.add(MatchEvent.Type.EVICTED, removal.seat(), removal.tick(), why);
            }
        }
        for (Verdict.Admission admission : verdict.admissions()) {
            parts.timing.pauses().tell(admission.seat());
            parts.recording.verdict(admission.seat(), admission.tick(), true, "");
            events.add(MatchEvent.Type.PRESENT, admission.seat(), admission.tick(), "");
        }
    }
}
