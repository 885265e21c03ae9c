package dev.lightcone.internal.replay;

import dev.lightcone.Setup;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is left of a recording once each restore has voided what followed its tick. Found by reading it all once. */
public final class Timeline {
    /** Consecutive ticks, which start at a Restore record or else at the start of the match. */
    record Stretch(long firstTick, long endTick, long offset, boolean isRestored) {
        Stretch endingAt(long tick) {
            return new Stretch(firstTick, Math.min(endTick, tick), offset, isRestored);
        }
    }

    private final Setup setup;
    private final Signatures signatures = new Signatures();
    private final NavigableMap<Long, Stretch> stretches = new TreeMap<>();
    private final NavigableMap<Long, byte[]> hashes = new TreeMap<>();
    private final NavigableMap<Long, Set<RecordedVerdict>> verdicts = new TreeMap<>();

    /** Verdicts from before a restore. They count again if the ticks recorded after it bear them out. */
    private final NavigableMap<Long, Set<RecordedVerdict>> voidedVerdicts = new TreeMap<>();

    private Stretch last;
    private long endTick;
    private boolean isWhole;

    Timeline(FrameReader frames, RecordReader records) throws IOException {
        setup = records.start();
        last = new Stretch(0, Long.MAX_VALUE, frames.nextOffset(), false);
        ActionRow row = new ActionRow(setup.seats());
        while (!isWhole && frames.next()) {
            read(frames, records, row);
        }
        if (isWhole) {
            readAfterEnd(frames, records);
        } else {
            stretches.put(last.firstTick(), last.endingAt(endTick));
        }
        signatures.verify(frames);
    }

    public Setup setup() {
        return setup;
    }

    public long firstTick() {
        return stretches.firstKey();
    }

    public long endTick() {
        return endTick;
    }

    public boolean isWhole() {
        return isWhole;
    }

    public List<RecordedVerdict> verdicts() {
        return verdicts.values().stream().flatMap(Set::stream).toList();
    }

    /** Returns what the file's signature vouches for, if it has one. */
    public Optional<Signatures.Signed> signed() {
        return signatures.signed();
    }

    /** Returns the stretch that reaches the tick, or else the one after the gap. The tick is within the timeline. */
    Stretch stretchAt(long tick) {
        Stretch before = Objects.requireNonNull(stretches.floorEntry(tick)).getValue();
        return tick <= before.endTick() ? before : Objects.requireNonNull(after(before));
    }

    @Nullable
    Stretch after(Stretch stretch) {
        Map.Entry<Long, Stretch> next = stretches.higherEntry(stretch.firstTick());
        return next == null ? null : next.getValue();
    }

    byte @Nullable [] hashAt(long tick) {
        return hashes.get(tick);
    }

    /**
     * Ends the timeline where the game has ended, if a signer that never heard of that recorded on. Returns false if the
     * recording knows of a later state.
     */
    boolean endWithGameAt(long tick) {
        boolean isOverrun =
                !signatures.isEmpty() && hashes.higherKey(tick) == null && stretches.higherKey(tick) == null;
        if (isOverrun) {
            endAt(tick);
        }
        return isOverrun;
    }

    private void read(FrameReader frames, RecordReader records, ActionRow row) throws IOException {
        switch (frames.type()) {
            case TICK -> {
                records.applyTick(row);
                reinstateVerdicts(row);
                endTick++;
            }
            case SEAT -> records.applySeat(row);
            case VERDICT -> {
                RecordedVerdict verdict = records.verdict(setup.seats());
                signatures.onChangeFrom(verdict.tick());
                add(verdict);
            }
            case HASH -> addHash(records.tick(), records.hash());
            case RESTORE -> {
                restore(records.tick(), frames.recordOffset());
                row.clear();
            }
            case END -> {
                if (records.hash().length > 0 && records.tick() > endTick) {
                    throw frames.damage("the match ended at tick " + records.tick() + ", after its last recorded one");
                }
                stretches.put(last.firstTick(), last.endingAt(endTick));
                // A signer simulates nothing, so it hears of the end late.
                if (!signatures.isEmpty() && records.tick() < endTick) {
                    endAt(records.tick());
                }
                addHash(records.tick(), records.hash());
                isWhole = true;
            }
            case OWNER -> signatures.add(records.owner(setup.seats()));
            case SIGNATURE -> signatures.add(records.signature(), endTick, false);
            case START -> throw frames.damage("the match has begun already");
        }
    }

    /** A signed file ends with one more signature, unless it was cut short there. */
    private void readAfterEnd(FrameReader frames, RecordReader records) throws IOException {
        if (!signatures.isEmpty()) {
            isWhole = frames.next();
            if (!isWhole) {
                return;
            }
            if (frames.type() != RecordType.SIGNATURE) {
                throw frames.damage("only a signature may follow the end");
            }
            signatures.add(records.signature(), endTick, true);
        }
        if (!frames.isAtEnd()) {
            throw frames.damage("more bytes follow the end");
        }
    }

    /** Voids the ticks from this one on. The first state stays, so that there is something to show. */
    private void endAt(long tick) {
        long end = Math.max(tick, firstTick());
        stretches.tailMap(end, false).clear();
        Stretch ending = stretches.lastEntry().getValue().endingAt(end);
        stretches.put(ending.firstTick(), ending);
        endTick = ending.endTick();
        hashes.tailMap(endTick, false).clear();
        verdicts.tailMap(endTick, false).clear();
        signatures.onChangeFrom(endTick);
    }

    private void restore(long tick, long offset) {
        // The state at the start of the tick is replaced too.
        signatures.onChangeFrom(tick - 1);
        if (endTick > last.firstTick()) {
            stretches.put(last.firstTick(), last.endingAt(endTick));
        }
        stretches.tailMap(tick, true).clear();
        if (!stretches.isEmpty()) {
            stretches.put(stretches.lastKey(), stretches.lastEntry().getValue().endingAt(tick));
        }
        hashes.tailMap(tick, true).clear();
        voidedVerdicts.putAll(verdicts.tailMap(tick, true));
        verdicts.tailMap(tick, true).clear();
        last = new Stretch(tick, Long.MAX_VALUE, offset, true);
        endTick = tick;
    }

    private void reinstateVerdicts(ActionRow row) {
        Set<RecordedVerdict> voided = voidedVerdicts.isEmpty() ? null : voidedVerdicts.remove(endTick);
        if (voided != null) {
            voided.stream()
                    .filter(verdict -> verdict.isPresent() == row.isPresent(verdict.seat()))
                    .forEach(this::add);
        }
    }

    private void add(RecordedVerdict verdict) {
        verdicts.computeIfAbsent(verdict.tick(), tick -> new LinkedHashSet<>()).add(verdict);
    }

    private void addHash(long tick, byte[] hash) {
        if (hash.length > 0) {
            byte[] earlier = hashes.put(tick, hash);
            if (earlier != null && !Arrays.equals(earlier, hash)) {
                signatures.onChangeFrom(tick - 1);
            }
        }
    }
}
