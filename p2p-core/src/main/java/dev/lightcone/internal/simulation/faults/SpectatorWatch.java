package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import dev.lightcone.internal.time.Timings;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds the spectators to their promises while a trial runs, and after it. */
final class SpectatorWatch {
    /** A source's clock may run this much too fast. */
    private static final double FASTEST_CLOCK = 1.02;

    private final Cluster cluster;
    private final Scenario scenario;
    private final Cast cast;
    private final Gallery gallery;
    private final BooleanSupplier mayHaveLostTheMatch;
    private final Trace trace;

    /** By the time of each inspection, the most ticks that the match could have closed by then. */
    private final TreeMap<Long, Long> heads = new TreeMap<>();

    private long abreastTick = Long.MAX_VALUE;

    /** The supplier says whether a spectator may have had nobody left to get the end from. */
    SpectatorWatch(
            Cluster cluster,
            Scenario scenario,
            Cast cast,
            Gallery gallery,
            BooleanSupplier mayHaveLostTheMatch,
            Trace trace) {
        this.cluster = cluster;
        this.scenario = scenario;
        this.cast = cast;
        this.gallery = gallery;
        this.mayHaveLostTheMatch = mayHaveLostTheMatch;
        this.trace = trace;
        gallery.observe(spectator -> spectator.node.setListener(
                spectator.viewing().listener(event -> onEvent(spectator, event), this::hasSplit)));
    }

    /** Once the match is over, nobody can be coached, and the delay no longer holds. */
    void inspect(long headTick, boolean isOver) {
        long head = Math.max(headTick, heads.isEmpty() ? 0 : heads.lastEntry().getValue());
        heads.put(cluster.nowNs(), head);
        long delayNs = (long) ((double) scenario.rules().spectatorDelay().toNanos() / FASTEST_CLOCK);
        long released = Objects.requireNonNull(heads.ceilingEntry(cluster.nowNs() - delayNs))
                .getValue();
        for (Spectator spectator : gallery.running()) {
            Match<ProbeGame> match = spectator.match();
            spectator.viewing().presence.check(match);
            if (match.tick() > (isOver ? head : released)) {
                throw Invariant.SPECTATORS_STAY_BEHIND.broken(
                        spectator + " is at tick " + match.tick() + ", and the delay has released only " + released);
            }
            if (match.stats().rejectedPackets() > 0) {
                throw Invariant.NEVER_SILENTLY_WRONG.broken(spectator + " rejected an honest peer's packet");
            }
            trace.count("checked: a spectator against the delay", delayNs > 0 && match.isPlaying() && !isOver ? 1 : 0);
        }
    }

    /** Returns whether all who want to watch have got past this tick. */
    boolean haveReached(long tick) {
        abreastTick = tick;
        return gallery.spectators.stream()
                .filter(spectator -> spectator.wantsToWatch)
                .allMatch(spectator -> spectator.isRunning()
                        && spectator.match().isPlaying()
                        && spectator.viewing().hasStarted
                        && spectator.match().tick() > tick);
    }

    /** Holds every process against the serial run, as far as it got. */
    void audit(StateAudit states, FileAudit files) {
        for (Spectator spectator : gallery.spectators) {
            for (Viewing viewing : spectator.viewings) {
                boolean hasFinished = viewing.match
                        .outcome()
                        .filter(outcome -> outcome.kind() == Outcome.Kind.FINISHED)
                        .isPresent();
                if (viewing.hasStarted && (hasFinished || !viewing.isTainted)) {
                    SerialRun run = states.check(spectator, viewing.match);
                    trace.count("checked: a spectator's effect against the serial run", viewing.effectAudit.check(run));
                }
                if (viewing.hasStarted && !viewing.isTainted && !viewing.match.isOpen()) {
                    files.checkReplay(spectator, viewing.replay, viewing.match);
                }
            }
        }
    }

    /** Called when the players have finished in agreement, on calm links. */
    void checkThatAllSaw(Outcome end) {
        for (Spectator spectator : gallery.spectators) {
            if (!spectator.wantsToWatch) {
                continue;
            }
            Outcome own = spectator.match().outcome().orElseThrow();
            if (own.kind() != Outcome.Kind.FINISHED || !own.finalHash().equals(end.finalHash()) || !own.isConfirmed()) {
                throw Invariant.SPECTATORS_SEE_THE_END.broken(spectator + " ended as " + own.kind()
                        + (own.isConfirmed() ? "" : ", unconfirmed") + ": " + own.message());
            }
            long mutedTicks =
                    (long) Timings.REPEATED_EFFECT_SECONDS * scenario.rules().tickRate();
            if (spectator.viewing().isInterrupted()
                    && own.ticks() - abreastTick > mutedTicks + 2L * ProbeGame.TICKS_PER_EFFECT) {
                throw Invariant.EFFECTS_ARRIVE_ONCE.broken(spectator + " has heard none since its restore");
            }
            trace.count("spectator: saw the players' end", 1);
        }
    }

    String describe() {
        return gallery.running().stream()
                .map(it -> "; " + it + " is " + it.match().phase() + " at tick "
                        + it.match().tick())
                .collect(Collectors.joining());
    }

    private void onEvent(Spectator spectator, MatchEvent event) {
        if (event.type() != MatchEvent.Type.LOBBY) {
            trace.note(spectator + " " + event.type() + " seat " + event.seat() + " tick " + event.tick() + " "
                    + event.text());
        }
        switch (event.type()) {
            case RESTORED -> trace.count("spectator: a restore", 1);
            case WARNING -> judgeWarning(spectator, event);
            case DESYNC -> {
                if (cast.those(it -> it.wasCorrupted && it.seat() == event.seat())
                        .isEmpty()) {
                    throw Invariant.NEVER_SILENTLY_WRONG.broken(
                            spectator + " raised a false alarm about seat " + event.seat());
                }
            }
            case ENDED -> judgeEnd(spectator, spectator.match().outcome().orElseThrow());
            default -> {}
        }
    }

    private void judgeWarning(Spectator spectator, MatchEvent warning) {
        RuntimeException bug = Peer.counters(spectator.match()).firstBug();
        if (bug != null) {
            throw bug;
        }
        if (warning.reason() != MatchEvent.Reason.FALSE_FEED || !spectator.viewing().isTainted) {
            throw Invariant.NEVER_SILENTLY_WRONG.broken(spectator + " raised a false alarm: " + warning.text());
        }
        trace.count("spectator: was told of a corrupted source", 1);
    }

    private void judgeEnd(Spectator spectator, Outcome outcome) {
        trace.count("spectator: ended as " + outcome.kind(), 1);
        if (outcome.kind() != Outcome.Kind.FINISHED
                && !(outcome.kind() == Outcome.Kind.UNREACHABLE
                        && (mayHaveLostTheMatch.getAsBoolean() || hasSeenTheLastEvicted(spectator.match())))) {
            AssertionError failure = Invariant.SPECTATORS_SEE_THE_END.broken(
                    spectator + " ended as " + outcome.kind() + ": " + outcome.message());
            outcome.cause().ifPresent(failure::initCause);
            throw failure;
        }
    }

    /** A referee ends a match that nobody can come back to, and its spectators may hear so before the evicted do. */
    private boolean hasSeenTheLastEvicted(Match<?> match) {
        return match.referee().isPresent()
                && scenario.rules().removalLimit() < Integer.MAX_VALUE
                && cast.those(it -> it.isRunning() && it.life().hasHadAState()).stream()
                        .allMatch(it -> !it.isSheltered
                                && it.seat() >= 0
                                && match.status(it.seat()).presence() == SeatStatus.Presence.EVICTED);
    }

    private boolean hasSplit() {
        return IntStream.range(0, scenario.rules().seats()).anyMatch(cast.ledger::hasRivals);
    }
}
