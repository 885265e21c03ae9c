package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.HeadEncoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.roster.Stint;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The signed points of one log. A seal is a log's running hash at a position, and its owner's signature over that.
 *
 * <p>Segments run from one head to another, so anyone can forward them, and nobody can forge them.
 */
final class Heads {
    static final int SEAL_LENGTH = HeadEncoder.BLOCK_LENGTH;

    private static final int HASH = HeadEncoder.hashEncodingOffset();
    private static final int SIGNATURE = HeadEncoder.signatureEncodingOffset();
    private static final int RECORD_LENGTH = Long.BYTES + SEAL_LENGTH;
    private static final byte[] DOMAIN = "lightcone log".getBytes(StandardCharsets.US_ASCII);
    private static final int POSITION_OFFSET = DOMAIN.length + Stint.ID_LENGTH;

    private final Stint stint;
    private final Signer signer;
    private final Tape log;
    private final Tape records = new Tape();
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final UnsafeBuffer record = new UnsafeBuffer(new byte[RECORD_LENGTH]);
    private final UnsafeBuffer statement = new UnsafeBuffer(new byte[POSITION_OFFSET + Long.BYTES + Wire.HASH_LENGTH]);
    private final Sha256 sha256 = new Sha256();
    private final byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
    private final byte[] seal = new byte[SEAL_LENGTH];
    private final byte[] hash = new byte[Wire.HASH_LENGTH];

    Heads(Stint stint, Signer signer, Tape log) {
        this.stint = stint;
        this.signer = signer;
        this.log = log;
        statement.putBytes(0, DOMAIN);
        statement.putBytes(DOMAIN.length, stint.logId());
        System.arraycopy(stint.logId(), 0, seal, HASH, Stint.ID_LENGTH);
        add(0, seal);
    }

    /** Returns the position of the newest head. */
    long last() {
        return positionOf(count() - 1);
    }

    /** Returns the position of the newest head at or before this one, or -1. */
    long floor(long position) {
        int head = floorHead(position);
        return head < 0 ? -1 : positionOf(head);
    }

    /** Copies the seal of the head at exactly this position. */
    void sealAt(long position, byte[] out) {
        System.arraycopy(records.array(), indexOf(floorHead(position)) + Long.BYTES, out, 0, SEAL_LENGTH);
    }

    /** Returns the running hash at a position, valid until the next call, or null if no kept entry ends there. */
    byte @Nullable [] hashAt(long position) {
        int head = floorHead(position);
        if (head < 0 || position > log.end()) {
            return null;
        }
        System.arraycopy(records.array(), indexOf(head) + Long.BYTES + HASH, hash, 0, hash.length);
        return extend(log.array(), log.index(positionOf(head)), log.index(position)) ? hash : null;
    }

    /** Returns whether the log up to {@code position}, followed by these entries, has the seal's hash. */
    boolean leadsTo(long position, byte[] entries, int index, int length, byte[] seal) {
        return hashAt(position) != null && extend(entries, index, index + length) && hasHash(seal, hash);
    }

    static boolean hasHash(byte[] seal, byte[] hash) {
        return Arrays.equals(hash, 0, hash.length, seal, HASH, HASH + hash.length);
    }

    boolean isSigned(long position, byte[] seal) {
        System.arraycopy(seal, SIGNATURE, signature, 0, signature.length);
        return signer.verify(stint.owner(), state(position, seal, HASH), statement.capacity(), signature);
    }

    /** Signs this peer's own log at its end. */
    void sign() {
        if (log.end() > last() && hashAt(log.end()) != null) {
            signer.sign(state(log.end(), hash, 0), statement.capacity(), signature);
            System.arraycopy(hash, 0, seal, HASH, hash.length);
            System.arraycopy(signature, 0, seal, SIGNATURE, signature.length);
            add(log.end(), seal);
        }
    }

    void add(long position, byte[] seal) {
        record.putLong(0, position);
        record.putBytes(Long.BYTES, seal);
        records.stage(record, 0, RECORD_LENGTH);
        records.advance(RECORD_LENGTH);
        view.wrap(records.array());
    }

    /** Keeps the heads from the one at or before the position, and returns where that one is. */
    long discardBefore(long position) {
        records.discardBefore(records.start() + (long) RECORD_LENGTH * Math.max(0, floorHead(position)));
        return positionOf(0);
    }

    private boolean extend(byte[] entries, int from, int to) {
        for (int index = from, length; index < to; index += length) {
            length = Entries.length(entries, index, to);
            if (length < 0) {
                return false;
            }
            sha256.add(hash, 0, hash.length).add(entries, index, length).finish(hash);
        }
        return true;
    }

    private byte[] state(long position, byte[] hash, int offset) {
        statement.putLong(POSITION_OFFSET, position, ByteOrder.LITTLE_ENDIAN);
        statement.putBytes(POSITION_OFFSET + Long.BYTES, hash, offset, Wire.HASH_LENGTH);
        return statement.byteArray();
    }

    private int floorHead(long position) {
        int low = -1;
        int high = count() - 1;
        if (positionOf(high) <= position) {
            return high;
        }
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (positionOf(middle) <= position) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int count() {
        return records.length() / RECORD_LENGTH;
    }

    private int indexOf(int head) {
        return records.index(records.start()) + head * RECORD_LENGTH;
    }

    private long positionOf(int head) {
        return view.getLong(indexOf(head));
    }
}
