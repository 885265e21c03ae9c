package dev.lightcone.internal.recovery;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskBriefingEncoder;
import dev.lightcone.internal.codecs.wire.AskHashEncoder;
import dev.lightcone.internal.codecs.wire.AskStateEncoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.log.Briefings;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to get the state from one sponsor. With the briefing this peer follows the live logs, so however long the
 * checkpoint takes, no action is missed. It loads its own checkpoint where that will do, and another's only if most
 * present seats vouch for its hash.
 */
public final class Restore {
    private static final long PATIENCE_NS = 2 * Time.SECOND;

    private final Assembly assembly;
    private final Remote sponsor;
    private final Events events;
    private final Time time;
    private final @Nullable Checkpoint own;
    private final boolean needsVouching;
    private long progressNs;
    private long askedNs = Time.NEVER;
    private long fragments;
    private int percent = -1;
    private @Nullable Logs logs;
    private long tick;
    private Hash hash = Hash.ZERO;
    private @Nullable Checkpoint state;
    private long vouching;
    private long denying;
    private boolean hasFailed;

    public Restore(Assembly assembly, Remote sponsor, Checkpoints checkpoints, Events events) {
        this.assembly = assembly;
        this.sponsor = sponsor;
        this.events = events;
        time = assembly.time();
        own = checkpoints.agreed();
        needsVouching = checkpoints.areRegular();
        progressNs = time.nowNs();
        sponsor.channel().expectBulk(Limits.STATE_BYTES);
        AskBriefingEncoder ask = Message.start(new AskBriefingEncoder())
                .tick(own == null ? -1 : own.tick())
                .putHash(own == null ? hash.bytes() : own.hash(), 0, Wire.HASH_LENGTH);
        sponsor.channel().send(Message.of(ask));
    }

    public Remote sponsor() {
        return sponsor;
    }

    /** Returns the logs, once the briefing is here. */
    public @Nullable Logs logs() {
        return logs;
    }

    /** Returns the tick of the checkpoint, once the briefing is here. */
    public long tick() {
        return tick;
    }

    public boolean isOwn() {
        return own != null && state == own;
    }

    public boolean hasFailed() {
        long patienceNs = (logs == null ? PATIENCE_NS / 2 : PATIENCE_NS) + 4 * assembly.roundTripNs();
        return hasFailed || time.since(progressNs) > patienceNs;
    }

    public void onBriefing(Remote from, Message message) {
        if (from != sponsor || logs != null) {
            return;
        }
        hasFailed = true;
        BriefingDecoder briefing = message.read(new BriefingDecoder());
        if (briefing.tip() != assembly.history().tipTag()) {
            return;
        }
        tick = briefing.tick();
        hash = Hash.read(briefing::wrapHash);
        logs = Briefings.read(
                briefing,
                assembly.rules(),
                assembly.signer(),
                assembly.history().roster().stints());
        hasFailed = false;
        progressNs = time.nowNs();
        vouching = Seats.of(sponsor.seat());
        if (own != null && own.tick() == tick && hash.matches(own.hash())) {
            state = own;
        } else {
            sponsor.channel()
                    .send(Message.of(Message.start(new AskStateEncoder()).tick(tick)));
        }
    }

    public void onState(Remote from, Message message) {
        if (from == sponsor && logs != null && state == null) {
            Checkpoint arrived = Checkpoint.of(tick, message.array());
            hasFailed = !hash.matches(arrived.hash());
            state = hasFailed ? null : arrived;
            progressNs = time.nowNs();
        }
    }

    public void onStateHash(int seat, StateHashDecoder report) {
        if (logs != null && report.tick() == tick) {
            if (hash.equals(Hash.read(report::wrapHash))) {
                vouching |= Seats.of(seat);
            } else {
                denying |= Seats.of(seat);
            }
        }
    }

    /** Returns the checkpoint, once it may be loaded. */
    public @Nullable Checkpoint poll() {
        long arrived = sponsor.channel().bulkFragmentsReceived();
        if (arrived != fragments) {
            fragments = arrived;
            progressNs = time.nowNs();
        }
        if (logs == null || hasFailed) {
            return null;
        }
        report(state != null ? 1 : sponsor.channel().bulkProgress());

        long present = assembly.present();
        if (isOwn() || !needsVouching || Seats.isMajority(vouching, present)) {
            return state;
        }
        if (2 * Seats.count(denying & present) >= Seats.count(present)) {
            hasFailed = true;
            String warning = "most peers don't vouch for the checkpoint that seat " + sponsor.seat() + " offered";
            events.add(MatchEvent.Type.WARNING, sponsor.seat(), tick, warning);
        } else if (time.since(askedNs) > 100 * Time.MS + assembly.roundTripNs()) {
            askedNs = time.nowNs();
            Message ask = Message.of(Message.start(new AskHashEncoder()).tick(tick));
            assembly.remotes().send(assembly.voices() & ~vouching & ~denying, ask);
        }
        return null;
    }

    /** Stops taking bulk messages from the sponsor. */
    public void close() {
        sponsor.channel().expectBulk(0);
    }

    private void report(double progress) {
        int step = 5 * (int) (progress * 20);
        if (step > percent) {
            percent = step;
            events.addProgress(sponsor.seat(), tick, progress);
        }
    }
}
