package dev.lightcone.internal.pace;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.PauseDecoder;
import dev.lightcone.internal.codecs.wire.PauseEncoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Agreed stops of the clock. A pause changes no state, so it needs no verdict: its seat signs it, and each peer passes
 * it on once and honours it while that seat's budget lasts. Each also names the time that its seat has used before, so
 * the count survives anyone's restart, and nobody else can add to it.
 */
public final class Pauses {
    private final Rules rules;
    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Notary notary;
    private final MatchClock clock;
    private final Events events;
    private final long[] usedNs = new long[Limits.SEATS];
    private final long[] leftNs = new long[Limits.SEATS];
    /** Of the time used, what this peer took for its own sleep. Its time of day may only have been set forward. */
    private final long[] doubtedNs = new long[Limits.SEATS];

    private final @Nullable Pause[] latest = new Pause[Limits.SEATS];
    private final PauseRequests[] requests;
    private final @Nullable PeerKey[] owners = new PeerKey[Limits.SEATS];
    private long pausing;

    /** The seats whose latest pause is for a stint that hasn't begun here: it may have overtaken the verdict. */
    private long early;

    private long runningNs;

    /** A pause, or with no milliseconds its end. */
    private record Pause(int stint, long tick, int millis, Hash statement, Message signed) {}

    public Pauses(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Notary notary,
            MatchClock clock,
            Events events) {
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.notary = notary;
        this.clock = clock;
        this.events = events;
        requests = new PauseRequests[rules.seats()];
        Arrays.setAll(requests, seat -> new PauseRequests(time));
        Arrays.setAll(owners, history.roster()::owner);
    }

    /** Follows a change of history. Pauses and the time used belong to an owner, so a substitute starts afresh. */
    public void onHistoryChanged() {
        for (int seat = 0; seat < rules.seats(); seat++) {
            PeerKey owner = history.roster().owner(seat);
            if (!Objects.equals(owner, owners[seat])) {
                if (Seats.has(pausing, seat)) {
                    end(seat);
                }
                owners[seat] = owner;
                latest[seat] = null;
                early &= ~Seats.of(seat);
                usedNs[seat] = 0;
                doubtedNs[seat] = 0;
                requests[seat] = new PauseRequests(time);
            }
        }
    }

    public boolean isPaused() {
        return clock.isStopped();
    }

    /** Returns a seat whose pause holds, or -1. */
    public int pauser() {
        return pausing == 0 ? -1 : Seats.first(pausing);
    }

    public boolean pause(Duration duration) {
        int seat = members.seat();
        if (!members.isActing()
                || !clock.isRunning()
                || pausing != 0
                || duration.isNegative()
                || rules.thinkTime().isPresent()) {
            return false;
        }
        Duration budget = Duration.ofNanos(budgetNs(seat));
        long millis = (duration.compareTo(budget) < 0 ? duration : budget).toMillis();
        // Far enough ahead for everyone to hear of it in time.
        long tick = Math.max(
                clock.tick() + 1 + clock.ticks(members.roundTripNs() + Timings.PAUSE_LEAD_NS), tickOf(seat) + 1);
        boolean isAsked = millis > 0 && requests[seat].takeOwnTurn();
        if (isAsked) {
            apply(seat, sign(tick, (int) millis));
        }
        return isAsked;
    }

    public void resume() {
        if (Seats.has(pausing, members.seat())) {
            apply(members.seat(), sign(tickOf(members.seat()), 0));
        }
    }

    public void onPause(Remote from, Message message) {
        PauseDecoder in = message.read(new PauseDecoder());
        int seat = in.seat();
        MalformedException.unless(
                seat < rules.seats() && in.millis() >= 0 && message.length() == PauseDecoder.BLOCK_LENGTH, "a pause");
        Pause last = latest[seat];
        // Two different pauses for one tick end it, wherever they meet: else a liar could stop one peer longer than
        // another.
        boolean endsLast = last != null
                && in.tick() == last.tick
                && last.millis > 0
                && !Arrays.equals(
                        message.array(),
                        0,
                        PauseDecoder.signatureEncodingOffset(),
                        last.signed.array(),
                        0,
                        PauseDecoder.signatureEncodingOffset());
        // What one honest peer has taken from the seat, all must take from that peer.
        boolean isDirect = from.seat() == seat;
        long window = clock.ticks(Timings.PAUSE_NOTICE_NS) * (isDirect ? 1L : 2L);
        boolean isSoon = in.tick() <= tickOf(seat)
                || in.millis() == 0
                || (clock.isRunning() && Math.abs(in.tick() - clock.tick()) <= window);
        Hash statement = statement(seat, in.stint(), in.tick(), in.millis(), in.usedMillis());
        boolean isNews = endsLast || (budgetNs(seat) > 0 && !requests[seat].has(statement));
        // A peer that has yet to learn of the seat's claim can't check its signature.
        PeerKey owner = history.roster().owner(seat);
        if (owner == null
                || !isNews
                || !isSoon
                || from.seat() < 0
                || rules.thinkTime().isPresent()
                || (isDirect && !requests[seat].takeTurn())) {
            return;
        }
        MalformedException.unless(
                notary.isSignedBy(owner, statement, Wire.bytes(in::wrapSignature)), "a pause's signature");
        usedNs[seat] = Math.max(usedNs[seat], in.usedMillis() * Time.MS);
        Pause pause = new Pause(in.stint(), in.tick(), endsLast ? 0 : in.millis(), statement, message);
        if (endsLast || in.tick() > tickOf(seat)) {
            apply(seat, pause);
        } else {
            // Overtaken, but it has used up budget wherever it came first, and so must here.
            passOn(seat, pause);
            leftNs[seat] = Math.min(leftNs[seat], budgetNs(seat));
        }
    }

    /** Tells a seat that has just come what each seat has used, and of pauses that it would take for lateness. */
    public void tell(int newcomer) {
        for (int seat = 0; seat < rules.seats(); seat++) {
            Pause pause = latest[seat];
            if (pause != null && (pause.millis == 0 || Seats.has(pausing, seat))) {
                remotes.send(Seats.of(newcomer), pause.signed);
            }
        }
    }

    /** Called once per poll. */
    public void update() {
        runningNs = clock.isStopped() ? runningNs : time.nowNs();
        for (long s = early; s != 0; s &= s - 1) {
            begin(Seats.first(s));
        }
        for (long s = pausing; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            if (clock.isStopped()) {
                count(seat);
            }
            // Whoever heard of a pause late, or slept through its end, goes on with the others.
            boolean isLeftBehind = time.since(runningNs) > Timings.SILENCE_NS && clock.haveMostPassed(tickOf(seat));
            if (isSpent(seat) || !isInItsStint(seat) || isLeftBehind) {
                if (seat == members.seat()) {
                    resume();
                } else {
                    end(seat);
                }
            }
        }
    }

    private void count(int seat) {
        long elapsedNs = Math.min(leftNs[seat], time.elapsedNs() + time.sleptNs());
        usedNs[seat] += elapsedNs;
        leftNs[seat] -= elapsedNs;
        // It grows by a sleep, and once no time is left, shrinks by the time awake.
        doubtedNs[seat] = Math.max(0, doubtedNs[seat] + elapsedNs - time.elapsedNs());
    }

    /** A peer that went on alone would take the others for late, so they have the benefit of its doubt. */
    private boolean isSpent(int seat) {
        return leftNs[seat] <= 0 && (seat == members.seat() || doubtedNs[seat] == 0 || !clock.areMostStopped());
    }

    private void apply(int seat, Pause pause) {
        latest[seat] = pause;

        early = pause.millis > 0 ? early | Seats.of(seat) : early & ~Seats.of(seat);
        boolean hasBegun = pause.millis > 0 && begin(seat);
        if (!hasBegun && Seats.has(pausing, seat)) {
            end(seat);
        }
        passOn(seat, pause);
    }

    private void passOn(int seat, Pause pause) {
        usedNs[seat] = Math.max(usedNs[seat], requests[seat].add(pause.statement));
        remotes.send(remotes.audible() | members.present(), pause.signed);
    }

    private boolean begin(int seat) {
        if (!isInItsStint(seat)) {
            return false;
        }
        Pause pause = Objects.requireNonNull(latest[seat]);
        leftNs[seat] = Math.min(pause.millis * Time.MS, budgetNs(seat));
        early &= ~Seats.of(seat);
        pausing |= Seats.of(seat);
        events.add(MatchEvent.Type.PAUSED, seat, pause.tick, "");
        stopClock();
        return true;
    }

    private boolean isInItsStint(int seat) {
        Pause pause = latest[seat];
        return pause != null && pause.stint == stintOf(seat);
    }

    private long stintOf(int seat) {
        Stint stint = history.roster().spell(seat).stint();
        return stint == null ? Long.MIN_VALUE : stint.tag();
    }

    private Pause sign(long tick, int millis) {
        int seat = members.seat();
        int stint = (int) stintOf(seat);
        int usedMillis = (int) (usedNs[seat] / Time.MS);
        PauseEncoder out = Message.start(new PauseEncoder())
                .seat((short) seat)
                .tick(tick)
                .millis(millis)
                .usedMillis(usedMillis)
                .stint(stint);
        Hash statement = statement(seat, stint, tick, millis, usedMillis);
        out.putSignature(notary.sign(statement), 0, Signer.SIGNATURE_LENGTH);
        return new Pause(stint, tick, millis, statement, Message.of(out));
    }

    private Hash statement(int seat, int stint, long tick, int millis, int usedMillis) {
        return notary.statement(PauseEncoder.TEMPLATE_ID, Hash.ZERO, seat, stint, tick, millis, usedMillis);
    }

    private void end(int seat) {
        pausing &= ~Seats.of(seat);
        stopClock();
        if (pausing == 0) {
            events.add(MatchEvent.Type.RESUMED, seat, tickOf(seat), "");
        }
    }

    private void stopClock() {
        clock.stopBefore(
                Seats.list(pausing).stream().mapToLong(this::tickOf).min().orElse(Long.MAX_VALUE));
    }

    private long tickOf(int seat) {
        Pause pause = latest[seat];
        return pause == null ? -1 : pause.tick;
    }

    private long budgetNs(int seat) {
        return Math.max(0, rules.pauseLimit().toNanos() - usedNs[seat]);
    }
}
