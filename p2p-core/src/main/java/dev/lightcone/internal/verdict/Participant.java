package dev.lightcone.internal.verdict;

import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;

/** The rest of a peer, as the agreement on verdicts needs it. All but the last two are asked only while it acts. */
public interface Participant {
    Logs logs();

    /** Returns the seats that this peer's next tick waits for. */
    long blockers();

    /** Returns how long ago the log's next action should have been here; negative if it isn't due. */
    long overdueNs(SeatLog log);

    /** Returns how long an action may be overdue through nobody's fault. */
    long graceNs();

    /** Returns a tick that this peer has neither revealed nor stepped for the seat, and won't need for so long. */
    long fenceTick(int seat, long leadNs);

    /** Returns how much of this peer's current log the seat has ever acknowledged. */
    long acknowledgedBy(int seat);

    /** The history has grown by this verdict. */
    void onVerdict(Verdict verdict);

    /** This verdict has displaced others, on which the state was built. */
    void onFork(Verdict verdict);
}
