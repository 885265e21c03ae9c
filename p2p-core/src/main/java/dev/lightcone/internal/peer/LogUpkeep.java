package dev.lightcone.internal.peer;

import dev.lightcone.Rules;
import dev.lightcone.internal.exchange.Forwarder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.recovery.Sponsor;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.standing.OwnSeat;
import dev.lightcone.internal.suspicion.Charges;
import dev.lightcone.internal.suspicion.Witnesses;
import dev.lightcone.internal.time.Timings;

/** The part of the upkeep that decides how much of the logs is kept, and asks for what is missing from them. */
final class LogUpkeep {
    private final Rules rules;
    private final Members members;
    private final Logs logs;
    private final Checkpoints checkpoints;
    private final Sponsor sponsor;
    private final OwnSeat ownSeat;
    private final Witnesses witnesses;
    private final Forwarder forwarder;
    private final Charges charges;

    LogUpkeep(
            Rules rules,
            Members members,
            Logs logs,
            Checkpoints checkpoints,
            Sponsor sponsor,
            OwnSeat ownSeat,
            Witnesses witnesses,
            Forwarder forwarder,
            Charges charges) {
        this.rules = rules;
        this.members = members;
        this.logs = logs;
        this.checkpoints = checkpoints;
        this.sponsor = sponsor;
        this.ownSeat = ownSeat;
        this.witnesses = witnesses;
        this.forwarder = forwarder;
        this.charges = charges;
    }

    /** Returns whether any of what is missing is urgent. */
    boolean poll(long settledTick, boolean isStepping, long awaitedSeats, long nearSeats) {
        // An absent peer buffers all that is played while a large checkpoint travels.
        long spareSeconds = members.isActing() ? 2 : Timings.RECOVERY_SECONDS;
        logs.buffer(settledTick, settledTick + 4L * rules.horizonTicks() + spareSeconds * rules.tickRate());
        if (isStepping) {
            logs.trim(settledTick, checkpoints.oldestNeededTick(settledTick), sponsor.poll(settledTick));
            ownSeat.trim(settledTick);
        }
        witnesses.poll();
        long unsettled = forwarder.missing(rules, settledTick, charges.lacking() != 0);
        return forwarder.update(awaitedSeats, charges.watched() | unsettled, nearSeats);
    }
}
