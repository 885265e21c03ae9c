package dev.lightcone.internal.verdict;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;

/** The peers of a running match as this one knows them: who is present, who is heard, and who may decide. */
public final class Assembly {
    /** Fewer than half wait this many reveal timeouts before they play on alone. */
    private static final int MINORITY_PATIENCE = 10;

    private final Rules rules;
    private final Time time;
    private final Remotes remotes;
    private final History history;
    private final Signer signer;
    private final Counters counters;
    private int seat;
    private boolean isActing;
    private long retired;
    private long left;
    private long voices;
    private long heardEnoughNs;

    public Assembly(Rules rules, Time time, Remotes remotes, History history, Signer signer, Counters counters) {
        this.rules = rules;
        this.time = time;
        this.remotes = remotes;
        this.history = history;
        this.signer = signer;
        this.counters = counters;
        heardEnoughNs = time.nowNs();
        reseat();
    }

    public Rules rules() {
        return rules;
    }

    public Time time() {
        return time;
    }

    public Remotes remotes() {
        return remotes;
    }

    public History history() {
        return history;
    }

    public Signer signer() {
        return signer;
    }

    public Counters counters() {
        return counters;
    }

    public long timeoutNs() {
        return rules.revealTimeout().toNanos();
    }

    /** Returns this peer's seat, or -1. */
    public int seat() {
        return seat;
    }

    /** Returns this peer's seat as a set. */
    public long self() {
        return seat < 0 ? 0 : Seats.of(seat);
    }

    public long present() {
        return history.roster().present();
    }

    public long othersPresent() {
        return present() & ~self();
    }

    /** Returns whether this peer is present, and has the state to act and to vote. */
    public boolean isActing() {
        return isActing;
    }

    public void setActing(boolean acting) {
        isActing = acting;
    }

    /** Returns the present seats whose peers have said that they won't go on with their stints. */
    public long retired() {
        return retired;
    }

    /** Returns those of the retired that said goodbye. */
    public long left() {
        return left;
    }

    /** Returns the present seats that can take part in a verdict, as of the last {@link #listen()}. */
    public long voices() {
        return voices;
    }

    /** Returns the longest round trip among those present. */
    public long roundTripNs() {
        return remotes.slowestRoundTripNs(present());
    }

    public boolean isOnTip(Remote remote) {
        return remote.word().tip() == history.tipTag();
    }

    /** Returns whether the peer's history is this one's, or a start of it. */
    public boolean isBehindOrOnTip(Remote remote) {
        return history.numberOf(remote.word().tip()) >= 0;
    }

    /** Returns whether the peer may see reveals: a removed one only once it knows that it can no longer act. */
    public boolean mayInform(Remote remote) {
        int its = remote.seat();
        Roster roster = history.roster();
        return Seats.has(roster.present(), its)
                || (its >= 0
                        && !Seats.has(roster.evicted(), its)
                        && history.numberOf(remote.word().tip()) >= roster.removedBy(its));
    }

    /** Returns whether the status says that a present seat has given up its stint. */
    public boolean onStatus(Remote remote) {
        boolean hasRetired = !remote.word().isActing() && isOnTip(remote) && Seats.has(present(), remote.seat());
        if (hasRetired) {
            retired |= Seats.of(remote.seat());
        }
        return hasRetired;
    }

    public void onGoodbye(Remote remote) {
        if (Seats.has(present(), remote.seat())) {
            retired |= Seats.of(remote.seat());
            left |= Seats.of(remote.seat());
        }
    }

    /** Counts the voices anew. */
    public void listen() {
        voices = isActing ? self() : 0;
        for (Remote remote : remotes.all()) {
            if (Seats.has(present() & ~retired, remote.seat()) && !remote.isSilent() && isBehindOrOnTip(remote)) {
                voices |= Seats.of(remote.seat());
            }
        }
        if (!isLonely()) {
            heardEnoughNs = time.nowNs();
        }
    }

    /** Returns whether this peer hears so few that it is probably the one cut off. */
    boolean isLonely() {
        return !isHalfOfTheRest(voices);
    }

    boolean hasLongBeenLonely() {
        return time.since(heardEnoughNs) > MINORITY_PATIENCE * timeoutNs();
    }

    /** Returns whether this peer would let these voters pass a verdict, be it only a provisional one. */
    boolean mayPass(long voters) {
        return voters != 0 && (isHalfOfTheRest(voters) || hasLongBeenLonely());
    }

    /** Follows a change of history. After a fork, what was said of the stints no longer counts. */
    void onHistoryChanged(boolean isFork) {
        retired &= isFork ? 0 : present();
        left &= retired;
        reseat();
        listen();
    }

    byte[] sign(Verdict verdict) {
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        if (isSigned()) {
            byte[] statement = Decision.statement(verdict);
            signer.sign(statement, statement.length, signature);
        }
        return signature;
    }

    boolean isSignedBy(PeerKey key, Verdict verdict, byte[] signature) {
        byte[] statement = Decision.statement(verdict);
        return !isSigned() || signer.verify(key, statement, statement.length, signature);
    }

    boolean isSigned() {
        return rules.protection() == Protection.SIGNED;
    }

    private boolean isHalfOfTheRest(long seats) {
        return 2 * Seats.count(seats) >= Seats.count(present() & ~retired);
    }

    private void reseat() {
        seat = history.roster().seatOf(signer.key());
        remotes.seat(history.roster().keys(), signer.key());
    }
}
