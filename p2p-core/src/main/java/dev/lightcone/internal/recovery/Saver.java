package dev.lightcone.internal.recovery;

import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.save.ReceiptKey;
import dev.lightcone.internal.save.Saved;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the receipts that the other seats give for their checkpoints, and saves the match with them. */
public final class Saver {
    /** A far peer's checkpoints may be a horizon ahead of this one's. */
    private static final int RECEIPTS_PER_SEAT = 16;

    private static final int MOST_LOST_SECONDS = 2;

    private final Setup setup;
    private final Supplier<Roster> current;
    private final Self self;
    private final Checkpoints checkpoints;
    private final ReceiptKey key;
    /** By seat, a ring of receipts, each under the first bytes of its state's hash. */
    private final long[][] hashes;

    private final long[][] receipts;
    private final int[] newest;
    private final ByteBuffer hash = ByteBuffer.allocate(Wire.HASH_LENGTH);
    private boolean hasGameFailed;

    public Saver(Setup setup, Supplier<Roster> current, Self self, Checkpoints checkpoints, ReceiptKey key) {
        this.setup = setup;
        this.current = current;
        this.self = self;
        this.checkpoints = checkpoints;
        this.key = key;
        hashes = new long[setup.seats()][RECEIPTS_PER_SEAT];
        receipts = new long[setup.seats()][RECEIPTS_PER_SEAT];
        newest = new int[setup.seats()];
    }

    public void onStateHash(int seat, StateHashDecoder report) {
        report.getHash(hash.array(), 0, Wire.HASH_LENGTH);
        onReceipt(seat, hash.getLong(0), report.receipt());
    }

    /** Takes a seat's receipt for the state whose hash starts with these eight bytes. */
    public void onReceipt(int seat, long hashStart, long receipt) {
        if (seat >= 0 && receipt != 0 && receipt != receipts[seat][newest[seat]]) {
            newest[seat] = (newest[seat] + 1) % RECEIPTS_PER_SEAT;
            hashes[seat][newest[seat]] = hashStart;
            receipts[seat][newest[seat]] = receipt;
        }
    }

    public void onEnd(Outcome outcome) {
        hasGameFailed = outcome.kind() == Outcome.Kind.GAME_FAULT;
    }

    /** Returns null if there is nothing to continue. The world is null while a state is being fetched. */
    public @Nullable Saved save(@Nullable World<?> world) {
        if (world != null && world.isOver()) {
            return null;
        }
        if (hasGameFailed) {
            // It may have left the world half way through a tick.
            return of(checkpoints.latestTick() < 0 ? checkpoints.agreed() : checkpoints.latest());
        }
        return of(world == null ? checkpoints.agreed() : choose(world));
    }

    private @Nullable Saved of(@Nullable Checkpoint checkpoint) {
        if (checkpoint == null || self.seat() < 0) {
            return null;
        }
        Roster roster = current.get();
        List<Saved.Owner> owners = new ArrayList<>();
        Bans bans = roster.bans();
        for (int seat : Seats.list(Seats.all(setup.seats()) & ~roster.free())) {
            PeerKey owner = Objects.requireNonNull(roster.owner(seat));
            if (Seats.has(roster.evicted() & ~self.asSet(), seat)) {
                bans = bans.with(owner);
            } else {
                owners.add(new Saved.Owner(seat, owner, roster.profile(seat), receipt(seat, checkpoint)));
            }
        }
        return new Saved(
                setup,
                checkpoint.tick(),
                self.seat(),
                owners,
                bans,
                Arrays.copyOf(checkpoint.array(), checkpoint.length()));
    }

    /** The newest checkpoint's receipts may still be under way. But in a turn-based match, no turn is worth them. */
    private Checkpoint choose(World<?> world) {
        Rules rules = setup.rules();
        long oldestTick =
                world.settledTick() - (rules.thinkTime().isPresent() ? 0 : (long) MOST_LOST_SECONDS * rules.tickRate());
        return checkpoints.states().stream()
                .filter(it -> it.tick() >= oldestTick)
                .max(Comparator.comparingLong(this::countReceipts).thenComparingLong(Checkpoint::tick))
                .orElseGet(() -> {
                    Checkpoint now = new Checkpoint();
                    now.capture(world);
                    return now;
                });
    }

    private long countReceipts(Checkpoint checkpoint) {
        return IntStream.range(0, setup.seats())
                .filter(seat -> receipt(seat, checkpoint) != 0)
                .count();
    }

    private long receipt(int seat, Checkpoint checkpoint) {
        if (seat == self.seat()) {
            return key.receipt(seat, checkpoint.hash());
        }
        long wanted = ByteBuffer.wrap(checkpoint.hash()).getLong();
        return IntStream.range(0, RECEIPTS_PER_SEAT)
                .filter(i -> hashes[seat][i] == wanted)
                .mapToLong(i -> receipts[seat][i])
                .findFirst()
                .orElse(0);
    }
}
