package dev.lightcone.internal.replay;

import dev.lightcone.Setup;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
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
        if (isWhole && !frames.isAtEnd()) {
            throw frames.damage("more bytes follow the end");
        }
        stretches.put(last.firstTick(), last.endingAt(endTick));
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

    private void read(FrameReader frames, RecordReader records, ActionRow row) throws IOException {
        switch (frames.type()) {
            case TICK -> {
                records.applyTick(row);
                reinstateVerdicts(row);
                endTick++;
            }
            case SEAT -> records.applySeat(row);
            case VERDICT -> add(records.verdict(setup.seats()));
            case HASH -> addHash(records.tick(), records.hash());
            case RESTORE -> {
                restore(records.tick(), frames.recordOffset());
                row.clear();
            }
            case END -> {
                if (records.hash().length > 0 && records.tick() > endTick) {
                    throw frames.damage("the match ended at tick " + records.tick() + ", after its last recorded one");
                }
                addHash(records.tick(), records.hash());
                isWhole = true;
            }
            case START -> throw frames.damage("the match has begun already");
        }
    }

    private void restore(long tick, long offset) {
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
            hashes.put(tick, hash);
        }
    }
}
