package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One process of a {@link Spectator}: what its listener has heard, and what the wire has brought it. */
final class Viewing {
    final Match<ProbeGame> match;
    final Path replay;
    final PresenceAudit presence;
    final EffectAudit effectAudit = new EffectAudit();

    /** The machines that it can ask for the feed beside its contact: those that its source has named last. */
    final Set<Machine> sources = new HashSet<>();

    /** The ends of its channels, as its receipts have named them. A fragment for another end is an earlier process's. */
    final Set<Integer> channelEnds = new HashSet<>();

    /** When it began, or last got bytes of a feed. */
    long fedNs;

    /** Whether it has been fed from a corrupted player's game. */
    boolean isTainted;

    boolean hasStarted;

    private final BitSet effects = new BitSet();
    private long newestEffectTick = -1;
    private boolean isInterrupted = true;

    Viewing(Match<ProbeGame> match, int starters, Path replay) {
        this.match = match;
        this.replay = replay;
        presence = new PresenceAudit(starters);
        effectAudit.onInterrupted();
    }

    /** Returns whether it has heard no effect since it last loaded a state. */
    boolean isInterrupted() {
        return isInterrupted;
    }

    /** The supplier says whether the match has had two histories, between which a spectator may be taken back. */
    MatchListener listener(Consumer<MatchEvent> observer, BooleanSupplier hasSplit) {
        return new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {
                hear(event);
                observer.accept(event);
            }

            @Override
            public void onPredictedEffect(long tick, Object effect) {
                effectAudit.onPredicted(tick, effect);
            }

            @Override
            public void onCancelledEffect(long tick, Object effect) {
                throw Invariant.EFFECTS_ADD_UP.broken("a spectator, which predicts nothing, had one cancelled");
            }

            @Override
            public void onEffect(long tick, Object effect) {
                hear(tick, effect, hasSplit);
            }
        };
    }

    private void hear(MatchEvent event) {
        switch (event.type()) {
            case STARTED -> hasStarted = true;
            case PRESENT, ABSENT, EVICTED -> presence.onEvent(event);
            case RESTORED -> {
                isInterrupted = true;
                effectAudit.onInterrupted();
            }
            case ENDED -> effectAudit.onEnded();
            default -> {}
        }
    }

    private void hear(long tick, Object effect, BooleanSupplier hasSplit) {
        if (isInterrupted) {
            isInterrupted = false;
            effectAudit.onPresent(tick);
            if (tick <= newestEffectTick && hasSplit.getAsBoolean()) {
                effects.clear();
            }
        }
        effectAudit.onConfirmed(tick, effect);
        newestEffectTick = Math.max(newestEffectTick, tick);
        if (effect instanceof Long id) {
            if (effects.get(id.intValue())) {
                throw Invariant.EFFECTS_ARRIVE_ONCE.broken("a spectator heard tick " + tick + " twice");
            }
            effects.set(id.intValue());
        }
    }
}
