package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.wire.Seats;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds the honest peers to the invariants while a trial runs, by what a game could see of them. */
final class Inspector {
    /** A minority waits for many timeouts before it goes on alone; this is well beyond that. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private record Progress(long tick, long sinceNs) {}

    private final Cluster cluster;
    private final Scenario scenario;
    private final Cast cast;
    private final CheaterWatch cheater;
    private final Majorities majorities;
    private final Losses losses;
    private final Trace trace;
    private final Map<Player, Progress> progress = new HashMap<>();
    private final Map<Player, Long> waitingAlone = new HashMap<>();
    private final Map<Player, Long> disputedTicks = new HashMap<>();
    private final Set<Life> endedByTheCheater = new HashSet<>();
    private long namedInDesyncs;

    Inspector(Cluster cluster, Scenario scenario, Cast cast, CheaterWatch cheater, Majorities majorities, Trace trace) {
        this.cluster = cluster;
        this.scenario = scenario;
        this.cast = cast;
        this.cheater = cheater;
        this.trace = trace;
        this.majorities = majorities;
        losses = new Losses(cluster, cast, cheater, majorities);
    }

    void onEvent(Player player, MatchEvent event) {
        if (event.type() != MatchEvent.Type.LOBBY) {
            trace.note(player + " " + event.type() + " seat " + event.seat() + " tick " + event.tick() + " "
                    + event.text());
        }
        if (!player.isHonest) {
            return;
        }
        losses.onEvent(player, event);
        switch (event.type()) {
            case RESTORED -> majorities.onRestored(player);
            case DESYNC -> judgeDesync(player, event);
            case CHEAT -> judgeAccusation(player, event);
            case EVICTED -> judgeEviction(player, event);
            case WARNING -> checkForBugs(player, event);
            case ENDED -> judgeEnd(player, player.match().outcome().orElseThrow());
            default -> {}
        }
    }

    void inspect() {
        losses.inspect();
        for (Player player : cast.players) {
            if (player.isHonest && player.node.isRunning()) {
                player.life().checkWhatWasHeard();
                if (cast.players.stream().allMatch(other -> other.isHonest)) {
                    player.checkRejections();
                }
            }
            if (player.isHonest && player.isPresent() && !player.node.isFrozen()) {
                checkProgress(player);
                checkFreedom(player);
            } else {
                progress.remove(player);
            }
        }
    }

    void checkThatCorruptionWasNamed() {
        for (Player player : cast.those(player -> player.wasCorrupted)) {
            if ((namedInDesyncs >>> player.seat() & 1) == 0) {
                throw Invariant.NEVER_SILENTLY_WRONG.broken("no event named the corrupted " + player);
            }
        }
    }

    /** Returns whether the player has evicted the cheater, if that has cost anyone a restore. */
    boolean hasMadeTheCheaterPay(Player player) {
        return losses.arePaidFor(player);
    }

    /** Returns whether some of these are absent, and each of those depends on the cheater, as where majorities end. */
    boolean isCheaterKeepingOut(List<Player> players) {
        List<Player> absent =
                players.stream().filter(player -> !player.isPresent()).toList();
        return !absent.isEmpty() && absent.stream().allMatch(majorities::isAtTheCheatersMercy);
    }

    /** Returns whether the player's match has ended as only the cheater, with no majority against it, could end it. */
    boolean hasCheaterEndedIt(Player player) {
        return endedByTheCheater.contains(player.life());
    }

    /** Returns whether the match was over for the player before it could repair a state that the cheater had invented. */
    boolean hasEndedMisled(Player player) {
        return hasCheaterEndedIt(player) && majorities.isMisled(player);
    }

    void checkWhatTheCheaterTook(List<Player> finishers) {
        losses.checkAtTheEnd(finishers);
    }

    private static void checkForBugs(Player player, MatchEvent warning) {
        if (warning.reason() == MatchEvent.Reason.PREDICTION_FAULT) {
            throw Invariant.PREDICTION_FOLLOWS_THE_MATCH.broken(player + " says that " + warning.text());
        }
        if (warning.reason() == MatchEvent.Reason.BROKEN_PROMISE) {
            throw Invariant.NEVER_SILENTLY_WRONG.broken(player + " raised a false alarm: " + warning.text());
        }
        RuntimeException bug = Peer.counters(player.match()).firstBug();
        if (bug != null) {
            throw bug;
        }
    }

    private void checkProgress(Player player) {
        Progress last = progress.get(player);
        if (last == null || last.tick != player.match().tick()) {
            progress.put(player, new Progress(player.match().tick(), cluster.nowNs()));
        } else if (cluster.nowNs() - last.sinceNs > LONGEST_WAIT.toNanos()) {
            throw Invariant.NOBODY_HOLDS_THE_MATCH_HOSTAGE.broken(
                    player + " has stood at tick " + last.tick + " for " + LONGEST_WAIT.toSeconds() + " s");
        }
    }

    /** A wait counts once two inspections have seen it, since the status may be a poll behind the reach. */
    private void checkFreedom(Player player) {
        int awaited = seatAwaitedThoughAlone(player.match());
        if (awaited < 0) {
            waitingAlone.remove(player);
        } else if (Objects.equals(
                waitingAlone.put(player, player.match().tick()), player.match().tick())) {
            throw Invariant.DISTANCE_BUYS_FREEDOM.broken(
                    player + " is alone in tick " + player.match().tick() + ", but waits for seat " + awaited);
        }
    }

    private int seatAwaitedThoughAlone(Match<ProbeGame> match) {
        // By its rules a turn waits for every player, and so does the end of a match.
        boolean needsAll = scenario.rules().thinkTime().isPresent()
                || match.tick() >= scenario.rules().length().orElse(Long.MAX_VALUE);
        if (needsAll
                || !(match.game() instanceof ProbeGame.Located game)
                || !game.isAlone(match.seat(), match::frontier)) {
            return -1;
        }
        trace.count("checked: a seat alone waits for nobody", 1);
        for (int seat = 0; seat < scenario.rules().seats(); seat++) {
            SeatStatus.Wait wait = match.status(seat).waitingFor();
            if (seat != match.seat() && (wait == SeatStatus.Wait.COMMITMENT || wait == SeatStatus.Wait.REVEAL)) {
                return seat;
            }
        }
        return -1;
    }

    private void judgeDesync(Player player, MatchEvent event) {
        // Whoever believed another story, or a sponsor that nobody could contradict, really has another state. And one
        // of two can't tell whose hash is false.
        boolean isFounded = (cheater.hasToldTwoStories() && !hasEvictedTheCheater(player))
                || majorities.isOneAgainstOne(player, event.tick())
                || (event.seat() == player.seat() && majorities.isAmongBelievers(player))
                || cast.those(majorities::hasItsStateOnTheCheatersWord).stream()
                        .anyMatch(believer -> believer == player || believer.seat() == event.seat())
                || !cast.those(other -> other.seat() == event.seat() && (other.wasCorrupted || !other.isHonest))
                        .isEmpty();
        if (!isFounded) {
            throw Invariant.NEVER_SILENTLY_WRONG.broken(player + " raised a false alarm about seat " + event.seat());
        }
        if (event.seat() == player.seat()) {
            majorities.onNamedItself(player);
        }
        disputedTicks.put(player, event.tick());
        namedInDesyncs |= event.seat() < 0 ? 0 : 1L << event.seat();
    }

    private boolean hasEvictedTheCheater(Player player) {
        return Seats.hasAll(history(player).roster().evicted(), cast.cheaters());
    }

    private void judgeAccusation(Player player, MatchEvent event) {
        if (!cast.isCheater(event.seat())) {
            throw Invariant.HONEST_PEERS_KEEP_THEIR_SEATS.broken(
                    player + " calls seat " + event.seat() + " a cheat: " + event.text());
        }
        trace.count("event: a cheater was named", 1);
    }

    private void judgeEviction(Player player, MatchEvent event) {
        Predicate<History> evicts = it -> Seats.has(it.roster().evicted(), event.seat());
        // The peer may have gone over to another history in the poll that raised the event.
        Stream<History> sources = evicts.test(history(player))
                ? Stream.of(history(player))
                : histories().filter(evicts);
        boolean isByTheRules = sources.anyMatch(it -> hasReachedTheLimit(event.seat(), it))
                && !event.reason().isCheat();
        if (!cast.isCheater(event.seat())
                && !isByTheRules
                && !majorities.wasOustedByTheCheaterAlone(event.seat(), player)) {
            throw Invariant.HONEST_PEERS_KEEP_THEIR_SEATS.broken(
                    player + " sees seat " + event.seat() + " evicted: " + event.text());
        }
    }

    private void judgeEnd(Player player, Outcome outcome) {
        trace.count("outcome: " + outcome.kind(), 1);
        boolean mayHaveFinished = !cast.those(
                        other -> !other.lives.isEmpty() && other.life().endedAs(Outcome.Kind.FINISHED))
                .isEmpty();
        boolean isFounded =
                switch (outcome.kind()) {
                    case FINISHED, LEFT -> true;
                    case EVICTED -> wasEvictedByTheRules(player);
                    case REFUSED -> wasEvictedByTheRules(player) || isOverSomewhere();
                    case UNREACHABLE -> mayHaveFinished || cast.hasLostEveryState(player);
                    case OUT_OF_SYNC, GAME_FAULT -> false;
                };
        if (isTheCheatersDoing(player, outcome.kind())) {
            trace.count("outcome: " + outcome.kind() + " by a cheater with no majority against it", 1);
            endedByTheCheater.add(player.life());
        } else if (!isFounded) {
            AssertionError failure = Invariant.HONEST_PEERS_KEEP_THEIR_SEATS.broken(
                    player + " ended as " + outcome.kind() + ": " + outcome.message());
            outcome.cause().ifPresent(failure::initCause);
            throw failure;
        }
    }

    private boolean isTheCheatersDoing(Player player, Outcome.Kind kind) {
        return switch (kind) {
            case EVICTED, REFUSED -> majorities.wasOustedByTheCheaterAlone(player);
            case UNREACHABLE -> majorities.isAtTheCheatersMercy(player);
            case OUT_OF_SYNC ->
                majorities.isMisled(player)
                        || majorities.isOneAgainstOne(player, disputedTicks.getOrDefault(player, Long.MAX_VALUE));
            case FINISHED, LEFT, GAME_FAULT -> false;
        };
    }

    /** Returns whether a process has stepped to the end of the match, whether or not it has its outcome yet. */
    private boolean isOverSomewhere() {
        return cast.players.stream()
                .flatMap(player -> player.lives.stream())
                .anyMatch(life -> life.match.tick() >= scenario.rules().length().orElse(Long.MAX_VALUE));
    }

    /** Goes by any history that evicts the seat, since a peer that is refused has none of its own. */
    private boolean wasEvictedByTheRules(Player player) {
        PeerKey key = cluster.fabric().signer(player.node.address()).key();
        return histories().anyMatch(it -> {
            int seat = it.roster().seatOf(key);
            return Seats.has(it.roster().evicted(), seat) && hasReachedTheLimit(seat, it);
        });
    }

    private Stream<History> histories() {
        return cast.players.stream()
                .flatMap(player -> player.lives.stream())
                .map(life -> Peer.history(life.match))
                .filter(Objects::nonNull);
    }

    /** Counts from the verdicts themselves. Being dropped unheard by a seceder counts only if the seat owns to it. */
    private boolean hasReachedTheLimit(int seat, History history) {
        int removals = 0;
        boolean isInDoubt = false;
        for (Decision decision : history.decisions()) {
            Verdict verdict = decision.verdict();
            for (Verdict.Admission admission : verdict.admissions()) {
                removals += admission.seat() == seat && isInDoubt && admission.wasAway() ? 1 : 0;
            }
            for (Verdict.Removal removal : verdict.removals()) {
                if (removal.seat() == seat) {
                    boolean isLate = Reasons.isLateness(removal.reason());
                    isInDoubt = isLate && verdict.isSecession() && removal.isUnheard();
                    removals += isLate && !isInDoubt ? 1 : 0;
                }
            }
        }
        return removals >= scenario.rules().removalLimit();
    }

    private static History history(Player player) {
        return Objects.requireNonNull(Peer.history(player.match()));
    }
}
