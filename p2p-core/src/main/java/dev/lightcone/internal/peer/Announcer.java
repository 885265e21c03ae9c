package dev.lightcone.internal.peer;

import dev.lightcone.internal.codecs.wire.ComplaintEncoder;
import dev.lightcone.internal.codecs.wire.ReadyEncoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.codecs.wire.StatusFlagsEncoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Timing;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.verdict.Blame;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;

/** Writes what opens each packet: this peer's status, its complaints, and its wish to return. */
final class Announcer {
    private final Assembly assembly;
    private final Stage<?> stage;
    private final Player player;
    private final Blame blame;
    private final Timing timing;
    private final Time time;
    private final StatusEncoder status = new StatusEncoder();
    private final ComplaintEncoder complaint = new ComplaintEncoder();
    private final ReadyEncoder ready = new ReadyEncoder();
    private long ticket;
    private long hurried;
    private long keptUpNs;
    private boolean isFinished;

    Announcer(Assembly assembly, Stage<?> stage, Player player, Blame blame, Timing timing) {
        this.assembly = assembly;
        this.stage = stage;
        this.player = player;
        this.blame = blame;
        this.timing = timing;
        time = assembly.time();
    }

    /** Sets the ticket with which to ask for a stint, or 0. */
    void setTicket(long newTicket) {
        ticket = newTicket;
    }

    void setFinished(boolean finished) {
        isFinished = finished;
    }

    /** Sets the seats that others have asked this peer to fetch from. */
    void setHurried(long seats) {
        hurried = seats;
    }

    /** Returns the seats whose batches are too slow for this peer. */
    long wantedSooner() {
        return player.blockers() | player.awaited() | blame.watched() | hurried;
    }

    /** Returns a number that changes whenever the others should hear from this peer at once; 0 if all is calm. */
    long concern() {
        long complaints = blame.lacking() | blame.suspects() | (blame.convicted() & assembly.present());
        boolean isRetired = !assembly.isActing() && (assembly.present() & assembly.self()) != 0;
        if (complaints == 0 && ticket == 0 && !isRetired && !stage.isOver()) {
            return 0;
        }
        int state = (isRetired ? 1 : 0) + (stage.isOver() ? 2 : 0) + (isFinished ? 4 : 0);
        return (((blame.lacking() * 31 + blame.suspects()) * 31 + blame.convicted()) * 31 + ticket) * 31 + state;
    }

    int ticksBehind() {
        long behind =
                stage.world() == null || stage.isOver() ? 0 : timing.pace().dueTick() + 1 - stage.tick();
        return (int) Math.max(0, Math.min(timing.isTurnBased() ? 0 : behind, 255));
    }

    /** Called from time to time. */
    void update() {
        if (player.isStalled() || ticksBehind() * timing.clock().tickNs() <= 100 * Time.MS) {
            keptUpNs = time.nowNs();
        }
    }

    boolean hasSlowCpu() {
        return time.pollIntervalNs() > Math.max(2 * timing.clock().tickNs(), Time.SECOND / 15)
                || time.since(keptUpNs) > Time.SECOND;
    }

    void write(Remote to, Packet packet) {
        Logs logs = stage.logs();
        SeatLog theirs = logs == null || to.seat() < 0 ? null : logs.log(to.seat());
        MatchClock clock = timing.clock();
        status.wrap(packet.buffer(), packet.open(StatusEncoder.TEMPLATE_ID));
        to.meter().stamp(status, time.nowNs());
        status.tip(assembly.history().tipTag())
                .clockNs(clock.nowNs())
                .ackStint(theirs == null ? 0 : theirs.stint().tag())
                .ackPosition(theirs == null ? 0 : theirs.end())
                .inputDelay((short) Math.min(timing.delay().ticks(), 255))
                .ticksBehind((short) ticksBehind())
                .loss((short) to.meter().loss())
                .worstLatencyMs((int) (timing.needs().worstLatencyNs() / Time.MS));
        byte flags = StatusFlagsEncoder.running((byte) 0, clock.isRunning());
        flags = StatusFlagsEncoder.acting(flags, assembly.isActing());
        flags = StatusFlagsEncoder.stalled(flags, player.isStalled());
        flags = StatusFlagsEncoder.holding(flags, clock.isHolding());
        flags = StatusFlagsEncoder.gap(flags, theirs != null && theirs.hasGap());
        flags = StatusFlagsEncoder.hurry(flags, Seats.has(wantedSooner(), to.seat()));
        flags = StatusFlagsEncoder.slowCpu(flags, hasSlowCpu());
        flags = StatusFlagsEncoder.finished(flags, isFinished);
        packet.buffer().putByte(status.offset() + StatusEncoder.flagsEncodingOffset(), flags);
        packet.close(StatusEncoder.BLOCK_LENGTH);

        long convicted = blame.convicted() & assembly.present();
        if ((blame.lacking() | blame.suspects() | convicted) != 0) {
            complaint.wrap(packet.buffer(), packet.open(ComplaintEncoder.TEMPLATE_ID));
            complaint.lacking(blame.lacking()).suspects(blame.suspects()).convicted(convicted);
            packet.close(ComplaintEncoder.BLOCK_LENGTH);
        }
        if (ticket != 0) {
            ready.wrap(packet.buffer(), packet.open(ReadyEncoder.TEMPLATE_ID)).ticket(ticket);
            packet.close(ReadyEncoder.BLOCK_LENGTH);
        }
    }
}
