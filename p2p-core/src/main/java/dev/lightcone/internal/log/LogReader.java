package dev.lightcone.internal.log;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.LongRevealEncoder;
import dev.lightcone.internal.codecs.wire.OpenEncoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.codecs.wire.SameEncoder;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.ActionFormat;
import java.util.Arrays;
import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a log's entries in order: checks each reveal against its commitment, and passes the actions on. */
final class LogReader {
    private final Commitments commitments;
    private final Timeline timeline;
    private final int mostOutstanding;
    private final Tape outstanding = new Tape();
    private final Tape parts = new Tape();
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private final PartCipher cipher = new PartCipher();
    private byte[] longAction = {};
    private long bound;
    private long revealed;
    /** The commitments before this tick were made before this copy began. Those who saw them check their reveals. */
    private long seenFrom;

    LogReader(Stint stint, Timeline timeline, int mostOutstanding) {
        this.commitments = new Commitments(stint);
        this.timeline = timeline;
        this.mostOutstanding = mostOutstanding;
        bound = Math.max(timeline.next(), stint.firstTick());
        revealed = bound;
    }

    long bound() {
        return bound;
    }

    long revealed() {
        return revealed;
    }

    Tape parts() {
        return parts;
    }

    boolean hasHadParts() {
        return parts.end() > 0;
    }

    /** Takes up a log in its middle, with so many commitments outstanding. */
    void resume(int count, byte[] partBytes) {
        MalformedException.unless(
                count <= mostOutstanding && partBytes.length <= Limits.ACTION_BYTES, "a log's cursor");
        parts.append(partBytes, 0, partBytes.length);
        bound = revealed + count;
        seenFrom = bound;
    }

    /** Reads one whole entry, and returns the cheat that it proves, if any. This peer's own need no checking. */
    @Nullable
    Reason read(byte[] log, int index, int length, boolean isOwn) {
        return switch (log[index]) {
            case CommitEncoder.TEMPLATE_ID -> commit(log, index);
            case RevealEncoder.TEMPLATE_ID ->
                reveal(log, index, log, index + Entries.REVEAL_HEADER, length - Entries.REVEAL_HEADER, isOwn);
            case LongRevealEncoder.TEMPLATE_ID -> revealLong(log, index, length - Entries.REVEAL_HEADER, isOwn);
            case OpenEncoder.TEMPLATE_ID ->
                bound > revealed
                        ? Reason.FALSE_REVEAL
                        : add(log, index + Entries.OPEN_HEADER, length - Entries.OPEN_HEADER, isOwn);
            case SameEncoder.TEMPLATE_ID -> same();
            default -> part(log, index + Entries.OPEN_HEADER, length - Entries.OPEN_HEADER);
        };
    }

    private @Nullable Reason commit(byte[] log, int index) {
        if (bound - revealed == mostOutstanding) {
            return Reason.MALFORMED_LOG;
        }
        outstanding.append(log, index + Wire.TAG_LENGTH, Wire.HASH_LENGTH);
        bound++;
        return null;
    }

    private @Nullable Reason same() {
        if (bound > revealed) {
            return Reason.FALSE_REVEAL;
        }
        // One byte mustn't stand for a long action, or a small packet would fill the memory.
        if (timeline.length(revealed - 1) > Entries.PART_BYTES || !timeline.repeat()) {
            return Reason.MALFORMED_LOG;
        }
        bound = ++revealed;
        return null;
    }

    private @Nullable Reason part(byte[] log, int offset, int length) {
        if (length == 0 || parts.length() + length > Limits.ACTION_BYTES) {
            return Reason.MALFORMED_LOG;
        }
        parts.append(log, offset, length);
        return null;
    }

    private @Nullable Reason revealLong(byte[] log, int index, int headLength, boolean isOwn) {
        int length = headLength + parts.length();
        longAction = longAction.length < length ? new byte[BitUtil.findNextPositivePowerOfTwo(length)] : longAction;
        System.arraycopy(log, index + Entries.REVEAL_HEADER, longAction, 0, headLength);
        cipher.start(log, index + Wire.TAG_LENGTH);
        cipher.apply(parts.array(), parts.index(parts.start()), parts.length(), longAction, headLength);
        parts.discardBefore(parts.end());
        return reveal(log, index, longAction, 0, length, isOwn);
    }

    /** Opens the oldest commitment, with the salt of the entry at {@code index}. */
    private @Nullable Reason reveal(byte[] log, int index, byte[] bytes, int offset, int length, boolean isOwn) {
        if (bound == revealed) {
            return Reason.MALFORMED_LOG;
        }
        if (revealed >= seenFrom) {
            if (!isOwn && !isOldest(commitments.of(revealed, log, index + Wire.TAG_LENGTH, bytes, offset, length))) {
                return Reason.FALSE_REVEAL;
            }
            outstanding.discardBefore(outstanding.start() + Wire.HASH_LENGTH);
        }
        return add(bytes, offset, length, isOwn);
    }

    private @Nullable Reason add(byte[] bytes, int offset, int length, boolean isOwn) {
        if (!isOwn && !isWellFormed(bytes, offset, length)) {
            return Reason.MALFORMED_LOG;
        }
        timeline.add(bytes, offset, length);
        bound = Math.max(bound, ++revealed);
        return null;
    }

    private boolean isWellFormed(byte[] bytes, int offset, int length) {
        if (action.byteArray() != bytes) {
            action.wrap(bytes);
        }
        return ActionFormat.isWellFormed(action, offset, length);
    }

    private boolean isOldest(byte[] hash) {
        int index = outstanding.index(outstanding.start());
        return Arrays.equals(hash, 0, hash.length, outstanding.array(), index, index + hash.length);
    }
}
