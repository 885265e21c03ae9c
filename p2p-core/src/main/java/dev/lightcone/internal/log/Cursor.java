package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.PartEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.wire.Hash;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where a log stood at some position.
 *
 * @param revealed the first tick whose action was unknown
 * @param bound the first tick for which the seat wasn't bound
 * @param parts the hash of the start of a long action, or of nothing
 */
record Cursor(long revealed, long bound, Hash parts) {
    /** Works back from the reader, which stands at {@code end}. Returns null if no kept entry ends at the position. */
    static @Nullable Cursor at(long position, Tape log, long end, LogReader reader) {
        Tape parts = position == end ? reader.parts() : new Tape();
        long revealed = reader.revealed();
        long bound = reader.bound();
        boolean isFound = position == end;
        byte[] bytes = log.array();
        for (long at = log.start(); at < end && position < end; ) {
            int index = log.index(at);
            int length = Entries.length(bytes, index, log.index(end));
            boolean reveals = bytes[index] != CommitEncoder.TEMPLATE_ID && bytes[index] != PartEncoder.TEMPLATE_ID;
            boolean binds = bytes[index] != RevealEncoder.TEMPLATE_ID && bytes[index] != PartEncoder.TEMPLATE_ID;
            isFound |= at == position;
            if (at >= position) {
                revealed -= reveals ? 1 : 0;
                bound -= binds ? 1 : 0;
            } else if (reveals) {
                parts.discardBefore(parts.end());
            } else if (!binds) {
                parts.append(bytes, index + Entries.OPEN_HEADER, length - Entries.OPEN_HEADER);
            }
            at += length;
        }
        int start = parts.index(parts.start());
        return isFound
                ? new Cursor(revealed, bound, Hash.of(Arrays.copyOfRange(parts.array(), start, start + parts.length())))
                : null;
    }
}
