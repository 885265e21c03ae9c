package dev.lightcone.internal.desync;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.desync.EvidenceDecoder;
import dev.lightcone.internal.codecs.desync.EvidenceEncoder;
import dev.lightcone.internal.codecs.desync.MessageHeaderDecoder;
import dev.lightcone.internal.codecs.desync.MessageHeaderEncoder;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.Checksums;
import dev.lightcone.internal.world.World;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.agrona.concurrent.UnsafeBuffer;

/** One peer's side of a desync: a checkpoint, and every actor's checksums in the interval before it. */
public final class Evidence {
    private static final int FIXED_BYTES = MessageHeaderDecoder.ENCODED_LENGTH
            + EvidenceDecoder.BLOCK_LENGTH
            + EvidenceDecoder.checksumsHeaderLength()
            + EvidenceDecoder.stateHeaderLength();

    private static final int SPARE_BYTES = 1 << 20;

    private final Checkpoint checkpoint;
    private final int actors;
    private final IntBuffer checksums;

    private Evidence(Checkpoint checkpoint, int actors, IntBuffer checksums) {
        this.checkpoint = checkpoint;
        this.actors = actors;
        this.checksums = checksums;
    }

    /** Encodes a checkpoint of this world, with whichever checksums before it the world still keeps. */
    public static byte[] capture(World<?> world, Checkpoint checkpoint) {
        Checksums kept = world.checksums();
        int ticks = kept.ticksBefore(checkpoint.tick(), world.settledTick());
        ByteBuffer rows =
                ByteBuffer.allocate(ticks * kept.actors() * Integer.BYTES).order(LITTLE_ENDIAN);
        for (long tick = checkpoint.tick() - ticks; tick < checkpoint.tick(); tick++) {
            for (int actor = 0; actor < kept.actors(); actor++) {
                rows.putInt(kept.get(tick, actor));
            }
        }
        byte[] bytes = new byte[FIXED_BYTES + rows.capacity() + checkpoint.length()];
        new EvidenceEncoder()
                .wrapAndApplyHeader(new UnsafeBuffer(bytes), 0, new MessageHeaderEncoder())
                .tick(checkpoint.tick())
                .actors(kept.actors())
                .putChecksums(rows.array(), 0, rows.capacity())
                .putState(checkpoint.array(), 0, checkpoint.length());
        return bytes;
    }

    /** Returns the most to take from another peer, if this one's state has so many bytes. */
    public static int mostBytesBeside(int stateBytes) {
        long mostState = Math.min(Limits.STATE_BYTES, 2L * stateBytes + SPARE_BYTES);
        return FIXED_BYTES + Checksums.MAX_KEPT * Integer.BYTES + (int) mostState;
    }

    /** Decodes untrusted bytes; empty if they are malformed. */
    static Optional<Evidence> decode(byte[] bytes) {
        if (bytes.length < FIXED_BYTES) {
            return Optional.empty();
        }
        UnsafeBuffer buffer = new UnsafeBuffer(bytes);
        MessageHeaderDecoder header = new MessageHeaderDecoder().wrap(buffer, 0);
        EvidenceDecoder fields = new EvidenceDecoder()
                .wrap(buffer, header.encodedLength(), EvidenceDecoder.BLOCK_LENGTH, EvidenceDecoder.SCHEMA_VERSION);
        int checksumBytes = fields.checksumsLength();
        int stateBytes = bytes.length - FIXED_BYTES - checksumBytes;
        if (header.schemaId() != EvidenceDecoder.SCHEMA_ID
                || header.version() != EvidenceDecoder.SCHEMA_VERSION
                || fields.actors() < 0
                || checksumBytes < 0
                || stateBytes < 0) {
            return Optional.empty();
        }
        ByteBuffer rows =
                ByteBuffer.wrap(bytes, fields.limit() + EvidenceDecoder.checksumsHeaderLength(), checksumBytes);
        fields.skipChecksums();
        if (fields.stateLength() != stateBytes) {
            return Optional.empty();
        }
        byte[] state = Arrays.copyOfRange(bytes, bytes.length - stateBytes, bytes.length);
        return Optional.of(new Evidence(
                Checkpoint.of(fields.tick(), state),
                fields.actors(),
                rows.order(LITTLE_ENDIAN).asIntBuffer()));
    }

    Checkpoint checkpoint() {
        return checkpoint;
    }

    int actors() {
        return actors;
    }

    /** Returns the first tick that has checksums; the checkpoint's if none has. */
    long firstTick() {
        return checkpoint.tick() - (actors == 0 ? 0 : checksums.limit() / actors);
    }

    int checksum(long tick, int actor) {
        return checksums.get((int) (tick - firstTick()) * actors + actor);
    }
}
