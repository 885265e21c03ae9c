package dev.lightcone.internal.standing;

import dev.lightcone.Game;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.recovery.Fetch;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.verdict.Succession;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * This peer's standing in the match. One way back serves a peer that was late, cut off, restarted, out of sync or not
 * there at all: get a seat, get logs and if need be a state, catch up, and ask for a stint.
 *
 * <p>A match never dies while a peer holds its state. One that must give up its state puts it on a shelf, and if no
 * replacement comes, takes that up and secedes. One that is absent and deserted takes the match over as it has it.
 */
public final class Standing<G extends Game> implements Succession.Follower {
    /** The states, in the order of a return. */
    public enum State {
        /** It has no logs, and waits for a seat, for the end of its old stint, or for a sponsor. */
        ABSENT,
        FETCHING,
        /** It steps the match without a stint. */
        CATCHING_UP,
        /** It has caught up, and asks for a stint. */
        ASKING,
        PRESENT,
        ENDED
    }

    /** What the rest of the peer does at a transition. */
    public interface Listener {
        /** The history has changed, this peer's stint has, or both; the verdict is null if none was adopted. */
        void onChange(@Nullable Verdict verdict);

        /** This peer is present from the tick on, and needs an author for its log. */
        void onAdmitted(long tick);

        /** This peer has a new world, at the tick. */
        void onRestored(long tick, boolean isAnotherHistory);

        /** This peer has caught up with the tick. */
        void onCaughtUp(long tick, boolean isAnotherHistory);

        /** Returns the secession with which this peer goes on alone from the tick. */
        Decision onRevived(long tick);

        /** The same, for a peer that is absent, and has stepped up to the tick. */
        Decision onTakeover(long tick, Verdict.Admission own);
    }

    private record Shelf<G extends Game>(List<Decision> history, Logs logs, World<G> world, boolean wasPresent) {}

    private final History history;
    private final Members members;
    private final Logs logs;
    private final LocalState<G> local;
    private final Enforcer enforcer;
    private final Fetch fetch;
    private final CatchUp catchUp;
    private final Requests requests;
    private final DeadEnds deadEnds;
    private final Counters counters;
    private final Listener listener;
    private final Doubts doubts;
    private State state = State.ABSENT;
    private @Nullable Shelf<G> shelf;
    private @Nullable Verdict triedInVain;
    private boolean isAnotherHistory;
    private boolean hasRestored;

    public Standing(
            History history,
            Members members,
            Logs logs,
            LocalState<G> local,
            Enforcer enforcer,
            Fetch fetch,
            CatchUp catchUp,
            Requests requests,
            DeadEnds deadEnds,
            Counters counters,
            Listener listener) {
        this.history = history;
        this.members = members;
        this.logs = logs;
        this.local = local;
        this.enforcer = enforcer;
        this.fetch = fetch;
        this.catchUp = catchUp;
        this.requests = requests;
        this.deadEnds = deadEnds;
        this.counters = counters;
        this.listener = listener;
        doubts = new Doubts(history, members);
    }

    public State state() {
        return state;
    }

    /** Returns whether this peer has a world, and logs to step it with. */
    public boolean isStepping() {
        return state == State.PRESENT || state == State.CATCHING_UP || state == State.ASKING;
    }

    /** Returns whether this peer may yet go back to a stint that it has given up. */
    public boolean mayResumeStint() {
        return shelf != null && shelf.wasPresent;
    }

    /** Starts as one of the lobby's players. */
    public void begin() {
        logs.begin();
        enter(State.PRESENT);
        listener.onAdmitted(history.roster().firstTick());
        listener.onChange(null);
    }

    /** Gives up a state that most peers call wrong. */
    public void repair() {
        counters.count(Counters.Path.DESYNC_REPAIR);
        dropLogs();
        local.forget();
        listener.onChange(null);
    }

    /** Returns whether another history may have ended differently than this one, after so many ticks. */
    public boolean isContested(long ticks) {
        return history.roster().isContested() || doubts.areLeftAfter(ticks);
    }

    @Override
    public boolean isReadyFor(Decision decision) {
        Verdict verdict = decision.verdict();
        boolean isWorthWaiting = verdict.number() > history.length()
                && logs.isBriefed()
                && !Seats.has(verdict.removed(), members.seat());
        return !isWorthWaiting
                || enforcer.fit(verdict, this::frontier) != Enforcer.Fit.LACKS
                || !enforcer.fetch(decision);
    }

    @Override
    public boolean hasTriedInVain(Verdict rival) {
        return Objects.equals(rival, triedInVain);
    }

    @Override
    public void adopt(Decision decision) {
        Verdict verdict = decision.verdict();
        boolean isFork = verdict.number() <= history.length();
        Enforcer.Fit fit = isFork ? Enforcer.Fit.CONTRADICTS : enforcer.fit(verdict, this::frontier);
        if (fit != Enforcer.Fit.FITS
                && (logs.isBriefed() || (fit == Enforcer.Fit.CONTRADICTS && local.world() != null))) {
            counters.count(isFork ? Counters.Path.FORK_LOST : Counters.Path.CONTRADICTION);
            // A cheater's log that can't be had up to the cut may be another story than the one that was stepped.
            giveUp(fit == Enforcer.Fit.CONTRADICTS
                    || verdict.removals().stream().anyMatch(removal -> Reasons.isCheat(removal.reason())));
        }
        int seat = history.rosterAt(verdict.number() - 1).seatOf(members.key());
        verdict.releases().stream().filter(it -> it.seat() == seat).forEach(this::onReleased);
        isAnotherHistory |= isFork;
        if (verdict.isSecession() && (state == State.PRESENT || mayResumeStint())) {
            doubts.onSecession(verdict, state == State.PRESENT ? verdict.removed() : members.self());
        }
        history.adopt(decision);
        members.onHistoryChanged(isFork);
        if (logs.isBriefed()) {
            enforcer.apply(verdict, history.roster());
        }
        if (state == State.PRESENT && Seats.has(verdict.removed(), members.seat())) {
            enter(State.CATCHING_UP);
        }
        for (Verdict.Admission admission : verdict.admissions()) {
            if (requests.isAnsweredBy(admission) && (verdict.isTakeover() || catchUp.isWithinReach(admission.tick()))) {
                admit(admission.tick());
            }
        }
        listener.onChange(verdict);
    }

    /** Makes the transitions that are due, and returns the outcome if there is no way back. */
    public @Nullable Ending poll(long tooSlowNs) {
        switch (state) {
            case ABSENT -> seekSponsor();
            case FETCHING -> awaitSponsor();
            case CATCHING_UP, ASKING -> follow(Objects.requireNonNull(local.world()));
            case PRESENT, ENDED -> {}
        }
        if (state != State.PRESENT
                && !isFinishedElsewhere()
                && !Seats.has(history.roster().evicted(), members.seat())) {
            goOnAloneIfDue();
        }
        if (state == State.PRESENT || local.isOver()) {
            deadEnds.onSafe();
        }
        Ending ending = state == State.PRESENT ? null : deadEnds.poll(local.settledTick(), tooSlowNs);
        state = ending == null ? state : State.ENDED;
        return ending;
    }

    /** A process that has only just read of its identity's release is a newcomer like any other. */
    private void onReleased(Verdict.Release release) {
        if (local.shown() != null) {
            deadEnds.onReleased(release.bans(), local.settledTick());
        }
        dropLogs();
        local.forget();
        shelf = null;
    }

    private void seekSponsor() {
        if (members.seat() < 0 && !deadEnds.isReleased()) {
            requests.askForSeat(fetch::nextSponsor);
        } else if (Seats.has(history.roster().absent(), members.seat()) && fetch.begin(local.world())) {
            enter(State.FETCHING);
        }
    }

    private void awaitSponsor() {
        Fetch.Progress progress = fetch.poll();
        deadEnds.onProgress(fetch.progressNs());
        if (progress == Fetch.Progress.FAILED) {
            dropLogs();
        } else if (progress == Fetch.Progress.DONE) {
            Checkpoint checkpoint = fetch.end();
            enter(State.CATCHING_UP);
            deadEnds.onBriefed();
            if (checkpoint != null) {
                load(checkpoint);
            } else {
                counters.count(Counters.Path.BRIEFED_AGAIN);
                local.keep();
                shelf = shelf != null && shelf.world == local.world() ? null : shelf; // That world moves on now.
            }
            shelf = mayResumeStint() ? shelf : null;
        }
    }

    private void load(Checkpoint checkpoint) {
        if (hasRestored && local.world() != null) {
            deadEnds.onReload();
        }
        local.forget();
        local.restore(checkpoint);
        hasRestored = true;
        counters.count(Counters.Path.RESTORE);
        listener.onRestored(checkpoint.tick(), isAnotherHistory);
        listener.onChange(null);
    }

    private void follow(World<G> world) {
        deadEnds.onStepping(world.settledTick(), state == State.ASKING);
        if (world.isOver()) {
            shelf = null;
        } else if (catchUp.isStuck() && !catchUp.isDone(world)) {
            giveUp(false);
        } else if (catchUp.isDone(world)) {
            enter(State.ASKING);
            listener.onCaughtUp(local.tick(), isAnotherHistory);
            requests.askForStint(catchUp.dueTick());
        } else {
            enter(State.CATCHING_UP);
        }
    }

    private void admit(long tick) {
        if (!hasRestored) {
            counters.count(Counters.Path.RETURN_WITHOUT_RESTORE);
        }
        enter(State.PRESENT);
        listener.onAdmitted(tick);
    }

    /** No old state should reopen a match that is over. But one seat's word for that takes nobody's stint. */
    private boolean isFinishedElsewhere() {
        return Seats.count(members.finished()) > (mayResumeStint() ? 1 : 0);
    }

    private void goOnAloneIfDue() {
        Shelf<G> old = shelf;
        if (old != null && old.wasPresent) {
            if (deadEnds.isHalfOver() || (isStepping() && deadEnds.isStarved())) {
                // Whoever is heard and still brings this peer no further would do the same again.
                triedInVain = members.reachable() == 0 ? null : firstVerdictBeyond(old.history);
                takeUp(old);
                listener.onCaughtUp(local.tick(), true);
                adopt(listener.onRevived(local.tick()));
            }
        } else if (deadEnds.isDeserted() && (old != null || mayTakeOver())) {
            if (old != null) {
                takeUp(old);
            }
            counters.count(Counters.Path.TAKEOVER);
            listener.onCaughtUp(local.tick(), isAnotherHistory);
            adopt(listener.onTakeover(local.tick(), requests.grantOwn(firstUnseenTick())));
        }
    }

    /** Returns the first verdict of this peer's history that the other lacks, if there is one. */
    private @Nullable Verdict firstVerdictBeyond(List<Decision> other) {
        int common = (int)
                other.stream().takeWhile(it -> history.holds(it.verdict())).count();
        return common < history.length() ? history.decision(common + 1).verdict() : null;
    }

    private boolean mayTakeOver() {
        return isStepping() && !local.isOver() && Seats.has(history.roster().absent(), members.seat());
    }

    /** Returns the first tick for which this peer has seen no action, and could be admitted. */
    private long firstUnseenTick() {
        long tick = Math.max(local.tick(), history.roster().earliestAdmission(members.seat()));
        for (int seat = 0; seat < logs.seats(); seat++) {
            tick = Math.max(
                    tick,
                    Math.max(
                            logs.timeline(seat).next(),
                            history.roster().spell(seat).firstTick()));
        }
        return tick;
    }

    private void takeUp(Shelf<G> old) {
        counters.count(Counters.Path.REVIVAL);
        dropLogs();
        local.forget();
        history.returnTo(old.history);
        members.onHistoryChanged(true);
        logs.take(old.logs);
        local.resume(old.world);
        enter(old.wasPresent ? State.PRESENT : State.CATCHING_UP);
        isAnotherHistory = !old.wasPresent;
        listener.onRestored(old.world.settledTick(), true);
    }

    private void giveUp(boolean isWorldWrong) {
        boolean wasPresent = state == State.PRESENT;
        boolean isWorthKeeping = wasPresent || (shelf == null && mayTakeOver());
        Logs dropped = dropLogs();
        if (isWorthKeeping) {
            shelf = new Shelf<>(history.decisions(), dropped, Objects.requireNonNull(local.world()), wasPresent);
        }
        if (isWorldWrong) {
            local.forget();
        }
    }

    private Logs dropLogs() {
        Logs dropped = logs.setAside();
        if (isStepping()) {
            fetch.keep(dropped);
        }
        fetch.end();
        requests.withdraw();
        enter(State.ABSENT);
        return dropped;
    }

    private void enter(State next) {
        if (next == State.PRESENT) {
            requests.withdraw();
            shelf = null;
            hasRestored = false;
            isAnotherHistory = false;
        } else if (state == State.PRESENT) {
            logs.setAuthor(null);
            requests.onStintLost();
        }
        state = next;
        members.setActing(next == State.PRESENT);
    }

    /** Returns the seat's first tick that a verdict can still change. */
    private long frontier(int seat) {
        World<G> world = local.world();
        return Math.max(fetch.checkpointTick(), world == null ? 0 : world.frontier(seat));
    }
}
