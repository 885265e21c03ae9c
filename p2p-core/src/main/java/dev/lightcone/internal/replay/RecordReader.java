package dev.lightcone.internal.replay;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.BlockLength;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.replay.HashDecoder;
import dev.lightcone.internal.codecs.replay.OwnerDecoder;
import dev.lightcone.internal.codecs.replay.RestoreDecoder;
import dev.lightcone.internal.codecs.replay.SeatDecoder;
import dev.lightcone.internal.codecs.replay.SignatureDecoder;
import dev.lightcone.internal.codecs.replay.StartDecoder;
import dev.lightcone.internal.codecs.replay.TickDecoder;
import dev.lightcone.internal.codecs.replay.TickDecoder.ChangesDecoder;
import dev.lightcone.internal.codecs.replay.VerdictDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.setup.NewerSetupException;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.world.ActionFormat;
import dev.lightcone.internal.world.Checkpoint;
import java.io.IOException;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;

/**
 * Decodes the record that a {@link FrameReader} stands at, by the file's version. A right checksum doesn't make its
 * lengths trustworthy.
 */
final class RecordReader {
    static final BlockLength CHANGE_BLOCK = BlockLength.since(1, 1);

    private static final long MAX_TICK = 1L << 40;

    private final FrameReader frames;
    private final DirectBuffer message;
    private final int version;
    private final ActionLayout actionLayout;
    private final TickDecoder tickDecoder = new TickDecoder();
    private final UnsafeBuffer storedAction = new UnsafeBuffer();
    private final ExpandableArrayBuffer action = new ExpandableArrayBuffer();

    /** Where the record's next variable-length field starts. */
    private int position;

    RecordReader(FrameReader frames) {
        this.frames = frames;
        message = frames.message();
        version = frames.version();
        actionLayout = ActionLayout.in(version);
    }

    /** Moves to the first record, and decodes it. */
    Setup start() throws IOException {
        if (!frames.next()) {
            throw new IOException("it was cut short before the match began, so there is nothing to play");
        }
        require(frames.type() == RecordType.START, "it should be the setup");
        block(new StartDecoder());
        byte[] setup = data(StartDecoder.setupHeaderLength());
        requireEnd();
        Setup decoded = stored(setup, SetupCodec::decodeStored);
        // No checksum covers the file's own version.
        require(SetupCodec.versionOf(setup) <= version, "its setup is newer than the file's header");
        return decoded;
    }

    /** Applies a Tick's changes to the actions of the tick before. */
    void applyTick(ActionRow row) throws IOException {
        block(tickDecoder);
        requireBytes(position + ChangesDecoder.HEADER_SIZE);
        ChangesDecoder changes = tickDecoder.changes();
        require(CHANGE_BLOCK.fits(changes.actingBlockLength(), version), "its layout is unknown");
        while (changes.hasNext()) {
            int offset = tickDecoder.limit() + changes.actingBlockLength() + ChangesDecoder.actionHeaderLength();
            requireBytes(offset);
            int seat = changes.next().seat();
            int length = changes.skipAction();
            requireBytes(offset + length);
            require(seat < row.seats(), "it names a seat that the match doesn't have");
            row.set(seat, action, 0, length == 0 ? 0 : readAction(offset, length));
        }
        position = tickDecoder.limit();
        requireEnd();
    }

    /** Applies a Seat, for the ticks that follow it. */
    void applySeat(ActionRow row) throws IOException {
        SeatDecoder record = block(new SeatDecoder());
        byte[] profile = data(SeatDecoder.profileHeaderLength());
        requireEnd();
        require(record.seat() < row.seats(), "it names a seat that the match doesn't have");
        Turn.Presence absence =
                switch (record.absence()) {
                    case FREE -> Turn.Presence.FREE;
                    case ABSENT -> Turn.Presence.ABSENT;
                    case LEFT -> Turn.Presence.LEFT;
                    case EVICTED -> Turn.Presence.EVICTED;
                    default -> throw frames.damage("its kind of absence is unknown");
                };
        row.setSeat(
                record.seat(), absence, profile.length == 0 ? null : stored(profile, SetupCodec::decodeStoredProfile));
    }

    RecordedVerdict verdict(int seats) throws IOException {
        VerdictDecoder verdict = block(new VerdictDecoder());
        byte[] reason = data(VerdictDecoder.reasonHeaderLength());
        requireEnd();
        require(verdict.seat() < seats && reason.length <= RecordedVerdict.REASON_BYTES, "a verdict is malformed");
        return new RecordedVerdict(
                verdict.seat(), tick(), verdict.present() != 0, PlainText.of(new String(reason, UTF_8)));
    }

    Signatures.Owner owner(int seats) throws IOException {
        OwnerDecoder owner = block(new OwnerDecoder());
        byte[] key = data(OwnerDecoder.keyHeaderLength());
        requireEnd();
        require(owner.seat() < seats && key.length == PeerKey.LENGTH, "a seat's owner is malformed");
        return new Signatures.Owner(owner.seat(), tick(), new PeerKey(key));
    }

    Signatures.Claim signature() throws IOException {
        skipBlock();
        byte[] key = data(SignatureDecoder.keyHeaderLength());
        byte[] signature = data(SignatureDecoder.signatureHeaderLength());
        requireEnd();
        require(
                key.length == PeerKey.LENGTH && signature.length == Signer.SIGNATURE_LENGTH,
                "a signature is malformed");
        return new Signatures.Claim(new PeerKey(key), signature, frames.recordOffset());
    }

    /** Returns the tick with which a Verdict, Hash, Restore, Owner or End starts. */
    long tick() throws IOException {
        requireBytes(HashDecoder.tickEncodingLength());
        long tick = message.getLong(HashDecoder.tickEncodingOffset(), LITTLE_ENDIAN);
        require(tick >= 0 && tick <= MAX_TICK, "its tick is out of range");
        return tick;
    }

    /** Returns the hash of a Hash or an End, which may be empty. */
    byte[] hash() throws IOException {
        skipBlock();
        byte[] hash = data(HashDecoder.hashHeaderLength());
        requireEnd();
        require(hash.length == 0 || hash.length == Checkpoint.HASH_BYTES, "a hash is malformed");
        return hash;
    }

    Checkpoint restore() throws IOException {
        skipBlock();
        byte[] state = data(RestoreDecoder.stateHeaderLength());
        requireEnd();
        require(state.length <= Limits.STATE_BYTES, "a state is too large");
        return Checkpoint.of(tick(), state);
    }

    /** Decodes a field that setup.xml lays out. */
    private <T> T stored(byte[] bytes, Function<byte[], T> decoder) throws IOException {
        try {
            return decoder.apply(bytes);
        } catch (NewerSetupException e) {
            throw new IOException(e.getMessage(), e);
        } catch (IllegalArgumentException e) {
            throw frames.damage(String.valueOf(e.getMessage()));
        }
    }

    /** Puts an action into {@link #action}, in the newest layout, and returns its length there. */
    private int readAction(int offset, int length) throws IOException {
        storedAction.wrap(message, offset, length);
        int widened = actionLayout.widen(storedAction, ActionLayout.NEWEST, action);
        require(ActionFormat.isWellFormed(action, 0, widened), "an action is malformed");
        return widened;
    }

    /** Points a decoder at the record's fixed fields. Those that the file's version lacks read as their null value. */
    private <D extends MessageDecoderFlyweight> D block(D decoder) throws IOException {
        skipBlock();
        decoder.wrap(message, 0, position, version);
        return decoder;
    }

    private void skipBlock() throws IOException {
        position = frames.type().blockLength(version);
        requireBytes(position);
    }

    /** Returns the next variable-length field, whose length takes two bytes or four. */
    private byte[] data(int lengthBytes) throws IOException {
        int offset = position + lengthBytes;
        requireBytes(offset);
        int length = lengthBytes == Short.BYTES
                ? Short.toUnsignedInt(message.getShort(position, LITTLE_ENDIAN))
                : message.getInt(position, LITTLE_ENDIAN);
        require(length >= 0 && length <= message.capacity() - offset, "it is shorter than its fields");
        byte[] field = new byte[length];
        message.getBytes(offset, field);
        position = offset + length;
        return field;
    }

    private void requireEnd() throws IOException {
        require(position == message.capacity(), "it is longer than its fields");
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
