package dev.lightcone.internal.standing;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.log.Allowance;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.BoundCommands;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.util.random.RandomGenerator;

/** What follows for this peer's own player when its standing changes: its log, its wait and its commands. */
public final class OwnSeat {
    private final Rules rules;
    private final History history;
    private final Members members;
    private final Logs logs;
    private final Controls controls;
    private final Allowance allowance;
    private final RandomGenerator entropy;
    private final Events events;
    private final BoundCommands commands = new BoundCommands();
    private long toldReturnTick;

    public OwnSeat(
            Rules rules,
            History history,
            Members members,
            Logs logs,
            Controls controls,
            Allowance allowance,
            RandomGenerator entropy,
            Events events) {
        this.rules = rules;
        this.history = history;
        this.members = members;
        this.logs = logs;
        this.controls = controls;
        this.allowance = allowance;
        this.entropy = entropy;
        this.events = events;
    }

    /** Starts this peer's log for a new stint. */
    public void beginLog() {
        controls.reopen();
        logs.setAuthor(new Author(
                logs,
                members.seat(),
                controls,
                commands,
                allowance,
                rules.thinkTime().isPresent(),
                entropy));
    }

    /** Reports the commands that were bound to ticks of absence. */
    public void reportLostCommands() {
        commands.takeLost(history.roster(), (tick, command) -> events.addLostCommand(members.seat(), tick, command));
    }

    /** Tells the player of a wait that its seat has earned, once. */
    public void reportWait(long tick) {
        long returnTick = Seats.has(history.roster().absent(), members.seat())
                ? history.roster().conduct(members.seat()).returnTick()
                : 0;
        if (returnTick != toldReturnTick && returnTick > tick + rules.tickRate()) {
            toldReturnTick = returnTick;
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.RETURN_DELAYED,
                    members.seat(),
                    returnTick,
                    "this seat has often been late, and sits out until tick " + returnTick);
        }
    }

    /** Forgets the commands that no verdict can still cut off. In a contested history, a rival may cut off any. */
    public void trim(long settledTick) {
        boolean isSafe = members.isActing() && !history.roster().isContested();
        commands.discardBefore(isSafe ? settledTick - (long) Timings.KEPT_SECONDS * rules.tickRate() : 0);
    }
}
