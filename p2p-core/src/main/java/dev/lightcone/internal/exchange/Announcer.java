package dev.lightcone.internal.exchange;

import dev.lightcone.internal.codecs.wire.ComplaintEncoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.codecs.wire.StatusFlagsEncoder;
import dev.lightcone.internal.codecs.wire.TurnTimeEncoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.InputDelay;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Needs;
import dev.lightcone.internal.pace.Pace;
import dev.lightcone.internal.pace.TurnPace;
import dev.lightcone.internal.pace.Waits;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.suspicion.Charges;
import dev.lightcone.internal.suspicion.Suspicion;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Seats;

/** Writes what opens each packet: this peer's status, and its complaints. */
public final class Announcer {
    private final Time time;
    private final History history;
    private final Members members;
    private final Logs logs;
    private final MatchClock clock;
    private final Pace pace;
    private final Needs needs;
    private final InputDelay delay;
    private final Waits waits;
    private final Charges charges;
    private final Suspicion suspicion;
    private final StatusEncoder status = new StatusEncoder();
    private final ComplaintEncoder complaint = new ComplaintEncoder();
    private final TurnTimeEncoder turnTime = new TurnTimeEncoder();
    private long hurried;
    private boolean isOver;
    private boolean isFinished;

    public Announcer(
            Time time,
            History history,
            Members members,
            Logs logs,
            MatchClock clock,
            Pace pace,
            Needs needs,
            InputDelay delay,
            Waits waits,
            Charges charges,
            Suspicion suspicion) {
        this.time = time;
        this.history = history;
        this.members = members;
        this.logs = logs;
        this.clock = clock;
        this.pace = pace;
        this.needs = needs;
        this.delay = delay;
        this.waits = waits;
        this.charges = charges;
        this.suspicion = suspicion;
    }

    /** Sets whether this peer has stepped the last tick, and whether it also needs nothing more from the others. */
    public void setEnd(boolean over, boolean finished) {
        isOver = over;
        isFinished = finished;
    }

    boolean isOver() {
        return isOver;
    }

    /** Sets the seats that others have asked this peer to fetch from. */
    void setHurried(long seats) {
        hurried = seats;
    }

    /** Returns the seats whose batches are too slow for this peer. */
    long wantedSooner() {
        return waits.blockers() | waits.awaited() | charges.watched() | hurried;
    }

    /** Returns a number that changes whenever the others should hear from this peer at once; 0 if all is calm. */
    long concern() {
        boolean isRetired = !members.isActing() && (members.present() & members.self()) != 0;
        long state = (isRetired ? 1L : 0) + (isOver ? 2 : 0) + (isFinished ? 4 : 0);
        if (!hasComplaint()) {
            return state;
        }
        return ((((charges.lacking() * 31 + suspicion.suspects()) * 31 + suspicion.convicted()) * 31
                                + members.retired()
                                + members.left())
                        * 32)
                + 8
                + state;
    }

    void write(Remote to, Packet packet) {
        SeatLog theirs = to.seat() < 0 ? null : logs.log(to.seat());
        status.wrap(packet.buffer(), packet.open(StatusEncoder.TEMPLATE_ID));
        to.meter().stamp(status, time.nowNs());
        status.tip(history.tipTag())
                .clockNs(clock.nowNs())
                .ackStint(theirs == null ? 0 : theirs.stint().tag())
                .ackPosition(theirs == null ? 0 : theirs.end())
                .inputDelay((short) Math.min(delay.ticks() + waits.lagTicks(), 255))
                .ticksBehind((short) waits.ticksBehind())
                .loss((short) to.meter().loss())
                .worstLatencyMs((int) (needs.worstLatencyNs() / Time.MS));
        byte flags = StatusFlagsEncoder.running((byte) 0, clock.isRunning());
        flags = StatusFlagsEncoder.acting(flags, members.isActing());
        flags = StatusFlagsEncoder.stalled(flags, waits.isStalled());
        flags = StatusFlagsEncoder.holding(flags, clock.isHolding());
        flags = StatusFlagsEncoder.gap(flags, theirs != null && theirs.hasGap());
        flags = StatusFlagsEncoder.hurry(flags, Seats.has(wantedSooner(), to.seat()));
        flags = StatusFlagsEncoder.slowCpu(flags, waits.hasSlowCpu());
        flags = StatusFlagsEncoder.finished(flags, isFinished);
        packet.buffer().putByte(status.offset() + StatusEncoder.flagsEncodingOffset(), flags);
        packet.close(StatusEncoder.BLOCK_LENGTH);
        if (pace instanceof TurnPace turns && members.isActing()) {
            turnTime.wrap(packet.buffer(), packet.open(TurnTimeEncoder.TEMPLATE_ID));
            turnTime.turn(turns.dueTick()).millis((int) Math.min(turns.lastedNs() / Time.MS, Integer.MAX_VALUE));
            packet.close(TurnTimeEncoder.BLOCK_LENGTH);
        }
        if (hasComplaint()) {
            complaint.wrap(packet.buffer(), packet.open(ComplaintEncoder.TEMPLATE_ID));
            complaint.lacking(charges.lacking()).suspects(suspicion.suspects()).convicted(suspicion.convicted());
            complaint.retired(members.retired()).left(members.left());
            packet.close(ComplaintEncoder.BLOCK_LENGTH);
        }
    }

    private boolean hasComplaint() {
        return (charges.lacking() | suspicion.suspects()) != 0;
    }
}
