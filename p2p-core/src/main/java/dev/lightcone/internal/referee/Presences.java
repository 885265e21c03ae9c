package dev.lightcone.internal.referee;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.FollowDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.SeatState;
import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who owns each seat of a refereed match, and who is present. The referee alone decides that, and its feed says so. */
final class Presences {
    private final Rules rules;
    private final Time time;
    private final Feed feed;
    private final FeedWriter writer;
    private final Remotes remotes;
    private final long timeoutNs;
    private final @Nullable Visit[] visits;
    private final int[] formerVisits;
    private final Ration[] rations;
    private final int[] removals;
    private final long[] changedNs;

    Presences(Rules rules, Time time, Feed feed, FeedWriter writer, Remotes remotes) {
        this.rules = rules;
        this.time = time;
        this.feed = feed;
        this.writer = writer;
        this.remotes = remotes;
        // One lost packet is no absence, however short the rules' timeout.
        timeoutNs = Math.max(rules.revealTimeout().toNanos(), 3 * Timings.FLOW_INTERVAL_NS);
        visits = new Visit[rules.seats()];
        formerVisits = new int[rules.seats()];
        rations = new Ration[rules.seats()];
        Arrays.setAll(rations, seat -> new Ration(time, Time.SECOND));
        removals = new int[rules.seats()];
        changedNs = new long[rules.seats()];
        Arrays.fill(changedNs, time.nowNs());
        seatMembers();
    }

    @Nullable
    Visit visit(int seat) {
        return seat < 0 ? null : visits[seat];
    }

    long present() {
        return feed.roster().present();
    }

    /** Returns the seats whose peers the referee hasn't lost touch with. */
    long heard() {
        long heard = 0;
        for (int seat = 0; seat < visits.length; seat++) {
            Visit visit = visits[seat];
            heard |= visit != null && visit.silenceNs() <= timeoutNs ? Seats.of(seat) : 0;
        }
        return heard;
    }

    /** Returns whether every owner has said goodbye, or can't come back. */
    boolean isAbandoned() {
        Roster roster = feed.roster();
        return roster.present() == 0
                && Seats.list(roster.absent()).stream()
                        .allMatch(seat -> roster.spell(seat).reason() == Reason.LEFT && visits[seat] == null);
    }

    /** Called when somebody has entered the room, or a seat has changed hands. */
    void seatMembers() {
        remotes.seat(feed.roster().owners(), PeerKey.NOBODY);
    }

    void onFollow(Remote from, FollowDecoder follow) {
        int seat = from.seat();
        Visit visit = visits[seat];
        boolean isFirst = visit == null && formerVisits[seat] == 0;
        if (visit == null || visit.feeder.visit() != follow.visit()) {
            if (follow.visit() == formerVisits[seat]) {
                return; // a straggler
            }
            endVisit(seat);
            visit = new Visit(
                    from, remotes.packet(), time, Time.SECOND / rules.tickRate(), feed, follow.visit(), rations[seat]);
            visits[seat] = visit;
        }
        // One that comes from the lobby has no state to give up.
        if (visit.onFollow(follow) && (!isFirst || feed.hasBegun())) {
            remove(seat, Reason.RETIRED);
        }
    }

    void onGoodbye(int seat) {
        endVisit(seat);
        remove(seat, Reason.LEFT);
        SeatState state = feed.roster().state(seat);
        if (state.presence() == Turn.Presence.ABSENT && state.reason() != Reason.LEFT) {
            writer.change(state.removed(Reason.LEFT, false));
        }
    }

    /** Gives a newcomer the lowest free seat, of which there must be one. */
    void claim(PeerKey key, Profile profile) {
        int seat = Seats.first(feed.roster().open());
        removals[seat] = 0;
        writer.change(feed.roster().state(seat).ownedBy(key, profile));
        seatMembers();
    }

    void release(int seat, boolean bans) {
        Roster roster = feed.roster();
        if (bans || Seats.has(roster.evicted(), seat)) {
            writer.ban(Objects.requireNonNull(roster.owner(seat)));
        }
        endVisit(seat);
        remove(seat, Reason.KICKED);
        writer.change(feed.roster().state(seat).ownedBy(null, Profile.named("")));
        seatMembers();
    }

    /** Removes those whom the referee has lost touch with. Called as a tick is closed: until then they hold nothing up. */
    void removeSilent() {
        for (long s = present() & ~heard(); s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            if (time.since(changedNs[seat]) > timeoutNs) {
                boolean isEvicted = ++removals[seat] >= rules.removalLimit();
                changedNs[seat] = time.nowNs();
                writer.change(feed.roster().state(seat).removed(Reason.SILENT, isEvicted));
                if (isEvicted) {
                    endVisit(seat);
                }
            }
        }
    }

    /** Takes back the absent seats that have caught up, and returns them. */
    long admit() {
        long admitted = 0;
        for (long s = feed.roster().absent(); s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            Visit visit = visits[seat];
            if (visit != null
                    && visit.silenceNs() < 2 * Timings.FLOW_INTERVAL_NS
                    && visit.isReadyAt(Math.min(feed.roster().spell(seat).firstTick(), feed.headTick()))
                    && time.since(changedNs[seat]) > Timings.RETURN_NS) {
                changedNs[seat] = time.nowNs();
                writer.change(feed.roster().state(seat).admitted());
                admitted |= Seats.of(seat);
            }
        }
        return admitted;
    }

    private void remove(int seat, Reason reason) {
        if (Seats.has(present(), seat)) {
            changedNs[seat] = time.nowNs();
            writer.change(feed.roster().state(seat).removed(reason, false));
        }
    }

    private void endVisit(int seat) {
        Visit visit = visits[seat];
        if (visit != null) {
            formerVisits[seat] = visit.feeder.visit();
            visits[seat] = null;
        }
    }
}
