package dev.lightcone.internal.play;

import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.EndCause;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.feed.Attestations;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.feed.Finish;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.HexFormat;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Writes what a peer of a mesh has settled into a feed, with the other seats' word for it. */
public final class FeedOrigin {
    private static final long[] NO_RECEIPTS = {};

    private final Rules rules;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Actions actions;
    private final Checkpoints checkpoints;
    private final Feed feed;
    private final FeedWriter writer;
    private final Attestations attestations;
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private @Nullable Roster followed;
    /** The last tick in which that roster has a seat change. */
    private long changesUntilTick;

    private long agreedTick;
    private int pauser = -1;

    public FeedOrigin(
            Rules rules,
            Time time,
            History history,
            Members members,
            Remotes remotes,
            Actions actions,
            Checkpoints checkpoints,
            Notary notary,
            RandomGenerator entropy) {
        this.rules = rules;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.actions = actions;
        this.checkpoints = checkpoints;
        feed = new Feed(rules, history.rosterAt(0), time, rules.spectatorDelay());
        writer = new FeedWriter(rules, feed, notary, time, entropy);
        attestations = new Attestations(rules, notary);
    }

    public Feed feed() {
        return feed;
    }

    /** Starts the feed anew: what it has said of another world may no longer hold. */
    public void onWorld(World<?> world) {
        writer.begin(world.settledTick(), history.roster());
        followed = null;
        agreedTick = -1;
        pauser = -1;
        agree(world);
    }

    public void onSettled(World<?> world) {
        long tick = feed.headTick();
        followRoster(tick);
        for (int seat = 0; seat < rules.seats(); seat++) {
            if (actions.read(seat, tick, action)) {
                writer.act(seat, action);
            }
        }
        writer.closeTick();
        agree(world);
    }

    /** Returns whether a joiner waits for a checkpoint of the settled tick, in a match that takes none by itself. */
    public boolean needsCheckpoint() {
        boolean isNeeded = !checkpoints.areRegular()
                && feed.edition() != 0
                && feed.finish() == null
                && feed.states().isWanted();
        if (isNeeded) {
            writer.markHere();
        }
        return isNeeded;
    }

    public void onAttestation(Remote from, Message message) {
        if (from.seat() >= 0) {
            attestations.take(from.seat(), message);
        }
    }

    /** Does the upkeep. The seat is that whose pause has stopped the clock, or -1. */
    public void poll(@Nullable World<?> world, int pausingSeat) {
        if (feed.edition() == 0 || feed.finish() != null) {
            return;
        }
        if (world != null) {
            agree(world);
            if (feed.states().isWanted() && checkpoints.latestTick() >= 0) {
                feed.offerOwn(checkpoints.latest());
            }
        }
        if ((pauser < 0) != (pausingSeat < 0)) {
            writer.hold(pausingSeat >= 0, Math.max(pauser, pausingSeat), 0);
            pauser = pausingSeat;
        }
        attestations.write(writer, feed.headTick(), rules.horizonTicks());
        writer.poll();
        feed.trim(Long.MAX_VALUE, Feed.MOST_BYTES);
    }

    /** Ends the feed if the match has ended for all. If only this peer goes, its spectators find another. */
    public void finish(Ending ending) {
        boolean isFinished = ending.kind() == Outcome.Kind.FINISHED;
        if (feed.edition() != 0 && (isFinished || ending.kind() == Outcome.Kind.OUT_OF_SYNC)) {
            attestations.write(writer, feed.headTick(), rules.horizonTicks());
            writer.finish(new Finish(
                    isFinished ? EndCause.FINISHED : EndCause.OUT_OF_SYNC,
                    ending.ticks(),
                    isFinished ? new Hash(HexFormat.of().parseHex(ending.finalHash())) : Hash.ZERO,
                    ending.isConfirmed(),
                    ending.isContested()));
        }
    }

    private void followRoster(long tick) {
        Roster roster = history.roster();
        if (roster != followed) {
            followed = roster;
            changesUntilTick = IntStream.range(0, rules.seats())
                    .mapToLong(seat -> roster.spell(seat).firstTick())
                    .reduce(tick, Math::max);
        }
        if (tick <= changesUntilTick) {
            writer.follow(roster);
        }
    }

    private void agree(World<?> world) {
        if (checkpoints.hashedTick() > agreedTick) {
            agreedTick = checkpoints.hashedTick();
            Checkpoint checkpoint = Objects.requireNonNull(checkpoints.stateAt(agreedTick));
            writer.agree(agreedTick, new Hash(checkpoint.hash()), NO_RECEIPTS);
            Message own = members.seat() < 0
                    ? null
                    : attestations.attest(members.seat(), checkpoint, checkpoint.isLastOf(world));
            if (own != null) {
                attestations.take(members.seat(), own);
                remotes.send(remotes.audible(), own);
            }
        }
    }
}
