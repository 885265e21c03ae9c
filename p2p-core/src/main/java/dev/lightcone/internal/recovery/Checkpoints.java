package dev.lightcone.internal.recovery;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.StateHashEncoder;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * This peer's recent checkpoints, the hashes of older ones, and which seats have confirmed each. The newest may still
 * be {@linkplain #hashFor being hashed}; whoever asks for that hash early pays for the rest.
 */
public final class Checkpoints {
    private static final int HASHES_KEPT = 256;

    /** States are kept for about so long, which is how late another peer's hash may come and still get a report. */
    private static final int STATE_SECONDS = 3;

    /** So much is hashed in about a fifth of a millisecond, which isn't worth spreading. */
    private static final int HASHED_AT_ONCE_BYTES = 256 * 1024;

    private final int intervalTicks;
    private final long hashingNs;
    private final Checkpoint[] states;
    private final long[] ticks = new long[HASHES_KEPT];
    private final byte[][] hashes = new byte[HASHES_KEPT][Wire.HASH_LENGTH];
    private final long[] agreeing = new long[HASHES_KEPT];
    private long count;
    private long nextTick;
    private boolean isHashing;
    private @Nullable Checkpoint agreed;

    public Checkpoints(Rules rules) {
        intervalTicks = Time.ticksIn(rules.checkpointInterval(), rules.tickRate());
        hashingNs = Math.max(
                1, Math.min(Timings.HASHING_NS, rules.checkpointInterval().toNanos() / 2));
        int kept = intervalTicks == 0 ? 1 : STATE_SECONDS * rules.tickRate() / intervalTicks;
        states = new Checkpoint[intervalTicks == 0 ? 1 : Math.max(2, Math.min(kept, 64))];
        Arrays.setAll(states, i -> new Checkpoint());
    }

    /** Returns whether the match takes checkpoints at all, other than its last. */
    public boolean areRegular() {
        return intervalTicks > 0;
    }

    public boolean isDue(long settledTick) {
        return settledTick == nextTick && areRegular();
    }

    /** Returns the tick of the newest checkpoint, or -1. */
    public long latestTick() {
        return count == 0 ? -1 : ticks[hashIndex(count - 1)];
    }

    /** Returns the tick of the newest checkpoint whose hash is ready, or -1. */
    public long hashedTick() {
        long hashed = isHashing ? count - 1 : count;
        return hashed == 0 ? -1 : ticks[hashIndex(hashed - 1)];
    }

    public Checkpoint latest() {
        return states[stateIndex(count - 1)];
    }

    /** Returns the tick from which actions must be kept, for a returning peer or a desync report. */
    public long oldestNeededTick(long settledTick) {
        return areRegular() ? latestTick() - intervalTicks : settledTick;
    }

    /** Returns the newest checkpoint that most seats, and at least one other, confirmed. It outlives a restore. */
    public @Nullable Checkpoint agreed() {
        return agreed;
    }

    /** Saves the settled state. One that is still being hashed must have been {@linkplain #finishHash finished}. */
    public void capture(World<?> world) {
        int index = stateIndex(count);
        if (states[index] == agreed) {
            states[index] = new Checkpoint();
        }
        states[index].capture(world);
        add(states[index]);
    }

    /** Hashes as much of the newest checkpoint as is due in so much time, and returns whether that was the last. */
    public boolean hashFor(long elapsedNs) {
        if (!isHashing) {
            return false;
        }
        int length = latest().length();
        long dueBytes = length <= HASHED_AT_ONCE_BYTES ? length : length * Math.min(elapsedNs, hashingNs) / hashingNs;
        return latest().hashMore(dueBytes) && finishHash();
    }

    /** Hashes the rest of the newest checkpoint, and returns whether it was still being hashed. */
    public boolean finishHash() {
        if (!isHashing) {
            return false;
        }
        isHashing = false;
        System.arraycopy(latest().hash(), 0, hashes[hashIndex(count - 1)], 0, Wire.HASH_LENGTH);
        makeRoomForNext();
        return true;
    }

    /** Forgets all checkpoints but the agreed one, which is still what it was. */
    public void clear() {
        count = 0;
        isHashing = false;
    }

    /** Goes on from a restored checkpoint. */
    public void restartFrom(Checkpoint restored) {
        clear();
        states[0] = restored;
        for (int i = 1; i < states.length; i++) {
            states[i] = states[i] == restored ? new Checkpoint() : states[i];
        }
        agreed = restored;
        add(restored);
        finishHash();
    }

    /** Returns the states that are still kept. */
    List<Checkpoint> states() {
        return LongStream.range(Math.max(0, count - states.length), count)
                .mapToObj(number -> states[stateIndex(number)])
                .toList();
    }

    public byte @Nullable [] hashAt(long tick) {
        long number = find(tick);
        if (number < 0) {
            return null;
        }
        return isHashing && number == count - 1 ? latest().hash() : hashes[hashIndex(number)];
    }

    public @Nullable Checkpoint stateAt(long tick) {
        long number = find(tick);
        return number < 0 || number < count - states.length ? null : states[stateIndex(number)];
    }

    /** Returns the other seats that reported the same hash for the tick. */
    public long agreeing(long tick) {
        long number = find(tick);
        return number < 0 ? 0 : agreeing[hashIndex(number)];
    }

    void confirm(long tick, int seat, Members members) {
        int index = hashIndex(find(tick));
        agreeing[index] |= Seats.of(seat);
        if (Seats.isMajority(agreeing[index] | members.self(), members.present())) {
            agree(tick);
        }
    }

    /** Notes that most seats have the checkpoint of this tick. */
    public void agree(long tick) {
        Checkpoint state = stateAt(tick);
        if (state != null && (agreed == null || agreed.tick() < tick)) {
            agreed = state;
        }
    }

    /** Returns a StateHash, or null if this peer has no checkpoint of that tick. */
    @Nullable
    Message hashMessage(long tick, int tipTag) {
        byte[] hash = hashAt(tick);
        return hash == null
                ? null
                : Message.of(Message.start(new StateHashEncoder())
                        .tip(tipTag)
                        .tick(tick)
                        .putHash(hash, 0, hash.length));
    }

    private void add(Checkpoint checkpoint) {
        int index = hashIndex(count++);
        ticks[index] = checkpoint.tick();
        agreeing[index] = 0;
        isHashing = true;
        nextTick = areRegular() ? (checkpoint.tick() / intervalTicks + 1) * intervalTicks : 0;
    }

    /** Growing an array takes as long as filling it, so it is done in another poll than the capture. */
    private void makeRoomForNext() {
        if (areRegular()) {
            states[stateIndex(count)].reserve(latest().length());
        }
    }

    private long find(long tick) {
        for (long number = count - 1; number >= Math.max(0, count - HASHES_KEPT); number--) {
            if (ticks[hashIndex(number)] <= tick) {
                return ticks[hashIndex(number)] == tick ? number : -1;
            }
        }
        return -1;
    }

    private int stateIndex(long number) {
        return (int) (number % states.length);
    }

    private static int hashIndex(long number) {
        return (int) number & (HASHES_KEPT - 1);
    }
}
