package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.ActionOnlyEncoder;
import dev.lightcone.internal.codecs.wire.ImpliedEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.codecs.wire.SaltOnlyEncoder;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Abridges the entries that a segment repeats. They go newest first, and a Reveal leaves out what follows from the one
 * after it: an equal action, and a {@linkplain SaltChain derived} salt. A repeated tick is then little more than its
 * commitment. Whoever has lost no packet never reads a recap; whoever has gets the log's very bytes back.
 */
public final class Recap {
    private static final int MOST_BYTES = 254;
    private static final int MOST_ENTRIES = 32;
    private static final int SALT = Commitments.SALT_LENGTH;
    /** Where a Reveal has its action, from the length on. */
    private static final int ACTION = Wire.TAG_LENGTH + SALT;

    private final SaltChain chain = new SaltChain();
    private final int[] starts = new int[MOST_ENTRIES];
    private final byte[] abridged = new byte[SeatLog.SEGMENT_BYTES];
    private final byte[] whole = new byte[SeatLog.SEGMENT_BYTES];
    private final UnsafeBuffer wholeBuffer = new UnsafeBuffer(whole);

    /**
     * Abridges a log from one index up to a segment's entries, all of which would fit one segment. Returns the length of
     * {@link #abridged()}, or 0 if they are too many for a recap.
     */
    int abridge(byte[] log, int from, int to, int segmentEnd) {
        int later = firstReveal(log, to, segmentEnd);
        int count = findStarts(log, from, to);
        int length = 0;
        for (int end = to; count > 0; end = starts[count]) {
            int entry = starts[--count];
            boolean isReveal = log[entry] == RevealEncoder.TEMPLATE_ID;
            length = isReveal && later >= 0
                    ? abridgeReveal(log, entry, end, later, length)
                    : put(log, entry, end, length);
            later = isReveal ? entry : later;
        }
        return length <= MOST_BYTES ? length : 0;
    }

    byte[] abridged() {
        return abridged;
    }

    /**
     * Spells out an untrusted recap before a segment's entries. All of them then stand at the end of {@link #whole()},
     * from the index that is returned.
     */
    public int spellOut(DirectBuffer packet, int entriesOffset, int entriesLength, int recapOffset, int recapLength) {
        int start = whole.length - entriesLength;
        packet.getBytes(entriesOffset, whole, start, entriesLength);
        packet.getBytes(recapOffset, abridged, 0, recapLength);
        int later = firstReveal(whole, start, whole.length);
        for (int index = 0, length; index < recapLength; index += length) {
            length = lengthAt(index, recapLength);
            MalformedException.unless(length > 0 && index + length <= recapLength, "a recap");
            start = isAbridged(abridged[index])
                    ? spellOutReveal(index, later, start)
                    : prepend(abridged, index, length, start);
            later = whole[start] == RevealEncoder.TEMPLATE_ID ? start : later;
        }
        return start;
    }

    public DirectBuffer whole() {
        return wholeBuffer;
    }

    private int abridgeReveal(byte[] log, int entry, int end, int later, int length) {
        boolean hasSalt = !SaltChain.isDerived(log, entry + Wire.TAG_LENGTH);
        boolean hasAction = !Arrays.equals(
                log, entry + ACTION, end, log, later + ACTION, later + ACTION + sizedLength(log, later + ACTION));
        int withSalt = hasAction ? RevealEncoder.TEMPLATE_ID : SaltOnlyEncoder.TEMPLATE_ID;
        int withoutSalt = hasAction ? ActionOnlyEncoder.TEMPLATE_ID : ImpliedEncoder.TEMPLATE_ID;
        abridged[length] = (byte) (hasSalt ? withSalt : withoutSalt);
        int from = entry + (hasSalt ? Wire.TAG_LENGTH : ACTION);
        return put(log, from, hasAction ? end : entry + ACTION, length + Wire.TAG_LENGTH);
    }

    private int spellOutReveal(int index, int later, int end) {
        MalformedException.unless(later >= 0, "a recap");
        int body = index + Wire.TAG_LENGTH;
        int start = abridged[index] == ActionOnlyEncoder.TEMPLATE_ID
                ? prepend(abridged, body, sizedLength(abridged, body), end)
                : prepend(whole, later + ACTION, sizedLength(whole, later + ACTION), end);
        start = prepend(abridged, index, ACTION, start);
        whole[start] = (byte) RevealEncoder.TEMPLATE_ID;
        if (abridged[index] != SaltOnlyEncoder.TEMPLATE_ID) {
            chain.derive(whole, later + Wire.TAG_LENGTH, start + Wire.TAG_LENGTH);
        }
        return start;
    }

    private int lengthAt(int index, int limit) {
        return switch (abridged[index]) {
            case SaltOnlyEncoder.TEMPLATE_ID -> ACTION;
            case ActionOnlyEncoder.TEMPLATE_ID -> Wire.TAG_LENGTH + sizedLength(abridged, index + Wire.TAG_LENGTH);
            case ImpliedEncoder.TEMPLATE_ID -> Wire.TAG_LENGTH;
            default -> Entries.length(abridged, index, limit);
        };
    }

    /** Returns how many entries there are, or 0 if they are too many or not whole, as after a false acknowledgement. */
    private int findStarts(byte[] log, int from, int to) {
        int count = 0;
        for (int index = from, length; index < to; index += length) {
            length = Entries.length(log, index, to);
            if (length < 0 || count == MOST_ENTRIES) {
                return 0;
            }
            starts[count++] = index;
        }
        return count;
    }

    private int put(byte[] log, int from, int to, int length) {
        System.arraycopy(log, from, abridged, length, to - from);
        return length + to - from;
    }

    private int prepend(byte[] source, int offset, int length, int start) {
        MalformedException.unless(length <= start, "a long recap");
        System.arraycopy(source, offset, whole, start - length, length);
        return start - length;
    }

    private static boolean isAbridged(byte tag) {
        return tag == SaltOnlyEncoder.TEMPLATE_ID
                || tag == ActionOnlyEncoder.TEMPLATE_ID
                || tag == ImpliedEncoder.TEMPLATE_ID;
    }

    private static int firstReveal(byte[] log, int from, int to) {
        for (int index = from, length; index < to && (length = Entries.length(log, index, to)) > 0; index += length) {
            if (log[index] == RevealEncoder.TEMPLATE_ID) {
                return index;
            }
        }
        return -1;
    }

    /** Returns the length of a field that starts with one byte of length. */
    private static int sizedLength(byte[] bytes, int offset) {
        return Byte.BYTES + Byte.toUnsignedInt(bytes[offset]);
    }
}
