package dev.lightcone.internal.standing;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.verdict.Applicants;
import dev.lightcone.internal.verdict.StintRequest;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What an absent peer asks of the others: a seat if it has none, and a stint once it has caught up. */
public final class Requests {
    private final long timeoutNs;
    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Notary notary;
    private final Profile profile;
    private final RandomGenerator entropy;
    private long askedSeatNs = Time.NEVER;
    private long readyNs = Long.MAX_VALUE;
    private long askedNs;
    private int askedTip;
    private long ticket;
    /** A process that has just started was down; one that has just woken was frozen. */
    private boolean wasAway = true;

    public Requests(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Notary notary,
            Profile profile,
            RandomGenerator entropy) {
        timeoutNs = rules.revealTimeout().toNanos();
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.notary = notary;
        this.profile = profile;
        this.entropy = entropy;
    }

    void askForSeat(Supplier<@Nullable Remote> sponsors) {
        Remote sponsor = time.since(askedSeatNs) > Timings.ASK_SEAT_NS ? sponsors.get() : null;
        if (sponsor != null) {
            askedSeatNs = time.nowNs();
            sponsor.channel().send(Applicants.application(notary, profile));
        }
    }

    /** Asks anew for each next verdict. One seat that won't answer can't keep this peer out: its log comes by others. */
    void askForStint(long dueTick) {
        if (dueTick < history.roster().conduct(members.seat()).returnTick()
                || !Seats.has(history.roster().absent(), members.seat())) {
            return;
        }
        readyNs = Math.min(readyNs, time.nowNs());
        long reachable = members.reachable();
        boolean isLinked = reachable == members.present()
                || (time.since(readyNs) > Timings.ALL_LINKS_NS && Seats.isHalf(reachable, members.present()));
        if (isLinked && (askedTip != history.tipTag() || time.since(askedNs) > Timings.ALL_LINKS_NS)) {
            askedTip = history.tipTag();
            askedNs = time.nowNs();
            ticket = ticket != 0 ? ticket : entropy.nextLong() | 1;
            remotes.send(
                    reachable,
                    StintRequest.sign(notary, history.roster(), members.seat(), ticket, wasAway)
                            .signed());
        }
    }

    /** Returns the admission that this peer grants itself, having nobody left to ask. */
    Verdict.Admission grantOwn(long tick) {
        ticket = entropy.nextLong() | 1;
        return new Verdict.Admission(members.seat(), tick, ticket, false);
    }

    void onStintLost() {
        wasAway = time.awakeNs() < 2 * timeoutNs;
    }

    /** Returns whether the admission is for this process and its current state. */
    boolean isAnsweredBy(Verdict.Admission admission) {
        return ticket != 0 && admission.seat() == members.seat() && admission.ticket() == ticket;
    }

    /** A ticket serves once, and only for the state that this peer had when it asked. */
    void withdraw() {
        ticket = 0;
        askedTip = 0;
        readyNs = Long.MAX_VALUE;
    }
}
