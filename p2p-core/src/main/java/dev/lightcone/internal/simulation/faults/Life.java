package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Outcome;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.simulation.oracle.ProbeBot;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** One process of a {@link Player}, from its start to its crash or its end. */
final class Life implements MatchListener {
    final Match<ProbeGame> match;
    final ProbeBot bot;

    private final List<ProbeGame> instances;
    private final Consumer<MatchEvent> observer;
    private final BitSet effects = new BitSet();
    private int firstSafeCommand;
    private boolean hasStarted;
    private boolean awaitsRepair;
    private boolean hasEnded;

    Life(Match<ProbeGame> match, ProbeBot bot, List<ProbeGame> instances, Consumer<MatchEvent> observer) {
        this.match = match;
        this.bot = bot;
        this.instances = instances;
        this.observer = observer;
    }

    /** Returns the first command that was submitted after this seat's last removal, and so has no excuse. */
    int firstSafeCommand() {
        return firstSafeCommand;
    }

    boolean hasStarted() {
        return hasStarted;
    }

    boolean awaitsRepair() {
        return awaitsRepair;
    }

    boolean seesPresent(int seat) {
        return hasStarted && seat >= 0 && match.status(seat).presence() == SeatStatus.Presence.PRESENT;
    }

    boolean endedAs(Outcome.Kind kind) {
        return match.outcome().filter(outcome -> outcome.kind() == kind).isPresent();
    }

    /** Corrupts every instance of the game alike, in the first tick that none has stepped. Returns that tick. */
    long corrupt(int actor) {
        long tick = 0;
        for (int other = 0; other < match.game().actors(); other++) {
            tick = Math.max(tick, match.frontier(other));
        }
        for (ProbeGame instance : instances) {
            instance.glitchAt(tick, actor);
        }
        awaitsRepair = true;
        return tick;
    }

    @Override
    public void onEvent(MatchEvent event) {
        if (hasEnded) {
            throw new AssertionError(event.type() + " came after the last event");
        }
        MatchEvent.Type type = event.type();
        hasEnded = type == MatchEvent.Type.ENDED;
        hasStarted |= type == MatchEvent.Type.STARTED;
        awaitsRepair &= type != MatchEvent.Type.RESTORED;
        if (type == MatchEvent.Type.RESTORED || (type == MatchEvent.Type.ABSENT && event.seat() == match.seat())) {
            firstSafeCommand = bot.submitted();
        }
        observer.accept(event);
    }

    @Override
    public void onEffect(long tick, Object effect) {
        int id = ((Long) effect).intValue();
        if (effects.get(id)) {
            throw Invariant.EFFECTS_ARRIVE_AT_MOST_ONCE.broken(
                    "seat " + match.seat() + " heard tick " + tick + " twice");
        }
        effects.set(id);
    }
}
