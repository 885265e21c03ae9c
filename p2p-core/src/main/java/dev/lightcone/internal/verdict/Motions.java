package dev.lightcone.internal.verdict;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.MotionDecoder;
import dev.lightcone.internal.codecs.wire.MotionEncoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.KickRule;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The players' calls to take a seat from its owner. Each is signed, and every voter passes it on, so all come to the
 * same count. One that carries makes a present seat unwanted, and then has it released.
 */
public final class Motions {
    private static final long LIFE_NS = Timings.MOTION_SECONDS * Time.SECOND;

    private record Motion(boolean bans, long tick, long heardNs) {}

    /** All that has been moved against one owner. */
    private static final class Case {
        final Map<PeerKey, Motion> byMover = new HashMap<>();
        boolean bans;
        long carriedNs = Time.NEVER;

        /** The verdict that began the seat's spell when this was last looked at, and when it last came back. */
        int spell;

        long returnedNs = Time.NEVER;

        /** When it was last seen to be waiting for the seat's removal. */
        long presentNs = Time.NEVER;

        Case(int spell) {
            this.spell = spell;
        }

        /** A motion to free the seat may overtake its removal, but doesn't outlast its return. */
        void onPresent(int sinceVerdict, long nowNs) {
            presentNs = nowNs;
            if (sinceVerdict != spell) {
                spell = sinceVerdict;
                returnedNs = nowNs;
                carriedNs = bans ? carriedNs : Time.NEVER;
            }
        }
    }

    private final Rules rules;
    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Notary notary;
    private final Events events;
    private final LongSupplier ownTick;
    private final Map<PeerKey, Case> cases = new HashMap<>();

    public Motions(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Notary notary,
            Events events,
            LongSupplier ownTick) {
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.notary = notary;
        this.events = events;
        this.ownTick = ownTick;
    }

    /** Makes this player's own motion, and returns whether it counts. */
    public boolean move(int seat, boolean bans) {
        PeerKey owner = history.roster().owner(seat);
        if (owner == null
                || !members.isActing()
                || !hasSay(members.seat(), seat)
                || (!bans && Seats.has(members.present(), seat))) {
            return false;
        }
        Case against = cases.get(owner);
        Motion last = against == null ? null : against.byMover.get(members.key());
        // No tick passes in a pause or a long turn, and yet a motion that is made again must be newer than the last.
        long tick = Math.max(ownTick.getAsLong(), last == null ? 0 : last.tick + 1);
        if (!isNews(new Motion(bans, tick, time.nowNs()), last)) {
            return true;
        }
        MotionEncoder out = Message.start(new MotionEncoder())
                .mover((short) members.seat())
                .bans(Wire.flag(bans))
                .tick(tick);
        out.putOwner(owner.bytes(), 0, PeerKey.LENGTH)
                .putSignature(notary.sign(statement(owner, bans, tick)), 0, Signer.SIGNATURE_LENGTH);
        take(Message.of(out));
        return true;
    }

    public void onMotion(Remote from, Message message) {
        if (from.seat() >= 0) {
            take(message);
        }
    }

    /** Returns the seats whose kick has carried. */
    public long kicked() {
        long kicked = 0;
        if (!cases.isEmpty()) {
            for (Verdict.Release release : carried()) {
                kicked |= release.bans() ? Seats.of(release.seat()) : 0;
            }
        }
        return kicked;
    }

    /** Returns the releases that this peer would approve. */
    List<Verdict.Release> carried() {
        return releases(it -> true);
    }

    /** Returns those to ask for. Asking ends soon, since rounds that decide nothing grow ever longer. */
    List<Verdict.Release> wish() {
        return cases.isEmpty()
                ? List.of()
                : releases(it -> time.since(Math.max(it.carriedNs, it.presentNs)) < Timings.SEAT_REQUEST_NS).stream()
                        .filter(it -> !Seats.has(members.present(), it.seat()))
                        .toList();
    }

    /** Nothing stays carried at a peer without a stint, which may be led through a history where a liar is the quorum. */
    void onChange() {
        if (!members.isActing()) {
            cases.values().forEach(it -> it.carriedNs = Time.NEVER);
        }
    }

    /** Follows the roster. Cases are kept while their owners are, so that no old motion counts twice. */
    void update() {
        if (!cases.isEmpty()) {
            Roster roster = history.roster();
            cases.keySet().removeIf(owner -> roster.seatOf(owner) < 0);
            cases.forEach((owner, it) -> {
                int seat = roster.seatOf(owner);
                if (Seats.has(roster.present(), seat)) {
                    it.onPresent(roster.spell(seat).verdict(), time.nowNs());
                }
            });
        }
    }

    private void take(Message message) {
        MotionDecoder in = message.read(new MotionDecoder());
        Roster roster = history.roster();
        PeerKey mover = roster.owner(in.mover());
        PeerKey owner = new PeerKey(Wire.bytes(in::wrapOwner));
        int seat = roster.seatOf(owner);
        Motion motion = new Motion(in.bans() == Flag.YES, in.tick(), time.nowNs());
        if (mover == null || seat < 0 || !hasSay(in.mover(), seat)) {
            return;
        }
        Case against = cases.computeIfAbsent(
                owner, unused -> new Case(roster.spell(seat).verdict()));
        if (isNews(motion, against.byMover.get(mover))) {
            MalformedException.unless(
                    message.length() == MotionDecoder.BLOCK_LENGTH
                            && notary.isSignedBy(
                                    mover, statement(owner, motion.bans, motion.tick), Wire.bytes(in::wrapSignature)),
                    "a motion");
            against.byMover.put(mover, motion);
            remotes.send(roster.present() | Seats.of(seat), message);
            tell(in.mover(), seat, motion.bans, count(against, motion.bans));
        }
    }

    /** Returns how many more must ask, having let the case carry if none. */
    private int count(Case against, boolean bans) {
        Roster roster = history.roster();
        long movers = 0;
        for (Map.Entry<PeerKey, Motion> it : against.byMover.entrySet()) {
            int mover = roster.seatOf(it.getKey());
            boolean counts = mover >= 0
                    && time.since(it.getValue().heardNs) < LIFE_NS
                    && (it.getValue().bans || (!bans && it.getValue().heardNs > against.returnedNs));
            movers |= counts ? Seats.of(mover) : 0;
        }
        int lacking = KickRule.lacking(rules.kicks(), roster, movers);
        if (lacking == 0 && members.isActing()) {
            against.bans = bans || (against.bans && time.since(against.carriedNs) < LIFE_NS);
            against.carriedNs = time.nowNs();
        }
        return lacking;
    }

    private void tell(int mover, int seat, boolean bans, int lacking) {
        events.add(
                MatchEvent.Type.MOTION,
                bans ? MatchEvent.Reason.KICKED : MatchEvent.Reason.NONE,
                seat,
                ownTick.getAsLong(),
                KickRule.describe(mover, seat, bans, lacking));
    }

    private boolean isNews(Motion motion, @Nullable Motion last) {
        boolean isFresh = motion.tick >= ownTick.getAsLong() - (long) Timings.MOTION_SECONDS * rules.tickRate();
        if (last == null || !isFresh) {
            return isFresh;
        }
        return (motion.bans && !last.bans && motion.tick >= last.tick)
                || (motion.tick > last.tick && time.since(last.heardNs) > Timings.MOTION_INTERVAL_NS);
    }

    private boolean hasSay(int mover, int seat) {
        return KickRule.hasSay(rules.kicks(), history.roster(), mover, seat);
    }

    private List<Verdict.Release> releases(Predicate<Case> condition) {
        return cases.entrySet().stream()
                .filter(it -> time.since(it.getValue().carriedNs) < LIFE_NS && condition.test(it.getValue()))
                .map(it -> new Verdict.Release(history.roster().seatOf(it.getKey()), it.getValue().bans))
                .filter(it -> it.seat() >= 0)
                .sorted(Comparator.comparingInt(Verdict.Release::seat))
                .toList();
    }

    private Hash statement(PeerKey owner, boolean bans, long tick) {
        return notary.statement(MotionEncoder.TEMPLATE_ID, new Hash(owner.bytes()), bans ? 1 : 0, tick);
    }
}
