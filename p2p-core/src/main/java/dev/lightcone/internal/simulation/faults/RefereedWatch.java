package dev.lightcone.internal.simulation.faults;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.wire.Seats;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Holds the players of a refereed match to the invariants while a trial runs, by what a game could see of them. */
final class RefereedWatch {
    /** A few polls, and a clock that runs a little slow. */
    private static final Duration SLACK = Duration.ofSeconds(2);

    private final Cluster cluster;
    private final Scenario scenario;
    private final Cast cast;
    private final RefereeMachine referee;
    private final Trace trace;
    private long namedInDesyncs;
    private long inspectedNs;
    private double stalledTicks;

    RefereedWatch(Cluster cluster, Scenario scenario, Cast cast, RefereeMachine referee, Trace trace) {
        this.cluster = cluster;
        this.scenario = scenario;
        this.cast = cast;
        this.referee = referee;
        this.trace = trace;
    }

    void onEvent(Player player, MatchEvent event) {
        if (event.type() != MatchEvent.Type.LOBBY) {
            trace.note(player + " " + event.type() + " seat " + event.seat() + " tick " + event.tick() + " "
                    + event.text());
        }
        switch (event.type()) {
            // A joiner may catch up from the first tick, without a restore.
            case STARTED -> player.life().effectAudit.onPresent(event.tick());
            case ABSENT, EVICTED -> judgeRemoval(player, event);
            case RESTORED -> trace.count("refereed: a restore", 1);
            case DESYNC -> judgeDesync(player, event);
            case CHEAT ->
                throw Invariant.HONEST_PEERS_KEEP_THEIR_SEATS.broken(
                        player + " calls seat " + event.seat() + " a cheat");
            case WARNING -> judgeWarning(player, event);
            case ENDED -> judgeEnd(player, player.match().outcome().orElseThrow());
            default -> {}
        }
    }

    void inspect() {
        for (Player player : cast.those(Player::isRunning)) {
            player.life().checkWhatWasHeard();
            player.checkRejections();
            if (player.isSheltered) {
                checkSheltered(player);
            }
        }
        inspectedNs = cluster.nowNs();
    }

    void checkThatCorruptionWasNamed() {
        for (Player player : cast.those(it -> it.wasCorrupted && !Seats.has(namedInDesyncs, it.seat()))) {
            throw Invariant.NEVER_SILENTLY_WRONG.broken("no event named the corrupted " + player);
        }
    }

    /** Returns whether the match may be out of a live peer's reach, through no fault of the library's. */
    boolean mayHaveLostTheMatch(@Nullable Player ending) {
        return !referee.isRunning()
                || (scenario.plot() == Scenario.Plot.ENDS_IN_STORM && referee.hasEndedTheMatch())
                || cast.hasLostEveryState(ending);
    }

    private void checkSheltered(Player player) {
        double stalled = player.match().stats().stalledTicks();
        if (referee.isSteadySince(inspectedNs)) {
            if (stalled > stalledTicks) {
                throw Invariant.NOBODY_HOLDS_THE_MATCH_HOSTAGE.broken(
                        player + " stalled for " + (stalled - stalledTicks) + " ticks, on a healthy link and machine");
            }
            trace.count("checked: a healthy player doesn't stall", 1);
        }
        stalledTicks = stalled;
        if (cluster.nowNs() - referee.diedNs() > Cast.PATIENCE.plus(SLACK).toNanos()) {
            throw Invariant.NOBODY_HOLDS_THE_MATCH_HOSTAGE.broken(
                    player + " has outlived the referee by more than its patience");
        }
    }

    private void judgeRemoval(Player viewer, MatchEvent event) {
        trace.count("refereed: a seat seen " + event.type() + " as " + event.reason(), 1);
        boolean isEvictedInVain = event.type() == MatchEvent.Type.EVICTED && !evictsTheLate();
        if (isEvictedInVain
                || !cast.those(it -> it.isSheltered && it.seat() == event.seat() && it.isRunning())
                        .isEmpty()) {
            throw Invariant.HONEST_PEERS_KEEP_THEIR_SEATS.broken(
                    viewer + " sees seat " + event.seat() + " " + event.type() + " for no reason: " + event.text());
        }
    }

    private void judgeDesync(Player player, MatchEvent event) {
        if (cast.those(it -> it.wasCorrupted && it.seat() == event.seat()).isEmpty()) {
            throw Invariant.NEVER_SILENTLY_WRONG.broken(player + " raised a false alarm about seat " + event.seat());
        }
        namedInDesyncs |= Seats.of(event.seat());
    }

    /** No step takes virtual time, no file fails and no command is ever lost, so there is nothing to warn of. */
    private static void judgeWarning(Player player, MatchEvent warning) {
        RuntimeException bug = Peer.counters(player.match()).firstBug();
        if (bug != null) {
            throw bug;
        }
        throw Invariant.NEVER_SILENTLY_WRONG.broken(player + " raised a false alarm: " + warning.text());
    }

    private void judgeEnd(Player player, Outcome outcome) {
        trace.count("refereed: ended as " + outcome.kind(), 1);
        boolean isFounded =
                switch (outcome.kind()) {
                    case FINISHED -> true;
                    case EVICTED -> evictsTheLate() && !player.isSheltered;
                    case REFUSED -> !player.isSheltered && (evictsTheLate() || mayHaveLostTheMatch(player));
                    case UNREACHABLE -> player.isSheltered ? !referee.isRunning() : mayHaveLostTheMatch(player);
                    case LEFT, OUT_OF_SYNC, GAME_FAULT -> false;
                };
        if (!isFounded) {
            AssertionError failure = Invariant.HONEST_PEERS_KEEP_THEIR_SEATS.broken(
                    player + " ended as " + outcome.kind() + ": " + outcome.message());
            outcome.cause().ifPresent(failure::initCause);
            throw failure;
        }
    }

    private boolean evictsTheLate() {
        return scenario.rules().removalLimit() < Integer.MAX_VALUE;
    }
}
