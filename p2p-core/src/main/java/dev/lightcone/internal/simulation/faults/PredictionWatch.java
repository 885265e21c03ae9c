package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.Turn;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds one process's predicted game against its confirmed one. A probe's trail hashes all the actions of a seat so far,
 * so equal trails mean that every guess was right, without asking the library what it guessed.
 */
final class PredictionWatch implements ProbeGame.Watcher {
    private static final Invariant PROMISE = Invariant.PREDICTION_FOLLOWS_THE_MATCH;

    /** An actor at the start of a tick. */
    private record Place(int actor, long tick) {
        /** The default would give neighbouring actors and ticks the same few hashes. */
        @Override
        public int hashCode() {
            return Long.hashCode((tick << Short.SIZE | actor) * 0x9E3779B97F4A7C15L);
        }
    }

    private record State(long trail, long fingerprint) {}

    /** What an instance has stepped since it last loaded a state. */
    private static final class Steps {
        final Map<Place, State> before = new HashMap<>();
        final Map<Integer, Long> frontiers = new HashMap<>();
    }

    private final BiPredicate<Turn, Integer> isUnshown;
    private final Trace trace;
    private final IdentityHashMap<ProbeGame, Steps> steps = new IdentityHashMap<>();
    private final ArrayDeque<Map<Place, State>> predictions = new ArrayDeque<>();
    private @Nullable Match<ProbeGame> match;
    private @Nullable ProbeGame confirmed;
    private @Nullable AssertionError failure;

    PredictionWatch(BiPredicate<Turn, Integer> isUnshown, Trace trace) {
        this.isUnshown = isUnshown;
        this.trace = trace;
    }

    void follow(Match<ProbeGame> started) {
        match = started;
    }

    @Override
    public boolean isConfirmed(ProbeGame game) {
        return match != null && match.isPlaying() && match.game() == game;
    }

    @Override
    public void onLoad(ProbeGame game) {
        steps.remove(game);
    }

    /** What is found inside a step is thrown later, since the library would take it for the game's fault. */
    @Override
    public void beforeStep(ProbeGame game, Turn turn) {
        Steps own = steps.computeIfAbsent(game, unused -> new Steps());
        for (int i = 0; i < turn.size() && turn.actor(i) < game.lastingActors(); i++) {
            int actor = turn.actor(i);
            own.before.put(new Place(actor, turn.tick()), stateOf(game, actor));
            own.frontiers.put(actor, turn.tick() + 1);
            if (actor != Objects.requireNonNull(match).seat() && isUnshown.test(turn, actor)) {
                failure = Invariant.NO_LOOK_AHEAD.broken("seat " + match.seat() + " stepped tick " + turn.tick()
                        + " with an action that seat " + actor + " hadn't revealed");
            }
        }
    }

    /** Called between polls. A game whose memory was tampered with has nothing to be equal to. */
    void check(boolean isCorrupted) {
        if (failure != null) {
            throw failure;
        }
        if (match == null || !match.isPlaying() || isCorrupted || match.game() != confirmed) {
            confirmed = match != null && match.isPlaying() ? match.game() : null;
            predictions.clear();
            return;
        }
        Steps ahead = steps.get(match.predicted());
        if (match.predicted() != confirmed && ahead != null) {
            checkThatItWasCorrected(match, ahead);
            Map<Place, State> prediction = new HashMap<>();
            ProbeGame predicted = match.predicted();
            ahead.frontiers.forEach((actor, tick) -> prediction.put(new Place(actor, tick), stateOf(predicted, actor)));
            predictions.add(prediction);
        }
        Map<Place, State> truth = steps.getOrDefault(confirmed, new Steps()).before;
        while (!predictions.isEmpty()
                && truth.keySet().containsAll(predictions.element().keySet())) {
            compare(predictions.remove(), truth);
        }
    }

    private static void checkThatItWasCorrected(Match<ProbeGame> match, Steps ahead) {
        for (int seat = 0; seat < match.setup().seats(); seat++) {
            State passed = ahead.before.get(new Place(seat, match.frontier(seat)));
            if (passed != null && passed.trail != match.game().trail(seat)) {
                throw PROMISE.broken("seat " + match.seat() + " still shows a wrong guess for seat " + seat
                        + " from before tick " + match.frontier(seat));
            }
        }
    }

    private void compare(Map<Place, State> prediction, Map<Place, State> truth) {
        boolean wereGuessesRight = prediction.entrySet().stream()
                .allMatch(it -> it.getValue().trail == Objects.requireNonNull(truth.get(it.getKey())).trail);
        if (wereGuessesRight && !truth.entrySet().containsAll(prediction.entrySet())) {
            throw PROMISE.broken("every guess was right, yet the predicted game differed at " + prediction.keySet());
        }
        trace.count("checked: a prediction whose guesses were " + (wereGuessesRight ? "right" : "wrong"), 1);
    }

    private static State stateOf(ProbeGame game, int actor) {
        return new State(game.trail(actor), game.fingerprint(actor));
    }
}
