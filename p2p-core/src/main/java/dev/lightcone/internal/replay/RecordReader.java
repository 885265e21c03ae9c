package dev.lightcone.internal.replay;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.Setup;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.replay.HashDecoder;
import dev.lightcone.internal.codecs.replay.RestoreDecoder;
import dev.lightcone.internal.codecs.replay.StartDecoder;
import dev.lightcone.internal.codecs.replay.TickDecoder;
import dev.lightcone.internal.codecs.replay.TickDecoder.ChangesDecoder;
import dev.lightcone.internal.codecs.replay.VerdictDecoder;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.world.ActionFormat;
import dev.lightcone.internal.world.Checkpoint;
import java.io.IOException;
import org.agrona.DirectBuffer;

/** Decodes the record that a {@link FrameReader} stands at. A right checksum doesn't make its lengths trustworthy. */
final class RecordReader {
    private static final int VERSION = StartDecoder.SCHEMA_VERSION;
    private static final long MAX_TICK = 1L << 40;

    private final FrameReader frames;
    private final DirectBuffer message;
    private final TickDecoder tickDecoder = new TickDecoder();

    RecordReader(FrameReader frames) {
        this.frames = frames;
        message = frames.message();
    }

    /** Moves to the first record, and decodes it. */
    Setup start() throws IOException {
        if (!frames.next()) {
            throw new IOException("it was cut short before the match began, so there is nothing to play");
        }
        require(frames.templateId() == StartDecoder.TEMPLATE_ID, "it should be the setup");
        try {
            return SetupCodec.decode(lastField(StartDecoder.BLOCK_LENGTH, StartDecoder.setupHeaderLength()));
        } catch (IllegalArgumentException e) {
            throw frames.damage(String.valueOf(e.getMessage()));
        }
    }

    /** Applies a Tick's changes to the actions of the tick before. */
    void applyTick(ActionRow row) throws IOException {
        requireBytes(ChangesDecoder.HEADER_SIZE);
        ChangesDecoder changes =
                tickDecoder.wrap(message, 0, TickDecoder.BLOCK_LENGTH, VERSION).changes();
        require(changes.actingBlockLength() == ChangesDecoder.sbeBlockLength(), "its layout is unknown");
        while (changes.hasNext()) {
            int offset = tickDecoder.limit() + ChangesDecoder.sbeBlockLength() + ChangesDecoder.actionHeaderLength();
            requireBytes(offset);
            int seat = changes.next().seat();
            int length = changes.skipAction();
            require(seat < row.seats(), "it names a seat that the match doesn't have");
            require(length == 0 || ActionFormat.isWellFormed(message, offset, length), "an action is malformed");
            row.set(seat, message, offset, length);
        }
        require(tickDecoder.limit() == message.capacity(), "it is longer than its fields");
    }

    RecordedVerdict verdict(int seats) throws IOException {
        byte[] reason = lastField(VerdictDecoder.BLOCK_LENGTH, VerdictDecoder.reasonHeaderLength());
        VerdictDecoder verdict = new VerdictDecoder().wrap(message, 0, VerdictDecoder.BLOCK_LENGTH, VERSION);
        require(verdict.seat() < seats && reason.length <= RecordedVerdict.REASON_BYTES, "a verdict is malformed");
        return new RecordedVerdict(
                verdict.seat(), tick(), verdict.present() != 0, PlainText.of(new String(reason, UTF_8)));
    }

    /** Returns the tick with which a Verdict, Hash, Restore or End starts. */
    long tick() throws IOException {
        requireBytes(HashDecoder.tickEncodingLength());
        long tick = message.getLong(HashDecoder.tickEncodingOffset(), LITTLE_ENDIAN);
        require(tick >= 0 && tick <= MAX_TICK, "its tick is out of range");
        return tick;
    }

    /** Returns the hash of a Hash or an End, which may be empty. */
    byte[] hash() throws IOException {
        byte[] hash = lastField(HashDecoder.BLOCK_LENGTH, HashDecoder.hashHeaderLength());
        require(hash.length == 0 || hash.length == Checkpoint.HASH_BYTES, "a hash is malformed");
        return hash;
    }

    Checkpoint restore() throws IOException {
        byte[] state = lastField(RestoreDecoder.BLOCK_LENGTH, RestoreDecoder.stateHeaderLength());
        require(state.length <= Limits.STATE_BYTES, "a state is too large");
        return Checkpoint.of(tick(), state);
    }

    /** Returns the variable-length field that fills the rest of the message. */
    private byte[] lastField(int blockLength, int lengthBytes) throws IOException {
        int offset = blockLength + lengthBytes;
        requireBytes(offset);
        int length = lengthBytes == Short.BYTES
                ? Short.toUnsignedInt(message.getShort(blockLength, LITTLE_ENDIAN))
                : message.getInt(blockLength, LITTLE_ENDIAN);
        require(length == message.capacity() - offset, "its length doesn't match its fields");
        byte[] field = new byte[length];
        message.getBytes(offset, field);
        return field;
    }

    private void requireBytes(int length) throws IOException {
        require(length <= message.capacity(), "it is shorter than its fields");
    }

    private void require(boolean condition, String otherwise) throws IOException {
        if (!condition) {
            throw frames.damage(otherwise);
        }
    }
}
