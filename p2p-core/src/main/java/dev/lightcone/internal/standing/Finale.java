package dev.lightcone.internal.standing;

import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.world.Checkpoint;
import java.util.Arrays;
import java.util.HexFormat;

/** After the last tick: compares final hashes, and stays for as long as another peer may need this one. */
public final class Finale {

    private final long timeoutNs;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Checkpoints checkpoints;
    private final Time time;
    private final Ending ending;
    private final long expected;
    private final long overNs;
    private long finishedNs = Long.MAX_VALUE;

    public Finale(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Checkpoints checkpoints,
            Checkpoint last,
            byte[] result) {
        timeoutNs = rules.revealTimeout().toNanos();
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.checkpoints = checkpoints;

        ending = Ending.of(Outcome.Kind.FINISHED, "the match finished after " + last.tick() + " ticks", last.tick())
                .withState(HexFormat.of().formatHex(last.hash()), result);
        expected = members.othersPresent();
        overNs = time.nowNs();
    }

    /** Returns whether this peer needs nothing more from the others. */
    public boolean isFinished() {
        return finishedNs != Long.MAX_VALUE;
    }

    /** Returns the outcome as it stands. */
    public Ending ending() {
        return unconfirmed() == 0 ? ending.confirmed() : ending;
    }

    /** Returns whether it is time to go. */
    public boolean poll() {
        // Those who are heard may be waiting out a verdict, for which they need this peer's vote.
        long waitedNs = time.since(overNs) - Timings.LINGER_NS;
        // One that lost its state at the very end may still fetch it, and confirm.
        long awaited = unconfirmed()
                & ((members.present() & ~members.retired())
                        | (remotes.audible() & ~history.roster().evicted()));
        if (waitedNs > 2 * timeoutNs) {
            awaited &= waitedNs > (Timings.SECESSION_TIMEOUTS + 2) * timeoutNs ? 0 : members.voices();
        }
        if (awaited == 0 && !isFinished()) {
            finishedNs = time.nowNs();
        }
        return isFinished()
                && (time.since(finishedNs) > Timings.LINGER_NS
                        || Arrays.stream(remotes.all()).noneMatch(this::mayNeedUs));
    }

    private long unconfirmed() {
        return expected & ~checkpoints.agreeing(ending.ticks());
    }

    private boolean mayNeedUs(Remote remote) {
        return remote.seat() >= 0 && !remote.isSilent() && !remote.status().isFinished();
    }
}
