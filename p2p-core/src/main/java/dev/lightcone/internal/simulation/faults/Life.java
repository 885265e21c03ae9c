package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Outcome;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.simulation.oracle.ProbeBot;
import dev.lightcone.internal.simulation.oracle.ProbeCommand;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.time.Timings;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One process of a {@link Player}, from its start to its crash or its end, and what its listener has heard. */
final class Life implements MatchListener {
    final Match<ProbeGame> match;
    final ProbeBot bot;
    final EffectAudit effectAudit = new EffectAudit();
    private final List<ProbeGame> instances;
    private final PredictionWatch predictions;
    private final Consumer<MatchEvent> observer;
    private final PresenceAudit presence;
    private final BitSet effects = new BitSet();
    private final BitSet lostCommands = new BitSet();
    private long newestEffectTick;
    private long unmutedTick;
    private long reachedTick;
    private boolean hasStarted;
    private boolean hasRestored;
    private boolean awaitsRepair;
    private boolean hasChangedHistory;
    private boolean mayHearAnew;
    private boolean hasEnded;

    Life(
            Match<ProbeGame> match,
            ProbeBot bot,
            int starters,
            List<ProbeGame> instances,
            PredictionWatch predictions,
            Consumer<MatchEvent> observer) {
        this.match = match;
        this.bot = bot;
        this.instances = instances;
        this.predictions = predictions;
        this.observer = observer;
        presence = new PresenceAudit(starters);
    }

    /** Returns the numbers of the commands that were reported lost. */
    BitSet lostCommands() {
        return lostCommands;
    }

    /** Returns whether a split has taken this process from one history to another. */
    boolean hasChangedHistory() {
        return hasChangedHistory;
    }

    /** Returns the highest tick that it has been seen at, though a restore may since have taken it back. */
    long reachedTick() {
        return Math.max(reachedTick, match.tick());
    }

    boolean hasStarted() {
        return hasStarted;
    }

    boolean hasHadAState() {
        return hasStarted || hasRestored;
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
        long tick = highestFrontier();
        for (ProbeGame instance : instances) {
            instance.witness().glitchAt(tick, actor);
        }
        awaitsRepair = true;
        return tick;
    }

    /** Called between polls. */
    void checkWhatWasHeard() {
        predictions.check(awaitsRepair);
        presence.check(match);
        if (!seesPresent(match.seat())) {
            unmutedTick = match.tick();
        } else if (match.tick() - unmutedTick
                > repeatedTicks()
                        + 2L * ProbeGame.TICKS_PER_EFFECT
                        + match.setup().rules().horizonTicks()) {
            throw Invariant.EFFECTS_ARRIVE_ONCE.broken(
                    "seat " + match.seat() + " has heard none since tick " + unmutedTick);
        }
    }

    @Override
    public void onEvent(MatchEvent event) {
        if (hasEnded) {
            throw new AssertionError(event.type() + " came after the last event");
        }
        reachedTick = reachedTick();
        switch (event.type()) {
            case STARTED -> hasStarted = true;
            case PRESENT, ABSENT, EVICTED -> {
                if (event.seat() == match.seat() && event.type() == MatchEvent.Type.PRESENT) {
                    effectAudit.onPresent(Math.max(event.tick(), highestFrontier()));
                } else if (event.seat() == match.seat()) {
                    effectAudit.onInterrupted();
                }
                unmutedTick = event.seat() == match.seat() ? match.tick() : unmutedTick;
                presence.onEvent(event);
            }
            case RESTORED -> {
                hasRestored = true;
                awaitsRepair = false;
                effectAudit.onInterrupted();
                mayHearAnew |= event.reason() == MatchEvent.Reason.SPLIT;
                hasChangedHistory |= mayHearAnew;
            }
            case WARNING -> {
                if (event.reason() == MatchEvent.Reason.COMMAND_LOST) {
                    onLost(ProbeCommand.parse(event.command()));
                }
            }
            case ENDED -> {
                hasEnded = true;
                effectAudit.onEnded();
            }
            default -> {}
        }
        observer.accept(event);
    }

    @Override
    public void onPredictedEffect(long tick, Object effect) {
        effectAudit.onPredicted(tick, effect);
    }

    @Override
    public void onCancelledEffect(long tick, Object effect) {
        effectAudit.onCancelled(tick, effect);
    }

    @Override
    public void onEffect(long tick, Object effect) {
        effectAudit.onConfirmed(tick, effect);
        if (effect instanceof Long id) {
            onNumberedEffect(tick, id.intValue());
        }
    }

    private void onNumberedEffect(long tick, int id) {
        // The ticks of a match that a split has taken far back are played, and heard, anew.
        if (mayHearAnew && newestEffectTick - tick > repeatedTicks() - 2L * ProbeGame.TICKS_PER_EFFECT) {
            effects.clear();
            newestEffectTick = tick;
        }
        mayHearAnew = false;

        if (effects.get(id)) {
            throw Invariant.EFFECTS_ARRIVE_ONCE.broken("seat " + match.seat() + " heard tick " + tick + " twice");
        }
        effects.set(id);
        newestEffectTick = Math.max(newestEffectTick, tick);
        unmutedTick = match.tick();
    }

    /** A player who wants to end the match says so again. */
    private void onLost(ProbeCommand command) {
        lostCommands.set(command.sequence());
        if (command.kind() == ProbeCommand.Kind.END) {
            bot.submit(match, command.kind(), command.length());
        }
    }

    /** Returns the first tick that no actor has stepped. */
    private long highestFrontier() {
        ProbeGame game = match.game();
        return IntStream.range(0, game.lastingActors())
                .mapToLong(match::frontier)
                .reduce(game.witness().firstUnsteppedTick(), Math::max);
    }

    private long repeatedTicks() {
        return (long) Timings.REPEATED_EFFECT_SECONDS * match.setup().rules().tickRate();
    }
}
