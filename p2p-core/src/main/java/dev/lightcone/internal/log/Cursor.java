package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.LongRevealEncoder;
import dev.lightcone.internal.codecs.wire.PartEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.wire.Tape;
import org.jspecify.annotations.Nullable;

/**
 * Where a log stood at some position.
 *
 * @param revealed the first tick whose action was unknown
 * @param bound the first tick for which the seat wasn't bound
 */
record Cursor(long revealed, long bound) {
    /** Works back from the reader, which stands at {@code end}. Returns null if no kept entry ends at the position. */
    static @Nullable Cursor at(long position, Tape log, long end, LogReader reader) {
        long revealed = reader.revealed();
        long bound = reader.bound();
        boolean isFound = position == end;
        byte[] bytes = log.array();
        for (long at = log.start();
                at < end && position < end;
                at += Entries.length(bytes, log.index(at), log.index(end))) {
            int template = bytes[log.index(at)];
            isFound |= at == position;
            if (at >= position && template != PartEncoder.TEMPLATE_ID) {
                revealed -= template == CommitEncoder.TEMPLATE_ID ? 0 : 1;
                bound -= template == RevealEncoder.TEMPLATE_ID || template == LongRevealEncoder.TEMPLATE_ID ? 0 : 1;
            }
        }
        return isFound ? new Cursor(revealed, bound) : null;
    }
}
