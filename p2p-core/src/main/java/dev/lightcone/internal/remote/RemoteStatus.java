package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.ComplaintDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.StatusFlagsDecoder;
import dev.lightcone.internal.codecs.wire.TurnTimeDecoder;
import dev.lightcone.internal.time.Time;

/** What a peer last said of itself. None of it is proof: it steers pace and blame, never the simulation. */
public final class RemoteStatus {
    private byte flags;
    private int tip;
    private long clockNs;
    private long spokenNs = Time.NEVER;
    private int inputDelay;
    private int ticksBehind;
    private int loss;
    private long worstLatencyNs;
    private long lacking;
    private long suspects;
    private long convicted;
    private long retired;
    private long left;
    private long turn = -1;
    private long turnNs;

    void onStatus(StatusDecoder status, long sentNs) {
        flags = (byte) status.flags().getRaw();
        tip = status.tip();
        clockNs = Math.max(-1L << 61, Math.min(status.clockNs(), 1L << 61));
        spokenNs = sentNs;
        inputDelay = status.inputDelay();
        ticksBehind = status.ticksBehind();
        loss = status.loss();
        worstLatencyNs = status.worstLatencyMs() * Time.MS;
        lacking = 0;
        suspects = 0;
        convicted = 0;
        retired = 0;
        left = 0;
        turn = -1;
    }

    /** Called when the peer knocks as a newcomer: whatever its earlier process said is void. */
    public void forget() {
        flags = 0;
        tip = 0;
    }

    public void onComplaint(ComplaintDecoder complaint) {
        lacking = complaint.lacking();
        suspects = complaint.suspects();
        convicted = complaint.convicted();
        retired = complaint.retired();
        left = complaint.left();
    }

    public void onTurnTime(TurnTimeDecoder turnTime) {
        turn = turnTime.turn();
        turnNs = turnTime.millis() * Time.MS;
    }

    /** Returns for how long this turn has been running there by now, or 0 if the peer is in another. */
    public long lastedNs(long ofTurn, long nowNs) {
        return ofTurn == turn ? turnNs + nowNs - spokenNs : 0;
    }

    /** Returns the tag of its latest verdict, or 0 if it has said nothing yet. */
    public int tip() {
        return tip;
    }

    /** Returns what its clock shows by now. */
    public long clockNs(long nowNs) {
        return isHolding() ? clockNs : clockNs + nowNs - spokenNs;
    }

    /** Returns what its clock showed when it spoke. */
    public long reportedClockNs() {
        return clockNs;
    }

    public boolean isHolding() {
        return StatusFlagsDecoder.holding(flags);
    }

    public boolean isRunning() {
        return StatusFlagsDecoder.running(flags);
    }

    public boolean isActing() {
        return StatusFlagsDecoder.acting(flags);
    }

    public boolean isStalled() {
        return StatusFlagsDecoder.stalled(flags);
    }

    public boolean hasGap() {
        return StatusFlagsDecoder.gap(flags);
    }

    public boolean wantsHurry() {
        return StatusFlagsDecoder.hurry(flags);
    }

    public boolean hasSlowCpu() {
        return StatusFlagsDecoder.slowCpu(flags);
    }

    public boolean isFinished() {
        return StatusFlagsDecoder.finished(flags);
    }

    public int inputDelay() {
        return inputDelay;
    }

    public int ticksBehind() {
        return ticksBehind;
    }

    /** Returns the share of this peer's packets that it misses, in 1/256. */
    public int loss() {
        return loss;
    }

    public long worstLatencyNs() {
        return worstLatencyNs;
    }

    public long lacking() {
        return lacking;
    }

    public long suspects() {
        return suspects;
    }

    public long convicted() {
        return convicted;
    }

    public long retired() {
        return retired;
    }

    public long left() {
        return left;
    }
}
