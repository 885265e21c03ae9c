package dev.lightcone.internal.referee;

import dev.lightcone.MatchListener;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.AskPauseDecoder;
import dev.lightcone.internal.codecs.wire.ChatDecoder;
import dev.lightcone.internal.codecs.wire.ConditionsEncoder;
import dev.lightcone.internal.codecs.wire.EndCause;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FollowDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.MovedDecoder;
import dev.lightcone.internal.codecs.wire.StartClockDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.codecs.wire.StateReportDecoder;
import dev.lightcone.internal.codecs.wire.TakeSeatDecoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.feed.Finish;
import dev.lightcone.internal.feed.Mark;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.lobby.Chat;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One match at the referee, from its drawn sheet on: wires its parts together, and runs their duty cycle. */
final class RefereedMatch {
    private static final String FREED =
            "the other players freed this seat while it was absent; join again to take a free one";

    private final Sheet sheet;
    private final Rules rules;
    private final Time time;
    private final Remotes remotes;
    private final Door door;
    private final Closer closer;
    private final Memory.Account memory;
    private final Consumer<String> log;
    private final int tag;
    private final long length;
    private final Feed feed;
    private final FeedWriter writer;
    private final Presences presences;
    private final Schedule schedule;
    private final StateTally tally;
    private final StateFetch fetch;
    private final Kicks kicks;
    private final Events unheard = new Events();
    private final Chat chat;
    private final @Nullable SignedReplay replay;
    private final FollowDecoder follow = new FollowDecoder();
    private final ConditionsEncoder conditions = new ConditionsEncoder();
    /** Those who have asked for a seat. If they have none, they have lost it. */
    private final Set<Remote> seated = new HashSet<>();

    private long upkeepNs = Time.NEVER;
    private long toldNs = Time.NEVER;
    private long toldAwaited;
    private boolean isClosed;

    /** The function makes the match's replay, if the referee writes any. */
    RefereedMatch(
            Sheet sheet,
            Time time,
            Remotes remotes,
            Door door,
            Signer signer,
            RandomGenerator entropy,
            Closer closer,
            Memory.Account memory,
            Function<Feed, @Nullable SignedReplay> replays,
            Consumer<String> log) {
        this.sheet = sheet;
        this.time = time;
        this.remotes = remotes;
        this.door = door;
        this.closer = closer;
        this.memory = memory;
        this.log = log;
        rules = sheet.rules();
        length = rules.length().orElse(Long.MAX_VALUE);
        Roster first = new Roster(sheet.lineup(), sheet.matchId());
        tag = first.hash().tag();
        feed = new Feed(rules, first, time, rules.spectatorDelay());
        writer = new FeedWriter(rules, feed, new Notary(signer, first.hash()), time, entropy);
        writer.begin(first.firstTick(), first);
        presences = new Presences(rules, time, feed, writer, remotes);
        schedule = rules.thinkTime().isPresent()
                ? new TurnClock(rules, time, feed, writer, presences)
                : new TickClock(rules, time, feed, writer);
        tally = new StateTally(rules, time, feed, writer, presences);
        fetch = new StateFetch(rules, time, feed, writer, schedule, presences, tally, memory);
        kicks = new Kicks(rules.kicks(), time, feed, remotes, presences);
        chat = new Chat(time, unheard);
        replay = replays.apply(feed);
        Sheet.Origin origin = sheet.terms().origin();
        if (origin != null) {
            tally.resume(origin);
        }
    }

    Sheet sheet() {
        return sheet;
    }

    Feed feed() {
        return feed;
    }

    boolean hasBegun() {
        return feed.hasBegun();
    }

    boolean isRunning() {
        return hasBegun() && feed.finish() == null;
    }

    /** Returns when the next tick is due. */
    long dueNs() {
        return isRunning() && feed.headTick() < length ? schedule.dueNs() : Long.MAX_VALUE;
    }

    /** Returns whether a player has yet to be sent the rest of a tick that takes many packets. */
    boolean isInMidBurst() {
        for (int seat = 0; seat < rules.seats(); seat++) {
            Visit visit = presences.visit(seat);
            if (visit != null && visit.feeder.isInMidBurst()) {
                return true;
            }
        }
        return false;
    }

    void onEntered() {
        presences.seatMembers();
    }

    void onLeft(Remote member) {
        seated.remove(member);
        if (member.seat() >= 0) {
            presences.onGoodbye(member.seat());
        }
    }

    /** Answers a player who knocks. */
    void onHello(Remote from, HelloDecoder hello) {
        door.answer(from, hello, sheet, feed.roster(), feed.finish() != null);
    }

    /** Takes a frame, and returns false if it is none of a player's. */
    boolean onPacket(Remote from, int templateId, DirectBuffer packet) {
        Visit visit = presences.visit(from.seat());
        if (templateId == FlowDecoder.TEMPLATE_ID && visit != null) {
            visit.onFlow(packet, feed.headTick());
        } else if (templateId == FollowDecoder.TEMPLATE_ID
                && Wire.frame(packet, follow).match() == tag) {
            onFollow(from);
        }
        return templateId == FlowDecoder.TEMPLATE_ID || templateId == FollowDecoder.TEMPLATE_ID;
    }

    void onMessage(Remote from, Message message) {
        if (message.templateId() == TakeSeatDecoder.TEMPLATE_ID) {
            onTakeSeat(
                    from,
                    message.decode(new TakeSeatDecoder(), in -> SetupCodec.decodeProfile(Wire.bytes(in::wrapProfile))));
        } else if (presences.visit(from.seat()) != null && feed.finish() == null) {
            onPlayersMessage(from, message);
        }
    }

    /** Closes the ticks that are due, and sends. Returns the work done. */
    int poll() {
        int work = 0;
        if (isRunning()) {
            long admitted = presences.admit();
            tally.onAdmitted(admitted);
            schedule.update(admitted);
            for (; time.nowNs() >= dueNs(); work++) {
                closeTick();
            }
        }
        if (time.since(upkeepNs) >= Timings.CALM_UPKEEP_NS) {
            upkeepNs = time.nowNs();
            upkeep();
        }
        for (int seat = 0; seat < rules.seats(); seat++) {
            Visit visit = presences.visit(seat);
            work += visit == null ? 0 : visit.feeder.poll(visit.moves.commandsRun());
        }
        if (time.since(toldNs) >= Timings.NOTICE_INTERVAL_NS || schedule.awaited() != toldAwaited) {
            tellConditions();
        }
        return work;
    }

    /** Completes the replay, and gives the memory back. */
    void close(String why) {
        if (hasBegun() && feed.finish() == null) {
            report(why, feed.headTick(), new byte[0]);
        }
        memory.hold(0);
    }

    private void onFollow(Remote from) {
        Roster roster = feed.roster();
        Visit visit = presences.visit(from.seat());
        if (Seats.has(roster.evicted(), from.seat())) {
            door.refuse(
                    from,
                    "the referee evicted this seat for lateness: the rules allow " + rules.removalLimit()
                            + " removals");
        } else if (from.seat() < 0) {
            String refusal =
                    seated.contains(from) && !roster.bans().has(from.key()) ? FREED : Door.refusal(roster, from.key());
            if (refusal != null) {
                door.refuse(from, refusal);
            }
        } else if (visit != null && visit.feeder.awaitsOpening() && (feed.finish() != null || fetch.isTooLarge())) {
            door.refuse(
                    from,
                    feed.finish() != null ? Door.FINISHED : "the referee has no memory left for this match's state");
            presences.onFollow(from, follow);
        } else {
            seated.add(from);
            presences.onFollow(from, follow);
        }
    }

    private void onTakeSeat(Remote from, Profile profile) {
        if (from.seat() < 0 && isRunning() && Door.refusal(feed.roster(), from.key()) == null) {
            presences.claim(from.key(), profile);
        }
    }

    private void onPlayersMessage(Remote from, Message message) {
        switch (message.templateId()) {
            case StartClockDecoder.TEMPLATE_ID -> {
                if (message.read(new StartClockDecoder()).match() == tag
                        && from.key().equals(sheet.host())
                        && !hasBegun()) {
                    start();
                }
            }
            case StateReportDecoder.TEMPLATE_ID -> {
                StateReportDecoder report = message.read(new StateReportDecoder());
                if (report.match() == tag && hasBegun()) {
                    tally.onReport(from.seat(), report);
                    upkeepNs = Time.NEVER;
                }
            }
            case StateDecoder.TEMPLATE_ID -> onState(fetch.onState(from, message));
            case AskPauseDecoder.TEMPLATE_ID ->
                schedule.onAskPause(
                        from.seat(), message.read(new AskPauseDecoder()).millis() * Time.MS);
            case MovedDecoder.TEMPLATE_ID -> {
                if (hasBegun()) {
                    kicks.onMoved(from, message.read(new MovedDecoder()));
                }
            }
            case ChatDecoder.TEMPLATE_ID -> {
                List<Remote> others = Seats.list(presences.heard() & ~Seats.of(from.seat())).stream()
                        .map(remotes::inSeat)
                        .filter(Objects::nonNull)
                        .toList();
                chat.hear(from.seat(), 0, message.read(new ChatDecoder()), others);
                unheard.deliver(MatchListener.NONE);
            }
            default -> throw new MalformedException("an unknown message");
        }
    }

    /** The first tick is far enough off for all to hear of the start, and to aim a move at it. */
    private void start() {
        long roundTripNs = Arrays.stream(remotes.all())
                .filter(it -> it.seat() >= 0)
                .mapToLong(it -> it.meter().slowRoundTripNs())
                .max()
                .orElse(0);
        schedule.start(Math.min(roundTripNs, Timings.LONGEST_NEED_NS) + Timings.ANSWER_SLACK_NS);
        Mark first = feed.markAt(feed.headTick());
        if (replay != null && first != null && sheet.terms().origin() == null) {
            replay.begin(first, null);
        }
        log.accept("started " + rules);
    }

    private void onState(@Nullable Checkpoint state) {
        Mark mark = state == null ? null : feed.markAt(state.tick());
        if (replay != null && mark != null && !replay.hasBegun()) {
            replay.begin(mark, state);
        }
    }

    private void closeTick() {
        boolean isLate = schedule.isLate();
        presences.removeSilent();
        if (presences.present() != 0) {
            closer.close(feed, writer, presences, isLate);
            schedule.onClosed();
        }
        schedule.update(0);
    }

    private void upkeep() {
        if (isRunning()) {
            Finish finish = tally.poll();
            if (finish == null && presences.isAbandoned()) {
                finish = new Finish(EndCause.ABANDONED, feed.headTick(), Hash.ZERO, false, false);
            }
            if (finish != null) {
                finish(finish);
            }
        }
        if (isRunning()) {
            if (replay != null && !replay.hasBegun()) {
                feed.states().ask();
            } else if (replay != null) {
                replay.poll();
            }
            fetch.poll();
            writer.poll();
        }
        long states = feed.states().bytes() + fetch.expectedBytes();
        feed.trim(
                replay == null ? Long.MAX_VALUE : replay.neededPosition(),
                Math.min(Feed.MOST_BYTES, Math.max(0, memory.room(states))));
        memory.hold(states + feed.bytes());
    }

    private void finish(Finish finish) {
        writer.finish(finish);
        switch (finish.cause()) {
            case FINISHED -> report("finished", finish.tick(), finish.hash().bytes());
            case OUT_OF_SYNC -> report("out of sync", feed.headTick(), new byte[0]);
            default -> report("left by all", feed.headTick(), new byte[0]);
        }
    }

    private void report(String how, long ticks, byte[] hash) {
        if (!isClosed) {
            isClosed = true;
            if (replay != null) {
                replay.close(ticks, hash);
            }
            log.accept(how + " after " + ticks + " ticks"
                    + (replay != null && replay.hasBegun() ? "; replay " + replay.file() : ""));
        }
    }

    private void tellConditions() {
        toldNs = time.nowNs();
        toldAwaited = schedule.awaited();
        long heard = presences.heard();
        long slow = 0;
        for (Remote remote : remotes.all()) {
            slow |= Seats.has(heard, remote.seat()) && remote.meter().isSlow() ? Seats.of(remote.seat()) : 0;
        }
        Packet packet = remotes.packet();
        for (Remote remote : remotes.all()) {
            if (presences.visit(remote.seat()) != null) {
                conditions
                        .wrap(packet.buffer(), packet.open(ConditionsEncoder.TEMPLATE_ID))
                        .awaited(toldAwaited)
                        .silent(Seats.all(rules.seats())
                                & ~heard
                                & ~feed.roster().free())
                        .slow(slow)
                        .fetched((short) fetch.progress())
                        .pauseMillis((int) (schedule.pauseLeftNs(remote.seat()) / Time.MS));
                packet.close(conditions.encodedLength());
                remote.send(packet);
            }
        }
    }
}
