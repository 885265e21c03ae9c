package dev.lightcone.internal.referee;

import dev.lightcone.KickPolicy;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.MovedDecoder;
import dev.lightcone.internal.codecs.wire.MovedEncoder;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.KickRule;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.HashMap;
import java.util.Map;

/** Counts the players' calls to take a seat from its owner, by the rules' policy, and carries out those that pass. */
final class Kicks {
    private static final long LIFE_NS = Timings.MOTION_SECONDS * Time.SECOND;

    private record Call(PeerKey mover, PeerKey owner, boolean bans) {}

    private final KickPolicy policy;
    private final Time time;
    private final Feed feed;
    private final Remotes remotes;
    private final Presences presences;
    private final Map<Call, Long> heardNs = new HashMap<>();

    Kicks(KickPolicy policy, Time time, Feed feed, Remotes remotes, Presences presences) {
        this.policy = policy;
        this.time = time;
        this.feed = feed;
        this.remotes = remotes;
        this.presences = presences;
    }

    void onMoved(Remote from, MovedDecoder moved) {
        Roster roster = feed.roster();
        int seat = moved.seat();
        boolean bans = moved.bans() == Flag.YES;
        PeerKey owner = roster.owner(seat);
        if (owner == null
                || !KickRule.hasSay(policy, roster, from.seat(), seat)
                || (!bans && Seats.has(roster.present(), seat))) {
            return;
        }
        heardNs.values().removeIf(atNs -> time.since(atNs) > LIFE_NS);
        Call call = new Call(from.key(), owner, bans);
        if (time.since(heardNs.getOrDefault(call, Time.NEVER)) < Timings.MOTION_INTERVAL_NS) {
            return;
        }
        heardNs.put(call, time.nowNs());
        long movers = 0;
        for (Call it : heardNs.keySet()) {
            int mover = roster.seatOf(it.mover);
            movers |= it.owner.equals(owner) && (it.bans || !bans) && mover >= 0 ? Seats.of(mover) : 0;
        }
        int lacking = KickRule.lacking(policy, roster, movers);
        remotes.send(
                presences.heard(),
                Message.of(Message.start(new MovedEncoder())
                        .mover((short) from.seat())
                        .seat((short) seat)
                        .bans(Wire.flag(bans))
                        .lacking((short) lacking)));
        if (lacking == 0) {
            heardNs.keySet().removeIf(it -> it.owner.equals(owner));
            presences.release(seat, bans);
        }
    }
}
