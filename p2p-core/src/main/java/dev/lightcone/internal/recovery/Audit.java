package dev.lightcone.internal.recovery;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskHashDecoder;
import dev.lightcone.internal.codecs.wire.AskHashEncoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.suspicion.Witnesses;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compares checkpoint hashes with peers that hold the same verdicts, and settles a difference by majority. */
public final class Audit {

    private final Rules rules;
    private final History history;
    private final Members members;
    private final Remotes remotes;

    private final Checkpoints checkpoints;
    private final Reporter reporter;
    private final Witnesses witnesses;
    private final Events events;
    private final Time time;

    /** By seat, a hash that came before this peer had its own. */
    private final long[] earlyTicks = new long[Limits.SEATS];

    private final byte[][] earlyHashes = new byte[Limits.SEATS][Wire.HASH_LENGTH];
    private final byte[] hash = new byte[Wire.HASH_LENGTH];
    private long early;
    private long named;
    private @Nullable Dispute dispute;
    private long askedNs;
    private String summary = "";

    /** What this peer must do about a dispute. */
    public enum Ruling {
        NOTHING,
        REPAIR,
        STOP
    }

    public Audit(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Checkpoints checkpoints,
            Reporter reporter,
            Witnesses witnesses,
            Events events) {
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.checkpoints = checkpoints;
        this.reporter = reporter;
        this.witnesses = witnesses;
        this.events = events;
    }

    public boolean isDisputing() {
        return dispute != null;
    }

    /** Returns where the states parted in the last dispute, and where its report is. */
    public String summary() {
        return summary;
    }

    public void onAskHash(Remote from, Message ask) {
        long tick = ask.read(new AskHashDecoder()).tick();
        Message answer = checkpoints.hashMessage(tick, history.tipTag());
        if (answer != null) {
            from.channel().send(answer);
        }
    }

    /** Only a sender on this peer's history counts: a verdict that only one of them knows may change the state. */
    public void onStateHash(int seat, StateHashDecoder report, World<?> world) {
        long tick = report.tick();
        if (report.tip() != history.tipTag() || seat < 0) {
            return;
        }
        if (tick <= checkpoints.hashedTick()) {
            report.getHash(hash, 0, hash.length);
            compare(seat, tick, hash, world);
        } else if (!Seats.has(early, seat) || world.isOver() || tick > earlyTicks[seat] + lagLimitTicks()) {
            early |= Seats.of(seat);
            earlyTicks[seat] = tick;
            report.getHash(earlyHashes[seat], 0, Wire.HASH_LENGTH);
        }
    }

    /** Called once the hash of this peer's newest checkpoint is ready. */
    public void onCheckpoint(World<?> world) {
        for (long s = early; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            if (earlyTicks[seat] <= checkpoints.latestTick()) {
                early &= ~Seats.of(seat);
                compare(seat, earlyTicks[seat], earlyHashes[seat], world);
            }
        }
    }

    public void onVerdict(Verdict verdict) {
        if (!verdict.removals().isEmpty()) {
            early = 0;
        }
        verdict.admissions().forEach(admission -> named &= ~Seats.of(admission.seat()));
        if (verdict.removals().stream().anyMatch(removal -> Reasons.isCheat(removal.reason()))) {
            endDispute(); // That was the cause, and whoever believed another story restores.
        }
    }

    /** Called when this peer gives up its state. */
    public void reset() {
        early = 0;
        named = 0;
        endDispute();
    }

    public Ruling poll(Logs logs, long convicted) {
        Dispute current = dispute;
        if (current == null) {
            return Ruling.NOTHING;
        }
        long agreeing = checkpoints.agreeing(current.tick) | members.self();
        long ageNs = time.since(current.openedNs);
        if (time.since(askedNs) > Timings.ANSWER_SLACK_NS + members.roundTripNs()) {
            ask(current, agreeing);
        }

        Dispute.Majority majority = current.majority(agreeing, history.roster());
        Checkpoint agreed = checkpoints.agreed();
        if (agreed != null && agreed.tick() > current.tick) {
            majority = Dispute.Majority.OURS; // Most share a later state, whether or not they can answer for this one.
        }
        boolean lacksWitness = majority == Dispute.Majority.NOBODY && showWitnesses(current);
        // Witnesses need time to expose a cheater, and the other side needs this one's state for its report.
        boolean isInformed =
                time.since(current.waitingSinceNs()) > Timings.SHORTEST_DISPUTE_NS + 4 * members.roundTripNs()
                        && convicted == 0
                        && majority != Dispute.Majority.UNDECIDED
                        && (reporter.hasTheirs() || !Seats.has(remotes.audible(), current.opponent))
                        && Arrays.stream(remotes.all())
                                .allMatch(remote -> remote.channel().isBulkIdle() || remote.isSilent());
        // The removal of a cheater, or of a juror that has gone, ends the dispute, and may take as long as a secession.
        boolean awaitsVerdict = convicted != 0 || lacksWitness || majority == Dispute.Majority.UNDECIDED;
        long verdictNs = awaitsVerdict
                ? (Timings.SECESSION_TIMEOUTS + 2) * rules.revealTimeout().toNanos()
                : 0;
        if (majority == Dispute.Majority.UNDECIDED
                && Seats.count(agreeing & members.present()) > Seats.count(current.differing())) {
            majority = Dispute.Majority.OURS;
        }
        return isInformed || ageNs > Timings.DISPUTE_NS + verdictNs ? settle(current, majority, logs) : Ruling.NOTHING;
    }

    /**
     * Stopping is for good, so all of the other side first see the logs' heads: the opponent may be the liar. Returns
     * whether one of them can't be heard, and so has yet to come back or be removed.
     */
    private boolean showWitnesses(Dispute current) {
        long unshown = current.takeUnshown();
        long unheard = current.differing() & members.present() & ~members.retired() & ~remotes.audible();
        if (unshown != 0) {
            witnesses.show(members.present(), unshown);
        }
        if ((unshown | unheard) != 0) {
            current.restartWait(time.nowNs());
        }
        return unheard != 0;
    }

    private void endDispute() {
        dispute = null;
        reporter.close();
    }

    private void compare(int seat, long tick, byte[] theirs, World<?> world) {
        byte[] ours = checkpoints.hashAt(tick);
        if (ours == null) {
            return;
        }
        if (Arrays.equals(ours, theirs)) {
            checkpoints.confirm(tick, seat, members);
            return;
        }
        if (!Seats.has(members.present() & ~members.retired(), seat)) {
            return; // An absent seat can confirm a state, but not dispute one.
        }
        if (!checkpoints.areRegular() && !(world.isOver() && tick == world.settledTick())) {
            return; // The others have no checkpoint of this tick, so one liar would make a tie.
        }
        Dispute current = dispute;
        if (current == null && !Seats.has(named, seat)) {
            byte[] evidence = reporter.capture(tick, world);
            current = new Dispute(tick, time.nowNs(), seat, members.present(), evidence, checkpoints.agreed());
            dispute = current;
            reporter.open(current);
            askedNs = Time.NEVER;
        }
        if (current != null && current.tick == tick) {
            current.onDiffering(seat, new Hash(theirs));
        }
    }

    private void ask(Dispute current, long agreeing) {
        Message ours = checkpoints.hashMessage(current.tick, history.tipTag());
        if (askedNs == Time.NEVER && ours != null) {
            remotes.send(members.present(), ours);
            witnesses.show(members.present(), Seats.of(current.opponent));
        }
        askedNs = time.nowNs();
        long unheard = current.unheard(agreeing, members.present()) & members.voices();
        remotes.send(unheard, Message.of(Message.start(new AskHashEncoder()).tick(current.tick)));
        reporter.askOpponent(current);
    }

    private Ruling settle(Dispute settled, Dispute.Majority majority, Logs logs) {
        endDispute();
        Reporter.Summary report = reporter.write(settled, logs);
        summary = "at tick " + report.tick() + ": " + report.text();
        long culprits = majority == Dispute.Majority.THEIRS ? members.self() : settled.differing() & ~named;
        for (long s = culprits; s != 0; s &= s - 1) {
            events.add(MatchEvent.Type.DESYNC, Seats.first(s), report.tick(), report.text());
        }
        named |= settled.differing() & members.present();
        return switch (majority) {
            case OURS -> Ruling.NOTHING;
            case THEIRS -> Ruling.REPAIR;
            case NOBODY, UNDECIDED -> Ruling.STOP;
        };
    }

    /** A peer that trails keeps the older hash, or it would never reach one; but not for ever. */
    private long lagLimitTicks() {
        return 2L * rules.horizonTicks();
    }
}
