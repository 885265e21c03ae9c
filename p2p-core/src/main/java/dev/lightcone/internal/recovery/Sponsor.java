package dev.lightcone.internal.recovery;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskBriefingDecoder;
import dev.lightcone.internal.codecs.wire.BriefingEncoder;
import dev.lightcone.internal.codecs.wire.StateEncoder;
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
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Brings other peers back: first a briefing on all since a checkpoint, then, if they lack it, that checkpoint. */
public final class Sponsor {
    private static final long ASK_INTERVAL_NS = 250 * Time.MS;
    private static final long OFFER_NS = 20 * Time.SECOND;

    private final Assembly assembly;
    private final Checkpoints checkpoints;
    private final Time time;
    private final long[] briefedNs = new long[Limits.SEATS];
    private final @Nullable Offer[] offers = new Offer[Limits.SEATS];

    /** A copy of a checkpoint, since the original is soon overwritten. */
    private record Offer(long tick, Hash hash, Message state) {}

    public Sponsor(Assembly assembly, Checkpoints checkpoints) {
        this.assembly = assembly;
        this.checkpoints = checkpoints;
        time = assembly.time();
        Arrays.fill(briefedNs, Time.NEVER);
    }

    /** This peer must be acting, with its own log signed to its end. */
    public void onAskBriefing(Remote from, AskBriefingDecoder ask, Logs logs, World<?> world) {
        int seat = from.seat();
        if (!assembly.mayInform(from)
                || Seats.has(assembly.present(), seat)
                || !from.channel().isBulkIdle()
                || time.since(briefedNs[seat]) < ASK_INTERVAL_NS) {
            return;
        }
        briefedNs[seat] = time.nowNs();
        long tick = ask.tick();
        Hash hash = Hash.read(ask::wrapHash);
        byte[] ours = checkpoints.hashAt(tick);
        if (ours == null || !hash.matches(ours) || !canBrief(logs, tick)) {
            Offer offer = offer(world);
            offers[seat] = offer;
            tick = offer.tick;
            hash = offer.hash;
        }
        if (canBrief(logs, tick)) {
            BriefingEncoder briefing = Message.start(new BriefingEncoder())
                    .tip(assembly.history().tipTag())
                    .tick(tick)
                    .putHash(hash.bytes(), 0, Wire.HASH_LENGTH);
            Briefings.write(logs, assembly.rules().seats(), assembly.present(), tick, briefing);
            from.channel().sendBulk(Message.of(briefing));
        }
    }

    public void onAskState(Remote from, long tick) {
        Offer offer = from.seat() < 0 ? null : offers[from.seat()];
        if (offer != null && offer.tick == tick) {
            offers[from.seat()] = null;
            from.channel().sendBulk(offer.state);
        }
    }

    /** Lets go of copies that nobody came for. */
    public void poll() {
        for (int seat = 0; seat < assembly.rules().seats(); seat++) {
            if (offers[seat] != null && time.since(briefedNs[seat]) > OFFER_NS) {
                offers[seat] = null;
            }
        }
    }

    private boolean canBrief(Logs logs, long tick) {
        return Briefings.canBrief(logs, assembly.rules().seats(), assembly.present(), tick);
    }

    private Offer offer(World<?> world) {
        Checkpoint checkpoint;
        if (checkpoints.areRegular()) {
            checkpoint = checkpoints.latest();
        } else {
            checkpoint = new Checkpoint();
            checkpoint.capture(world);
        }
        for (Offer offer : offers) {
            if (offer != null && offer.hash.matches(checkpoint.hash())) {
                return offer;
            }
        }
        byte[] bytes = Arrays.copyOf(checkpoint.array(), checkpoint.length());
        Message state = new Message(StateEncoder.TEMPLATE_ID, bytes, bytes.length);
        return new Offer(checkpoint.tick(), new Hash(checkpoint.hash()), state);
    }
}
