package dev.lightcone.internal.verdict;

import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Spell;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.suspicion.Convictions;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts who plays on either side of a split, by what this peer hears now. */
public final class Sides {
    /**
     * The two sides at one rival verdict. Only seats of the last common verdict count, since only those are known to
     * both; a side with none of them left counts as one.
     *
     * @param holders the peers that play on the rival history
     * @param isRefused whether this peer has grounds of its own for not yielding to an equal number
     */
    record Count(int own, int rival, List<Remote> holders, boolean isRefused) {}

    private final Rules rules;
    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Gossip gossip;
    private final Convictions convictions;
    private final LongSupplier tick;
    /** By seat, the tag of the newest verdict on which it was heard to play. It counts while this peer holds that. */
    private final int[] playedOn = new int[Limits.SEATS];
    /** By seat, how long this peer had slept when it last heard that seat on its own history. */
    private final long[] sleptThenNs = new long[Limits.SEATS];

    public Sides(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Gossip gossip,
            Convictions convictions,
            LongSupplier tick) {
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.gossip = gossip;
        this.convictions = convictions;
        this.tick = tick;
    }

    void listen() {
        for (Remote remote : remotes.all()) {
            int number = history.numberOf(remote.status().tip());
            if (remote.seat() >= 0 && number >= 0 && remote.status().isActing()) {
                if (number > history.numberOf(playedOn[remote.seat()])) {
                    playedOn[remote.seat()] = remote.status().tip();
                }
                // What queued up during a sleep says nothing of the time after it.
                if (remote.silenceNs() < time.awakeNs() - Timings.FREEZE_NS) {
                    sleptThenNs[remote.seat()] = time.totalSleptNs();
                }
            }
        }
    }

    /** Returns how long this peer has slept since it last heard the other play on its own history. */
    long sleptSinceNs(Remote remote) {
        return remote.seat() < 0 ? 0 : time.totalSleptNs() - sleptThenNs[remote.seat()];
    }

    Count count(Verdict rival) {
        Roster common = history.rosterAt(rival.number() - 1);
        long own = members.isActing() ? members.self() : 0;
        List<Remote> holders = new ArrayList<>();
        List<Remote> parted = new ArrayList<>();
        for (Remote remote : remotes.all()) {
            Decision its = members.isBehindOrOnTip(remote) ? null : gossip.firstDifference(remote);
            if (its != null && its.verdict().equals(rival)) {
                if (remote.status().isActing() && !remote.isSilent() && mayPlayAfter(common, remote)) {
                    holders.add(remote);
                }
            } else if (playsOnOwnSide(remote, its, rival.number()) && !isConvicted(remote)) {
                if (hasParted(its)) {
                    parted.add(remote);
                } else {
                    own |= Seats.of(remote.seat());
                }
            }
        }
        if (holders.stream().allMatch(this::isConvicted)) {
            holders.clear();
        }
        long newcomers = newcomers(own, common);
        int ours = Math.max(Seats.count(own & ~newcomers), mostOnOneTip(parted, common));
        boolean isOutnumbered =
                holders.size() == 1 && Seats.list(newcomers).stream().anyMatch(this::isEstablished);
        boolean haveAllTurned = holders.stream()
                .allMatch(remote -> remote.seat() >= 0 && history.numberOf(playedOn[remote.seat()]) >= rival.number());
        return new Count(
                Math.max(ours, own == 0 ? 0 : 1), theirs(holders, common), holders, haveAllTurned || isOutnumbered);
    }

    /** One player whose seat this side has taken away is told that it has lost, whatever it can show. */
    private static int theirs(List<Remote> holders, Roster common) {
        int electors = mostOnOneTip(holders, common);
        boolean isOneOutcast = electors == 1 && holders.stream().allMatch(remote -> remote.seat() < 0);
        return holders.isEmpty() || isOneOutcast ? 0 : Math.max(electors, 1);
    }

    /** Those who hold one verdict may have split again since, and then only their largest part counts. */
    private static int mostOnOneTip(List<Remote> peers, Roster common) {
        Map<Integer, Long> byTip = peers.stream()
                .filter(remote -> isElector(common, remote))
                .collect(Collectors.groupingBy(remote -> remote.status().tip(), Collectors.counting()));
        return byTip.values().stream().mapToInt(Long::intValue).max().orElse(0);
    }

    /** Goes by the key, since either side may have given the seat to another player since. */
    private static int seatIn(Roster common, Remote remote) {
        return Objects.equals(remote.key(), common.owner(remote.seat())) ? remote.seat() : common.seatOf(remote.key());
    }

    private static boolean isElector(Roster common, Remote remote) {
        return Seats.has(~common.evicted(), seatIn(common, remote));
    }

    private static boolean mayPlayAfter(Roster common, Remote remote) {
        return isElector(common, remote) || (common.free() != 0 && seatIn(common, remote) < 0);
    }

    private long newcomers(long seats, Roster common) {
        return Seats.list(seats).stream()
                .filter(seat -> !common.hasSameOwner(seat, history.roster()))
                .mapToLong(Seats::of)
                .sum();
    }

    private boolean isConvicted(Remote remote) {
        return Seats.has(convictions.seats(), remote.seat());
    }

    private boolean hasParted(@Nullable Decision its) {
        return its != null
                && (its.verdict().number() <= history.length()
                        || (members.isActing() && Seats.has(its.verdict().removed(), members.seat())));
    }

    /** A peer that has a stint to lose gives its silent fellows the benefit of the doubt, until it would secede. */
    private boolean playsOnOwnSide(Remote remote, @Nullable Decision its, int number) {
        boolean isPresent = Seats.has(members.present() & ~members.retired(), remote.seat());
        long patienceNs = members.isActing() && isPresent
                ? Timings.SECESSION_TIMEOUTS * rules.revealTimeout().toNanos()
                : 0;
        if (remote.seat() < 0
                || !(remote.status().isActing() || (isPresent && hasYetToHearOfItsAdmission(remote)))
                || (remote.isSilent() && remote.silenceNs() > patienceNs)) {
            return false;
        }
        if (its != null) {
            return its.verdict().number() > number;
        }
        return isPresent;
    }

    /** It may be playing by now, and would be left alone in a history that this peer gave up. */
    private boolean hasYetToHearOfItsAdmission(Remote remote) {
        int number = history.numberOf(remote.status().tip());
        return !remote.isSilent()
                && number >= 0
                && number < history.roster().spell(remote.seat()).verdict();
    }

    private boolean isEstablished(int seat) {
        long thenTick = tick.getAsLong() - (long) Timings.NEWCOMER_SECONDS * rules.tickRate();
        Spell then = history.roster().spell(seat).at(thenTick);
        return then.presence() != Turn.Presence.FREE
                && Objects.equals(
                        history.rosterAt(then.verdict()).owner(seat),
                        history.roster().owner(seat));
    }
}
