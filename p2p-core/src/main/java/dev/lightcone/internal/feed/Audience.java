package dev.lightcone.internal.feed;

import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.wire.AttendanceDecoder;
import dev.lightcone.internal.codecs.wire.AttendanceEncoder;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FollowDecoder;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.OutlookDecoder;
import dev.lightcone.internal.codecs.wire.OutlookEncoder;
import dev.lightcone.internal.codecs.wire.Purpose;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The spectators that one peer feeds. It takes a few, and refers the rest to those in turn, so that they form a tree.
 * Nothing here ever waits for one of them.
 */
public final class Audience {
    private static final int PROGRESS_BYTES = 48 * 1024;

    /** How many a player or a spectator feeds. */
    public static final int MOST_FED_BY_A_PEER = 4;

    /** A deeper tree can only be a ring of spectators that feed each other. */
    static final int MOST_DEPTH = 24;

    private static final class Spectator {
        final Remote remote;

        @Nullable
        Feeder feeder;

        @Nullable
        SignedSheet shown;

        @Nullable
        Message sources;

        int spectators;
        long toldNs = Time.NEVER;
        long heardNs;

        Spectator(Remote remote, long nowNs) {
            this.remote = remote;
            heardNs = nowNs;
        }
    }

    private final Transport transport;
    private final Remotes remotes;
    private final Time time;
    private final Door door;
    private final int mostFed;
    private final Supplier<@Nullable SignedSheet> sheets;
    private final Headcount headcount;
    private final List<Spectator> fed = new ArrayList<>();
    private final FlowDecoder flow = new FlowDecoder();
    private final FollowDecoder follow = new FollowDecoder();
    private @Nullable Feed feed;
    private @Nullable Message sources;
    private int depth;
    private int referrals;
    private long stayingSinceNs = Time.NEVER;
    private long progressNs;
    private long progressMark;

    /** The supplier gives what there is to watch; null while this peer doesn't know, or has lost its source. */
    public Audience(
            Transport transport,
            Remotes remotes,
            Time time,
            Door door,
            int mostFed,
            Supplier<@Nullable SignedSheet> sheets) {
        this.transport = transport;
        this.remotes = remotes;
        this.time = time;
        this.door = door;
        this.mostFed = mostFed;
        this.sheets = sheets;
        headcount = new Headcount(time);
    }

    public static boolean wantsToWatch(HelloDecoder hello) {
        return hello.purpose() == Purpose.WATCH || hello.purpose() == Purpose.WATCH_ON;
    }

    public Headcount headcount() {
        return headcount;
    }

    /** Returns how many watch through this peer. */
    public int size() {
        int size = 0;
        for (int i = 0; i < fed.size(); i++) {
            size += 1 + fed.get(i).spectators;
        }
        return size;
    }

    public boolean feeds(Remote remote) {
        return find(remote) != null;
    }

    /** Returns whether a spectator that keeps up has yet to get all that there is. */
    public boolean isOwed() {
        return fed.stream()
                .anyMatch(it -> it.feeder != null && it.feeder.isOwed() && it.remote.quietNs() < Timings.SILENCE_NS);
    }

    /** Asked in each poll once this peer could go. It stays a moment for the feed's end, and longer while a backlog flows fast. */
    public boolean isWorthStayingFor() {
        long delivered = fed.stream()
                .mapToLong(it -> it.feeder == null ? 0 : it.feeder.acked())
                .sum();
        if (stayingSinceNs == Time.NEVER || delivered - progressMark >= PROGRESS_BYTES) {
            stayingSinceNs = stayingSinceNs == Time.NEVER ? time.nowNs() : stayingSinceNs;
            progressNs = time.nowNs();
            progressMark = delivered;
        }
        return isOwed()
                && time.since(progressNs) < Timings.LAST_FEED_NS
                && time.since(stayingSinceNs) < Timings.LAST_BACKLOG_NS;
    }

    /** Sets whom the spectators may ask once this peer has gone. */
    public void setSources(List<Whereabouts> others) {
        Message next = Whereabouts.write(others);
        sources = sources != null && Arrays.equals(sources.array(), next.array()) ? sources : next;
    }

    /** Takes the word of this peer's own source. */
    public void onOutlook(OutlookDecoder outlook) {
        depth = outlook.depth() + 1;
        headcount.onOutlook(outlook.vacancies(), size());
    }

    /** Returns what this peer tells its source, or the other players. */
    public Message attendance() {
        return Message.of(Message.start(new AttendanceEncoder()).spectators(size()));
    }

    public Message outlook(SignedSheet sheet) {
        return Message.of(Message.start(new OutlookEncoder())
                .vacancies(vacancies(sheet))
                .depth((short) Math.min(depth, MOST_DEPTH))
                .isLive(Wire.flag(feed != null && feed.isLive())));
    }

    public void onHello(Remote from, HelloDecoder hello) {
        SignedSheet sheet = sheets.get();
        if (sheet == null || !door.admits(from, hello, sheet.sheet().rules())) {
            return;
        }
        Spectator known = find(from);
        if (known != null) {
            // It may have restarted, and the channel's end says so only once something is sent.
            if (from.channel().isIdle()) {
                known.shown = null;
                known.sources = null;
            }
            known.toldNs = Time.NEVER;
            known.heardNs = time.nowNs();
        } else if (from.seat() >= 0 || sheet.sheet().find(from.key()).isPresent()) {
            door.refuse(from, "this identity has a seat in the match; give a spectator an identity of its own");
        } else if (headcount.isExpected(from.key()) || vacancies(sheet) > headcount.expected()) {
            place(from, sheet);
        } else if (vacancies(sheet) <= 0) {
            int limit = sheet.sheet().rules().spectators();
            door.refuse(
                    from,
                    limit == 0
                            ? "the match allows no spectators; ask the host to open one that does"
                            : "the match allows " + PlainText.count(limit, "spectator") + ", and has no place left");
        }
    }

    /** Sends a spectator on to a peer that can take it, as a guest in a lobby can't. */
    public void refer(Remote from, Remote to) {
        remotes.send(from, Whereabouts.of(to, transport).referral(to.key()));
    }

    /** Takes a frame, and returns false if it isn't from one of these spectators. */
    public boolean onPacket(Remote from, int templateId, DirectBuffer packet) {
        Spectator it = find(from);
        if (it == null) {
            return false;
        }
        switch (templateId) {
            case FlowDecoder.TEMPLATE_ID -> {
                if (it.feeder != null) {
                    it.feeder.onFlow(Wire.frame(packet, flow), packet);
                }
            }
            case FollowDecoder.TEMPLATE_ID -> onFollow(it, Wire.frame(packet, follow));
            case AttendanceDecoder.TEMPLATE_ID -> {
                it.spectators = Math.max(
                        0, Math.min(Wire.frame(packet, new AttendanceDecoder()).spectators(), Short.MAX_VALUE));
                it.heardNs = time.nowNs();
            }
            case GoodbyeDecoder.TEMPLATE_ID -> fed.remove(it);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Passes the feed on, if there is one yet, and returns the work done. */
    public int poll(@Nullable Feed current) {
        feed = current;
        int work = 0;
        for (int i = fed.size() - 1; i >= 0; i--) {
            Spectator it = fed.get(i);
            if (time.since(it.heardNs) > Timings.SOURCE_PATIENCE_NS || !remotes.contains(it.remote)) {
                fed.remove(i);
            } else {
                // A referee may have the next match before the last one's spectators have its end.
                it.feeder = it.feeder != null && (it.feeder.feed() == feed || it.feeder.isOwed()) ? it.feeder : null;
                work += it.feeder == null ? 0 : it.feeder.poll(0);
                tell(it);
            }
        }
        return work;
    }

    private int vacancies(SignedSheet sheet) {
        return headcount.vacancies(sheet.sheet().rules().spectators(), size());
    }

    private void place(Remote newcomer, SignedSheet sheet) {
        if (fed.size() < mostFed) {
            fed.add(new Spectator(newcomer, time.nowNs()));
            headcount.onArrived(newcomer.key());
            return;
        }
        List<Spectator> awake = fed.stream()
                .filter(it -> time.since(it.heardNs) < Timings.SILENCE_NS)
                .toList();
        if (!awake.isEmpty()) {
            // In turn rather than to the least crowded, which a spectator that feeds nobody would always be.
            Remote next = awake.get(Math.floorMod(referrals++, awake.size())).remote;
            headcount.expect(newcomer.key());
            remotes.send(next, Whereabouts.of(newcomer, transport).introduction());
            remotes.send(newcomer, Whereabouts.of(next, transport).referral(sheet.origin()));
            remotes.release(newcomer);
        }
    }

    private void onFollow(Spectator it, FollowDecoder request) {
        if (feed != null && request.match() == feed.first().hash().tag()) {
            if (it.feeder == null || it.feeder.feed() != feed || it.feeder.visit() != request.visit()) {
                it.feeder = new Feeder(
                        it.remote,
                        remotes.packet(),
                        time,
                        Timings.SEAL_INTERVAL_NS,
                        feed,
                        request.visit(),
                        new Tape(),
                        -1,
                        true);
            }
            it.feeder.onFollow(request);
        }
    }

    private void tell(Spectator it) {
        SignedSheet sheet = time.since(it.toldNs) < Timings.NOTICE_INTERVAL_NS ? null : sheets.get();
        if (sheet != null) {
            it.toldNs = time.nowNs();
            remotes.send(it.remote, outlook(sheet));
            if (!sheet.equals(it.shown) && it.remote.channel().isIdle()) {
                it.shown = sheet;
                it.remote.channel().send(sheet.message());
            }
            if (it.sources != sources && sources != null && !it.remote.channel().hasBacklog()) {
                it.sources = sources;
                it.remote.channel().send(sources);
            }
        }
    }

    private @Nullable Spectator find(Remote remote) {
        for (int i = 0; i < fed.size(); i++) {
            if (fed.get(i).remote == remote) {
                return fed.get(i);
            }
        }
        return null;
    }
}
