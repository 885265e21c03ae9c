package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.agrona.ExpandableArrayBuffer;

/** A second version of this peer's log for one stint: entries of the same lengths, some altered, all duly signed. */
final class Story {
    /** Alters entries as they are first written. */
    interface Liar {
        /** The entry starts with its template id, and is changed in place. */
        void retell(Accomplice accomplice, byte[] entry);

        /** Returns whether the peer should hear nothing for now. */
        default boolean coversItsEars(Accomplice accomplice) {
            return false;
        }
    }

    private final int stint;
    private final Liar liar;
    private final ExpandableArrayBuffer log = new ExpandableArrayBuffer();
    private final Map<Integer, byte[]> hashByPosition = new HashMap<>();
    private int end;

    Story(int stint, Liar liar, KeyThief keys) {
        this.stint = stint;
        this.liar = liar;
        hashByPosition.put(0, Arrays.copyOf(keys.logId(), Wire.HASH_LENGTH));
    }

    Liar liar() {
        return liar;
    }

    int stint() {
        return stint;
    }

    /** Takes in the entries of the true log that are new. */
    void follow(Accomplice accomplice, SegmentDecoder segment) {
        long known = end - segment.position();
        if (known < 0 || known >= segment.entriesLength()) {
            return;
        }
        int first = segment.limit() + SegmentDecoder.entriesHeaderLength() + (int) known;
        FrameCursor cursor = new FrameCursor().wrap(segment.buffer(), first, segment.entriesLength() - (int) known);
        while (cursor.next()) {
            byte[] entry = new byte[cursor.end() - cursor.start()];
            segment.buffer().getBytes(cursor.start(), entry);
            liar.retell(accomplice, entry);
            log.putBytes(end, entry);
            hashByPosition.put(end + entry.length, Hash.of(hashAt(end), entry).bytes());
            end += entry.length;
        }
    }

    /** Overwrites a segment of the true log with this one's. */
    void tell(SegmentDecoder segment, Draft packet, KeyThief keys) {
        int length = segment.entriesLength();
        int position = (int) segment.position();
        if (position + length > end) {
            return;
        }
        packet.bytes().putBytes(segment.limit() + SegmentDecoder.entriesHeaderLength(), log, position, length);
        segment.skipEntries();
        if (segment.sealLength() > 0) {
            byte[] seal = keys.seal(position + length, hashAt(position + length));
            packet.bytes().putBytes(segment.limit() + SegmentDecoder.sealHeaderLength(), seal);
        }
    }

    private byte[] hashAt(int position) {
        return Objects.requireNonNull(hashByPosition.get(position));
    }
}
