package dev.lightcone.internal.recovery;

import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskBriefingDecoder;
import dev.lightcone.internal.codecs.wire.AskStateDecoder;
import dev.lightcone.internal.codecs.wire.AskVouchDecoder;
import dev.lightcone.internal.codecs.wire.BriefingEncoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.StateEncoder;
import dev.lightcone.internal.codecs.wire.VouchEncoder;
import dev.lightcone.internal.log.Briefings;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Brings other peers back: a briefing on all since their state or a checkpoint, that checkpoint, and a word for another's. */
public final class Sponsor {
    /** A checkpoint that stays as it is: a regular one is copied, since it is soon overwritten. */
    private record Offer(long tick, Hash hash, Message state) {}

    private final Rules rules;
    private final Time time;
    private final History history;
    private final Members members;
    private final Logs logs;
    private final Checkpoints checkpoints;
    private final long[] briefedNs = new long[Limits.SEATS];
    private final long[] vouchedNs = new long[Limits.SEATS];
    /** By seat, the tick from which it will need the actions, however long it takes to load its state. */
    private final long[] neededTicks = new long[Limits.SEATS];

    private final @Nullable Offer[] offers = new Offer[Limits.SEATS];
    private long recovering;

    public Sponsor(Rules rules, Time time, History history, Members members, Logs logs, Checkpoints checkpoints) {
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        this.logs = logs;
        this.checkpoints = checkpoints;
        Arrays.fill(briefedNs, Time.NEVER);
        Arrays.fill(vouchedNs, Time.NEVER);
    }

    /** The world is null while this peer has none that anyone should be brought into. */
    public void onAskBriefing(Remote from, Message message, @Nullable World<?> world) {
        AskBriefingDecoder ask = message.read(new AskBriefingDecoder());
        if (world == null
                || !mayAnswer(from, ask.tip(), briefedNs)
                || !from.channel().isBulkIdle()) {
            return;
        }
        briefedNs[from.seat()] = time.nowNs();
        long tick = ask.tick();
        Hash hash = Hash.read(ask::wrapHash);
        byte[] ours = checkpoints.hashAt(tick);
        boolean isUsable = tick >= 0 && (hash.equals(Hash.ZERO) || (ours != null && hash.matches(ours)));
        if (!isUsable || !Briefings.reachBackTo(logs, tick)) {
            Offer offer = offer(world);
            offers[from.seat()] = offer;
            tick = offer.tick;
            hash = offer.hash;
        }
        if (Briefings.canBrief(logs, members.present(), tick)) {
            keepActions(from.seat(), tick);
            Objects.requireNonNull(logs.author()).sign();
            BriefingEncoder briefing =
                    Message.start(new BriefingEncoder()).tip(history.tipTag()).tick(tick);
            Briefings.write(logs, members.present(), tick, briefing.putHash(hash.bytes(), 0, Wire.HASH_LENGTH));
            from.channel().sendBulk(Message.of(briefing));
        }
    }

    public void onAskState(Remote from, Message message) {
        Offer offer = from.seat() < 0 ? null : offers[from.seat()];
        if (offer != null && offer.tick == message.read(new AskStateDecoder()).tick()) {
            offers[from.seat()] = null;
            from.channel().sendBulk(offer.state);
        }
    }

    public void onAskVouch(Remote from, Message message) {
        AskVouchDecoder ask = message.read(new AskVouchDecoder());
        long[] positions = message.decode(ask, in -> {
            AskVouchDecoder.SeatsDecoder seats = in.seats();
            return IntStream.range(0, rules.seats())
                    .mapToLong(seat -> seats.hasNext() ? seats.next().position() : -1)
                    .toArray();
        });
        byte[] stateHash = ask.withState() == Flag.YES ? checkpoints.hashAt(ask.tick()) : Hash.ZERO.bytes();
        // A question that is only ahead of the logs costs nothing, and may be asked again at once.
        if (mayAnswer(from, ask.tip(), vouchedNs) && stateHash != null && areWithinLogs(positions)) {
            vouchedNs[from.seat()] = time.nowNs();
            Hash actions = Briefings.digest(logs, members.present(), ask.tick(), positions);
            if (actions != null) {
                keepActions(from.seat(), ask.tick());
                byte[] digest = Hash.of(stateHash, actions.bytes()).bytes();
                from.channel()
                        .send(Message.of(Message.start(new VouchEncoder())
                                .question(ask.question())
                                .putDigest(digest, 0, digest.length)));
            }
        }
    }

    /** Lets go of what nobody came for, and returns the tick from which returning peers may need the actions. */
    public long poll(long settledTick) {
        long wanted = settledTick - (long) Timings.KEPT_SECONDS * rules.tickRate();
        for (int seat = 0; seat < rules.seats(); seat++) {
            offers[seat] = time.since(briefedNs[seat]) > Timings.OFFER_NS ? null : offers[seat];
            boolean hasGivenUp = neededTicks[seat] < settledTick - (long) Timings.RECOVERY_SECONDS * rules.tickRate();
            recovering &= hasGivenUp || Seats.has(members.present(), seat) ? ~Seats.of(seat) : -1;
            wanted = Seats.has(recovering, seat) ? Math.min(wanted, neededTicks[seat]) : wanted;
        }
        return wanted;
    }

    /** A removed peer is told of reveals only once it shows that it knows of its removal. */
    private boolean mayAnswer(Remote from, int tip, long[] answeredNs) {
        return members.isActing()
                && tip == history.tipTag()
                && Seats.has(history.roster().absent(), from.seat())
                && time.since(answeredNs[from.seat()]) >= Timings.BRIEFING_INTERVAL_NS;
    }

    private boolean areWithinLogs(long[] positions) {
        return Seats.list(members.present()).stream()
                .allMatch(seat -> positions[seat] <= logs.openLog(seat).end());
    }

    private void keepActions(int seat, long tick) {
        recovering |= Seats.of(seat);
        neededTicks[seat] = tick;
    }

    private Offer offer(World<?> world) {
        Checkpoint checkpoint = checkpoints.areRegular() ? checkpoints.latest() : new Checkpoint();
        if (!checkpoints.areRegular()) {
            checkpoint.capture(world);
        }
        for (Offer offer : offers) {
            if (offer != null && offer.hash.matches(checkpoint.hash())) {
                return offer;
            }
        }
        byte[] bytes =
                checkpoints.areRegular() ? Arrays.copyOf(checkpoint.array(), checkpoint.length()) : checkpoint.array();
        Message state = new Message(StateEncoder.TEMPLATE_ID, bytes, checkpoint.length());
        return new Offer(checkpoint.tick(), new Hash(checkpoint.hash()), state);
    }
}
