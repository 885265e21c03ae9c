package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.CommitDecoder;
import dev.lightcone.internal.codecs.wire.LongRevealDecoder;
import dev.lightcone.internal.codecs.wire.PartDecoder;
import dev.lightcone.internal.codecs.wire.RevealDecoder;
import org.agrona.collections.Long2LongHashMap;

/** One stint's log as far as it has been on the wire: which ticks its entries bind and reveal. */
final class OverheardLog {
    static final long UNKNOWN = -1;

    private final Long2LongHashMap firstUnboundByPosition = new Long2LongHashMap(UNKNOWN);
    private long position = UNKNOWN;
    private long firstUnbound;
    private long firstUnrevealed;

    /** Skips entries that were never sent as segments, because nobody was there to hear them. */
    void resume(long at, long unrevealed, long unbound) {
        position = at;
        firstUnrevealed = unrevealed;
        firstUnbound = unbound;
        firstUnboundByPosition.put(position, firstUnbound);
    }

    /** Notes the end of an entry that was skipped, and has been sent after all. */
    void place(long end, long unbound) {
        firstUnboundByPosition.put(end, unbound);
    }

    long firstUnrevealed() {
        return firstUnrevealed;
    }

    long position() {
        return position;
    }

    /** Returns the first tick that the log up to an entry's end leaves unbound, or {@link #UNKNOWN}. */
    long firstUnboundAt(long end) {
        return firstUnboundByPosition.get(end);
    }

    /** Takes the next entry, and returns the tick whose action it shows, or {@link #UNKNOWN}. A part is unreadable without its salt. */
    long append(int template, int length) {
        long shown = template == CommitDecoder.TEMPLATE_ID || template == PartDecoder.TEMPLATE_ID
                ? UNKNOWN
                : firstUnrevealed;
        switch (template) {
            case CommitDecoder.TEMPLATE_ID -> firstUnbound++;
            case PartDecoder.TEMPLATE_ID -> {}
            case RevealDecoder.TEMPLATE_ID, LongRevealDecoder.TEMPLATE_ID -> firstUnrevealed++;
            default -> firstUnbound = ++firstUnrevealed;
        }
        position += length;
        firstUnboundByPosition.put(position, firstUnbound);
        return shown;
    }
}
