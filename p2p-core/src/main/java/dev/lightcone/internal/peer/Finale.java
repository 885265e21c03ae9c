package dev.lightcone.internal.peer;

import dev.lightcone.Outcome;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.world.Checkpoint;
import java.util.Arrays;
import java.util.HexFormat;

/** After the last tick: compares final hashes, and stays for as long as another peer may need this one. */
final class Finale {
    private static final long LINGER_NS = 3 * Time.SECOND;

    private final Assembly assembly;
    private final Checkpoints checkpoints;
    private final Time time;
    private final Ending ending;
    private final long expected;
    private final long overNs;
    private long finishedNs = Long.MAX_VALUE;

    Finale(Assembly assembly, Checkpoints checkpoints, Checkpoint last, byte[] result) {
        this.assembly = assembly;
        this.checkpoints = checkpoints;
        time = assembly.time();
        ending = Ending.of(Outcome.Kind.FINISHED, "the match finished after " + last.tick() + " ticks", last.tick())
                .withState(HexFormat.of().formatHex(last.hash()), result);
        expected = assembly.othersPresent();
        overNs = time.nowNs();
    }

    /** Returns whether this peer needs nothing more from the others. */
    boolean isFinished() {
        return finishedNs != Long.MAX_VALUE;
    }

    /** Returns the outcome as it stands. */
    Ending ending() {
        return unconfirmed() == 0 ? ending.confirmed() : ending;
    }

    /** Returns whether it is time to go. */
    boolean poll() {
        // Those who are heard may be waiting out a verdict, for which they need this peer's vote.
        long waitedNs = time.since(overNs) - LINGER_NS;
        long awaited = unconfirmed() & assembly.present() & ~assembly.retired();
        if (waitedNs > 2 * assembly.timeoutNs()) {
            awaited &= waitedNs > 12 * assembly.timeoutNs() ? 0 : assembly.voices();
        }
        if (awaited == 0 && !isFinished()) {
            finishedNs = time.nowNs();
        }
        return isFinished()
                && (time.since(finishedNs) > LINGER_NS
                        || Arrays.stream(assembly.remotes().all()).noneMatch(this::mayNeedUs));
    }

    private long unconfirmed() {
        return expected & ~checkpoints.agreeing(ending.ticks());
    }

    private boolean mayNeedUs(Remote remote) {
        return remote.seat() >= 0 && !remote.isSilent() && !remote.word().isFinished();
    }
}
