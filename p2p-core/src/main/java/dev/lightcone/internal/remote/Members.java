package dev.lightcone.internal.remote;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;

/** The seats as this peer hears them: its own, those that play on its history, and those that have said they won't. */
public final class Members implements Self {
    private final History history;
    private final Remotes remotes;
    private final PeerKey ownKey;
    private final int[] lastTips = new int[Limits.SEATS];
    private int seat;
    private boolean isActing;
    private long retired;
    private long left;
    private long finished;
    private long goneHome;
    private long voices;

    public Members(History history, Remotes remotes, PeerKey ownKey) {
        this.history = history;
        this.remotes = remotes;
        this.ownKey = ownKey;
        onHistoryChanged(true);
    }

    @Override
    public int seat() {
        return seat;
    }

    public PeerKey key() {
        return ownKey;
    }

    /** Returns this peer's seat as a set. */
    public long self() {
        return asSet();
    }

    public long present() {
        return history.roster().present();
    }

    public long othersPresent() {
        return present() & ~self();
    }

    @Override
    public boolean isActing() {
        return isActing;
    }

    public void setActing(boolean acting) {
        isActing = acting;
        listen();
    }

    /** Returns the present seats whose peers have said that they won't go on with their stints. */
    public long retired() {
        return retired;
    }

    /** Returns those of the retired that said goodbye. */
    public long left() {
        return left;
    }

    /** Returns the present seats that have said that they played the match to its end. */
    public long finished() {
        return finished;
    }

    /** Returns whether a seat that has left said goodbye from another history, or from one that wasn't heard of. */
    public boolean hasStrayed(int leaver) {
        return Seats.has(left, leaver) && history.numberOf(lastTips[leaver]) < 0;
    }

    /** Returns the present seats that a rematch shouldn't wait for. */
    public long gone() {
        return left | goneHome;
    }

    /** Returns the present seats that are heard to play on this history, as of the last {@link #listen()}. */
    public long voices() {
        return voices;
    }

    /** Returns the other present seats that are heard at all, on whatever history. */
    public long audible() {
        return remotes.audible() & present() & ~retired;
    }

    /** Returns whether any seat is heard to play on a history that this peer doesn't hold. */
    public boolean hearsAnotherHistory() {
        return Arrays.stream(remotes.all())
                .anyMatch(it -> it.seat() >= 0 && !it.isSilent() && it.status().isActing() && !isBehindOrOnTip(it));
    }

    /** Returns whether this peer hears so few that it is probably the one cut off. */
    public boolean isLonely() {
        return !Seats.isHalf(voices, present() & ~retired);
    }

    /** Returns the longest round trip among those present. */
    public long roundTripNs() {
        return remotes.slowestRoundTripNs(present());
    }

    public boolean isOnTip(Remote remote) {
        return remote.status().tip() == history.tipTag();
    }

    /** Returns whether the peer's history is this one's, or a start of it. */
    public boolean isBehindOrOnTip(Remote remote) {
        return history.numberOf(remote.status().tip()) >= 0;
    }

    /** Returns the other voices that hold this peer's tip, and hear it too. */
    public long reachable() {
        long seats = 0;
        for (Remote remote : remotes.all()) {
            seats |= Seats.has(voices, remote.seat()) && isOnTip(remote) && remote.isConnected()
                    ? Seats.of(remote.seat())
                    : 0;
        }
        return seats;
    }

    /** Returns whether the peer may see reveals: a removed one only once it knows that it can no longer act. */
    public boolean mayInform(Remote remote) {
        int its = remote.seat();
        Roster roster = history.roster();
        return Seats.has(roster.present(), its)
                || (Seats.has(roster.absent(), its)
                        && history.numberOf(remote.status().tip())
                                >= roster.spell(its).verdict());
    }

    /** Returns whether the status says that a present seat has given up its stint. */
    public boolean onStatus(Remote remote) {
        boolean hasRetired = !remote.status().isActing() && isOnTip(remote) && Seats.has(present(), remote.seat());
        retired |= hasRetired ? Seats.of(remote.seat()) : 0;
        return hasRetired;
    }

    public void onGoodbye(Remote remote, boolean hasFinished) {
        finished |= hasFinished ? presentSeat(remote) : 0;
        if (remote.seat() >= 0) {
            lastTips[remote.seat()] = remote.isSilent() ? 0 : remote.status().tip();
        }
        retired |= presentSeat(remote);
        left |= presentSeat(remote);
    }

    /** Between two peers that have both played to the end, a goodbye ends no stint: it can only leave the party. */
    public void onGoodbyeAtTheEnd(Remote remote, boolean isForFinishing) {
        finished |= isForFinishing || remote.status().isFinished() ? presentSeat(remote) : 0;
        goneHome |= isForFinishing ? 0 : presentSeat(remote);
        if (!Seats.has(finished, remote.seat())) {
            onGoodbye(remote, false);
        }
    }

    /** Counts the voices anew. */
    public void listen() {
        long candidates = present() & ~retired;
        voices = isActing ? self() : 0;
        for (Remote remote : remotes.all()) {
            if (Seats.has(candidates, remote.seat()) && !remote.isSilent() && isBehindOrOnTip(remote)) {
                voices |= Seats.of(remote.seat());
            }
        }
    }

    /** Follows a change of history. After a fork, what was said of the stints no longer counts. */
    public void onHistoryChanged(boolean isFork) {
        long stints = isFork ? 0 : present();
        retired &= stints;
        finished &= stints;
        goneHome &= stints;
        left &= retired;
        seat = history.roster().seatOf(ownKey);
        remotes.seat(history.roster().owners(), ownKey);
        listen();
    }

    private long presentSeat(Remote remote) {
        return Seats.has(present(), remote.seat()) ? Seats.of(remote.seat()) : 0;
    }
}
