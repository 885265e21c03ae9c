package dev.lightcone.internal.peer;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus.Health;
import dev.lightcone.SeatStatus.Wait;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.InputDelay;
import dev.lightcone.internal.pace.Waits;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import org.jspecify.annotations.Nullable;

/** The seats of a mesh, by this peer's logs and by what each seat says of itself. */
final class MeshFigures implements SeatFigures {
    private final Rules rules;
    private final Members members;
    private final Remotes remotes;
    private final Logs logs;
    private final Waits waits;
    private final InputDelay delay;

    MeshFigures(Rules rules, Members members, Remotes remotes, Logs logs, Waits waits, InputDelay delay) {
        this.rules = rules;
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        this.waits = waits;
        this.delay = delay;
    }

    @Override
    public @Nullable Remote link(int seat) {
        return remotes.inSeat(seat);
    }

    @Override
    public Wait waitingFor(int seat) {
        if (!Seats.has(waits.blockers(), seat)) {
            return Wait.NOTHING;
        }
        SeatLog log = logs.log(seat);
        if (log == null
                || !Seats.has(members.present(), seat)
                || logs.timeline(seat).isHeld(log.revealed())) {
            return Wait.VERDICT;
        }
        boolean isTurnBased = rules.thinkTime().isPresent();
        if (log.bound() == log.revealed()) {
            return rules.protection() != Protection.OPEN || isTurnBased ? Wait.COMMITMENT : Wait.REVEAL;
        }
        // A seat that has ended its turn waits for the others, like this one.
        return isTurnBased && logs.unbound(-1, log.revealed()) != 0 ? Wait.NOTHING : Wait.REVEAL;
    }

    @Override
    public Health health(int seat) {
        Remote remote = link(seat);
        if (remote == null) {
            return seat == members.seat() && waits.hasSlowCpu() ? Health.SLOW_CPU : Health.GOOD;
        }
        if (remote.quietNs() > Timings.SHOWN_SILENCE_NS) {
            return Health.SILENT;
        }
        if (remote.status().hasSlowCpu()) {
            return Health.SLOW_CPU;
        }
        return remote.meter().isSlow() ? Health.SLOW_LINK : Health.GOOD;
    }

    @Override
    public int inputDelay(int seat) {
        Remote remote = link(seat);
        if (remote != null) {
            return remote.status().inputDelay();
        }
        return seat == members.seat() ? delay.ticks() + waits.lagTicks() : 0;
    }

    @Override
    public int ticksBehind(int seat) {
        Remote remote = link(seat);
        if (remote != null) {
            return remote.status().ticksBehind();
        }
        return seat == members.seat() ? waits.ticksBehind() : 0;
    }
}
