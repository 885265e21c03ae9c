package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.BriefingEncoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.codecs.wire.WitnessEncoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.roster.Judgement;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * This peer's copy of one stint's commitments and reveals: an append-only run of bytes that only its owner writes.
 * One position says how much of it a peer holds, acknowledges, reports or is cut off at.
 */
public final class SeatLog {
    /** The most entry bytes in a segment, which leaves room in a packet for all other frames. */
    public static final int SEGMENT_BYTES = 768;

    private static final byte[] NO_SEAL = {};
    private static final int MOST_EARLY_SEGMENTS = 96;

    private final Stint stint;
    private final Tape tape = new Tape();
    /** The parts from before the tape's start that no action had taken by then. */
    private final Tape earlierParts = new Tape();

    private final LogReader reader;
    private final @Nullable Heads heads;
    private final byte[] seal;
    private final EarlySegments early = new EarlySegments(MOST_EARLY_SEGMENTS);
    private final Recap recap = new Recap();

    private long wantedEnd;
    private long holders;
    private @Nullable Reason cheat;
    private long brokenAt = Long.MAX_VALUE;
    private boolean isDisputed;
    private long markPosition;
    private long markTick;

    /** What became of a segment. */
    public enum Fate {
        TAKEN,
        /** Already held, or past a proven cheat. */
        IGNORED,
        /** Kept until the bytes before it arrive. */
        EARLY,
        /** Not whole entries, or not what the owner signed. */
        REJECTED
    }

    /** The signer is null unless the match is signed. */
    SeatLog(Stint stint, Timeline timeline, @Nullable Signer signer, int mostOutstanding) {
        this.stint = stint;
        reader = new LogReader(stint, timeline, mostOutstanding);
        heads = signer == null ? null : new Heads(stint, signer, tape);
        seal = signer == null ? NO_SEAL : new byte[Heads.SEAL_LENGTH];
    }

    public Stint stint() {
        return stint;
    }

    /** Returns the oldest position that this copy keeps. */
    public long start() {
        return tape.start();
    }

    /** Returns how many bytes of the log this peer has. */
    public long end() {
        return tape.end();
    }

    /** Returns the position near the end that has these low 32 bits, which is all that a packet says of it. */
    public long positionOf(long lowBits) {
        return tape.positionOf(lowBits);
    }

    /** Returns {@link #end()}, or the start of an entry that proves a cheat. Nothing after that is read. */
    public long soundEnd() {
        return Math.min(end(), brokenAt);
    }

    /** Returns the first tick for which the seat isn't bound. */
    public long bound() {
        return reader.bound();
    }

    /** Returns the first tick whose action is unknown. */
    public long revealed() {
        return reader.revealed();
    }

    /** Returns the cheat that this copy proves, if any. */
    public @Nullable Reason cheat() {
        return cheat;
    }

    public boolean hasGap() {
        return !early.isEmpty();
    }

    /** Has the log fetched up to a position from other peers, above all from these. */
    public void fetchUpTo(long position, long fromSeats) {
        if (position > end()) {
            wantedEnd = Math.max(wantedEnd, position);
            holders |= fromSeats;
        }
    }

    /** Returns whether a verdict needs more of this log than is here. */
    public boolean isFetching() {
        return end() < wantedEnd && soundEnd() == end();
    }

    /** Returns the seats that are said to hold what is being fetched. */
    public long holders() {
        return holders;
    }

    /** Returns how a removal's cut lies on this copy. */
    public Judgement.Cut examine(Verdict.Removal removal) {
        if (removal.position() > end() && soundEnd() == end()) {
            return Judgement.Cut.LACKING;
        }
        boolean isSame = revealedAt(removal.position()) == removal.tick()
                && Objects.equals(removal.hash(), hashAt(removal.position()));
        return isSame ? Judgement.Cut.HELD : Judgement.Cut.DIFFERENT;
    }

    /** Returns the removal that cuts this copy at its end. */
    public Verdict.Removal cut(Reason reason, boolean isUnheard) {
        return new Verdict.Removal(
                stint.seat(), reason, isUnheard, revealed(), soundEnd(), Objects.requireNonNull(hashAt(soundEnd())));
    }

    /** Returns the first tick that was unrevealed at a position, or -1 if no kept entry ends there. */
    public long revealedAt(long position) {
        Cursor cursor = cursorAt(position);
        return cursor == null ? -1 : cursor.revealed();
    }

    /** Returns the first tick that was unbound at a position, or -1 if no kept entry ends there. */
    public long boundAt(long position) {
        Cursor cursor = cursorAt(position);
        return cursor == null ? -1 : cursor.bound();
    }

    /** Returns, once, whether the owner signed something that doesn't fit this copy. */
    public boolean pollDisputed() {
        boolean wasDisputed = isDisputed;
        isDisputed = false;
        return wasDisputed;
    }

    /** Returns the running hash at a position: zeros in an unsigned match, null if this copy has none there. */
    public @Nullable Hash hashAt(long position) {
        byte[] hash = heads == null ? new byte[Wire.HASH_LENGTH] : heads.hashAt(position);
        return hash == null ? null : new Hash(hash);
    }

    /** Takes the segment that the decoder points at. */
    public Fate accept(SegmentDecoder segment) {
        DirectBuffer buffer = segment.buffer();
        long position = positionOf(segment.position());
        int length = segment.entriesLength();
        int offset = segment.limit() + SegmentDecoder.entriesHeaderLength();
        segment.skipEntries();
        MalformedException.unless(
                segment.sealLength() == seal.length && length <= SEGMENT_BYTES && position >= 0, "a segment");
        if (heads == null) {
            segment.skipSeal();
        } else {
            segment.getSeal(seal, 0, seal.length);
        }
        if (position > end() && segment.recapLength() > 0) {
            int recapOffset = segment.limit() + SegmentDecoder.recapHeaderLength();
            offset = recap.spellOut(buffer, offset, length, recapOffset, segment.recapLength());
            buffer = recap.whole();
            position -= buffer.capacity() - offset - length;
            length = buffer.capacity() - offset;
            MalformedException.unless(position >= 0, "a recap");
        }
        if (position > end()) {
            early.add(position, buffer, offset, length, seal);
            return Fate.EARLY;
        }
        return accept(position, buffer, offset, length);
    }

    /** Takes one early segment whose gap has closed, and returns false if there is none. */
    public boolean acceptEarly() {
        EarlySegments.Segment next = early.poll(end());
        if (next != null) {
            next.copySeal(seal);
            accept(next.position(), next.entries(), 0, next.length());
        }
        return next != null;
    }

    /**
     * Adds a Segment frame with the bytes from a position on, if there are any, and returns where they end. If those
     * are forgotten it brings the oldest kept, whose gap tells the receiver to restore.
     */
    public long write(long position, Packet packet, SegmentEncoder segment) {
        long from = Math.max(position, tape.start());
        long start = heads == null ? from : heads.floor(from);
        if (start < tape.start() || from >= end()) {
            return position;
        }
        long end = Math.min(end(), start + SEGMENT_BYTES);
        if (heads != null) {
            end = heads.floor(end);
        } else if (end < end()) {
            end = start + Entries.wholeLength(tape.array(), tape.index(start), tape.index(end));
        }
        if (end <= from) {
            return position;
        }
        write(start, end, 0, packet, segment);
        return end;
    }

    /** Does the same for this peer's own log, but abridges the bytes before {@code sent}, which have gone before. */
    long writeAgain(long position, long sent, Packet packet, SegmentEncoder segment) {
        boolean fits = position >= start()
                && position < sent
                && sent < end()
                && end() - position <= SEGMENT_BYTES
                && (heads == null || (heads.last() == end() && heads.floor(sent) == sent));
        int recapLength =
                fits ? recap.abridge(tape.array(), tape.index(position), tape.index(sent), tape.index(end())) : 0;
        if (recapLength == 0) {
            return write(position, packet, segment);
        }
        write(sent, end(), recapLength, packet, segment);
        return end();
    }

    /** Returns this copy's newest signed head for others to check, or null if it has none. */
    public @Nullable Message witness() {
        if (heads == null || heads.last() == 0) {
            return null;
        }
        heads.sealAt(heads.last(), seal);
        return Message.of(Message.start(new WitnessEncoder())
                .seat((short) stint.seat())
                .stint(stint.tag())
                .position(heads.last())
                .putSeal(seal, 0, seal.length));
    }

    /** Returns whether the owner really signed this head. */
    public boolean isSigned(long position, byte[] otherSeal) {
        return heads != null && otherSeal.length == Heads.SEAL_LENGTH && heads.isSigned(position, otherSeal);
    }

    /** Holds another copy's head against this one. Returns true if that proves two stories. */
    public boolean examine(long position, byte[] otherSeal) {
        if (heads == null || otherSeal.length != Heads.SEAL_LENGTH || position > heads.last()) {
            return false;
        }
        byte[] hash = heads.hashAt(position);
        boolean differs = hash == null ? heads.floor(position) >= 0 : !Heads.hasHash(otherSeal, hash);
        if (differs && isSigned(position, otherSeal)) {
            convict(Reason.TWO_STORIES);
            return true;
        }
        return false;
    }

    /** Appends one entry to this peer's own log. */
    void appendOwn(byte[] entry, int length) {
        if (heads != null && end() + length - heads.last() > SEGMENT_BYTES) {
            heads.sign();
        }
        tape.append(entry, 0, length);
        reader.read(entry, 0, length, true);
    }

    /** Signs this peer's own log up to its end, so that all of it can be sent. */
    void signOwn() {
        if (heads != null) {
            heads.sign();
        }
    }

    @Nullable
    Cursor cursorAt(long position) {
        return Cursor.at(position, tape, soundEnd(), reader);
    }

    /** Returns the parts that no action had taken, at a position that has a cursor. */
    byte[] partsAt(long position) {
        Tape parts = new Tape();
        parts.append(earlierParts.array(), earlierParts.index(earlierParts.start()), earlierParts.length());
        Entries.followParts(tape.array(), tape.index(tape.start()), tape.index(position), parts);
        return Arrays.copyOfRange(parts.array(), parts.index(parts.start()), parts.index(parts.end()));
    }

    void stopFetching() {
        wantedEnd = 0;
        holders = 0;
    }

    /** Forgets bytes that concern only ticks before this one; late, by at most as much again. */
    void discardBefore(long tick) {
        if (tick >= markTick) {
            long start = heads == null ? markPosition : heads.discardBefore(markPosition);
            if (reader.hasHadParts() && start > tape.start()) {
                Entries.followParts(tape.array(), tape.index(tape.start()), tape.index(start), earlierParts);
            }
            tape.discardBefore(start);
            markPosition = end();
            markTick = bound();
        }
    }

    /** Writes all that another peer needs to take up this log at its end. */
    void brief(BriefingEncoder.SeatsEncoder out) {

        Tape parts = reader.parts();
        if (heads != null) {
            heads.sealAt(end(), seal);
        }
        out.putParts(parts.array(), parts.index(parts.start()), parts.length()).putSeal(seal, 0, seal.length);
    }

    void resume(long position, int commitments, byte[] parts, byte[] headSeal) {
        MalformedException.unless(position >= 0 && position < 1L << 60, "a log's position");
        tape.restartAt(position);
        reader.resume(commitments, parts);
        earlierParts.append(parts, 0, parts.length);
        if (heads != null && position > 0) {
            MalformedException.unless(isSigned(position, headSeal), "a log's seal");
            heads.add(position, headSeal);
            heads.discardBefore(position);
        }
    }

    private void write(long start, long end, int recapLength, Packet packet, SegmentEncoder segment) {
        if (heads != null) {
            heads.sealAt(end, seal);
        }
        segment.wrap(packet.buffer(), packet.open(SegmentEncoder.TEMPLATE_ID))
                .seat((short) stint.seat())
                .stint(stint.tag())
                .position(start)
                .putEntries(tape.array(), tape.index(start), (int) (end - start))
                .putSeal(seal, 0, seal.length)
                .putRecap(recap.abridged(), 0, recapLength);
        packet.close(segment.encodedLength());
    }

    private Fate accept(long position, DirectBuffer buffer, int offset, int length) {
        long segmentEnd = position + length;
        if (segmentEnd <= end() || soundEnd() < end()) {
            return Fate.IGNORED;
        }
        int fresh = (int) (segmentEnd - end());
        int index = tape.stage(buffer, offset + length - fresh, fresh);
        byte[] bytes = tape.array();
        if (heads == null) {
            if (Entries.wholeLength(bytes, index, index + fresh) != fresh) {
                return Fate.REJECTED;
            }
        } else if (!heads.isSigned(segmentEnd, seal)) {
            return Fate.REJECTED;
        } else if (heads.leadsTo(end(), bytes, index, fresh, seal)) {
            heads.add(segmentEnd, seal);
        } else {
            dispute(heads, position, buffer, offset, length);
            return Fate.REJECTED;
        }

        tape.advance(fresh);
        for (int limitIndex = index + fresh, entry; index < limitIndex; index += entry) {
            entry = Entries.length(bytes, index, limitIndex);
            Reason proven = reader.read(bytes, index, entry, false);
            if (proven != null) {
                brokenAt = segmentEnd - (limitIndex - index);
                convict(proven);
                break;
            }
        }
        return Fate.TAKEN;
    }

    /** A forwarder may have changed the bytes; only if they do lead to the signed head has the owner lied. */
    private void dispute(Heads heads, long position, DirectBuffer buffer, int offset, int length) {
        byte[] entries = new byte[length];
        buffer.getBytes(offset, entries);
        if (heads.leadsTo(position, entries, 0, length, seal)) {
            convict(Reason.TWO_STORIES);
        }
        isDisputed = true;
    }

    private void convict(Reason reason) {
        if (cheat == null) {
            cheat = reason;
        }
    }
}
