package dev.lightcone.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.replay.Absence;
import dev.lightcone.internal.codecs.replay.EndEncoder;
import dev.lightcone.internal.codecs.replay.FileHeaderEncoder;
import dev.lightcone.internal.codecs.replay.FrameEncoder;
import dev.lightcone.internal.codecs.replay.HashEncoder;
import dev.lightcone.internal.codecs.replay.OwnerEncoder;
import dev.lightcone.internal.codecs.replay.RestoreEncoder;
import dev.lightcone.internal.codecs.replay.SeatEncoder;
import dev.lightcone.internal.codecs.replay.SignatureEncoder;
import dev.lightcone.internal.codecs.replay.StartEncoder;
import dev.lightcone.internal.codecs.replay.TickEncoder;
import dev.lightcone.internal.codecs.replay.VerdictEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a replay as a match settles, with one write per record. Hashes allocate nothing, nor does a tick in which no
 * seat's kind of absence or profile changes.
 */
public final class Recorder implements Closeable {
    private static final int BODY = FrameEncoder.BLOCK_LENGTH;

    private final OutputStream out;
    private final Setup setup;
    private final ActionRow previous;
    private final UnsafeBuffer action = new UnsafeBuffer();
    private final FrameEncoder frame = new FrameEncoder();
    private final TickEncoder tickEncoder = new TickEncoder();
    private final HashEncoder hashEncoder = new HashEncoder();
    private final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
    private final CRC32C crc = new CRC32C();
    private final @Nullable MessageDigest digest;
    private boolean isSigned;
    private long offset;
    private long nextTick;

    /** Starts a replay that can't be signed. */
    public Recorder(OutputStream out, Setup setup) throws IOException {
        this(out, setup, null);
    }

    private Recorder(OutputStream file, Setup setup, @Nullable MessageDigest digest) throws IOException {
        out = digest == null ? file : new DigestOutputStream(file, digest);
        this.digest = digest;
        this.setup = setup;
        previous = new ActionRow(setup.seats());
        new FileHeaderEncoder().wrap(buffer, 0).magic(Framing.MAGIC).version(StartEncoder.SCHEMA_VERSION);
        out.write(buffer.byteArray(), 0, FileHeaderEncoder.BLOCK_LENGTH);
        offset = FileHeaderEncoder.BLOCK_LENGTH;
        byte[] bytes = SetupCodec.encode(setup);
        StartEncoder start = new StartEncoder().wrap(buffer, BODY).putSetup(bytes, 0, bytes.length);
        write(StartEncoder.TEMPLATE_ID, buffer, start.encodedLength());
    }

    /**
     * Starts a replay that hashes all that it writes, for {@link #sign} and {@link #end(long, byte[], Signer)}. Sign it
     * as soon as the seats' owners are recorded: until then it reads as any peer's.
     */
    public static Recorder forSigning(OutputStream out, Setup setup) throws IOException {
        return new Recorder(out, setup, Signing.newDigest());
    }

    /** Records the next tick, all of whose actions are known. */
    public void tick(long tick, Actions actions) throws IOException {
        if (tick != nextTick) {
            throw new IllegalStateException("the replay needs tick " + nextTick + " next, not " + tick);
        }
        for (int seat = 0; seat < previous.seats(); seat++) {
            seatIfChanged(seat, tick, actions);
        }
        TickEncoder.ChangesEncoder changes = tickEncoder.wrap(buffer, BODY).changesCount(previous.seats());
        for (int seat = 0; seat < previous.seats(); seat++) {
            int length = actions.read(seat, tick, action) ? action.capacity() : 0;
            if (!previous.holds(seat, action, length)) {
                previous.set(seat, action, 0, length);
                changes.next().seat((short) seat).putAction(previous.array(seat), 0, length);
            }
        }
        changes.resetCountToIndex();
        write(TickEncoder.TEMPLATE_ID, buffer, tickEncoder.encodedLength());
        nextTick++;
    }

    /** Records why a seat is present or absent from a tick on. */
    public void verdict(int seat, long tick, boolean present, String reason) throws IOException {
        byte[] text = reason.getBytes(UTF_8);
        VerdictEncoder verdict = new VerdictEncoder()
                .wrap(buffer, BODY)
                .tick(tick)
                .seat((short) seat)
                .present((short) (present ? 1 : 0))
                .putReason(text, 0, Math.min(text.length, RecordedVerdict.REASON_BYTES));
        write(VerdictEncoder.TEMPLATE_ID, buffer, verdict.encodedLength());
    }

    /** Records the hash of the checkpoint at the start of a tick. */
    public void checkpoint(long tick, byte[] hash) throws IOException {
        hashEncoder.wrap(buffer, BODY).tick(tick).putHash(hash, 0, hash.length);
        write(HashEncoder.TEMPLATE_ID, buffer, hashEncoder.encodedLength());
    }

    /** Goes on from a loaded checkpoint, earlier or later than the last tick. What followed its tick is void. */
    public void restore(Checkpoint checkpoint) throws IOException {
        // Its own buffer, so that a large state isn't held for the rest of the match.
        ExpandableArrayBuffer large = new ExpandableArrayBuffer(
                BODY + RestoreEncoder.BLOCK_LENGTH + RestoreEncoder.stateHeaderLength() + checkpoint.length());
        RestoreEncoder restore = new RestoreEncoder()
                .wrap(large, BODY)
                .tick(checkpoint.tick())
                .putState(checkpoint.array(), 0, checkpoint.length());
        write(RestoreEncoder.TEMPLATE_ID, large, restore.encodedLength());
        previous.clear();
        nextTick = checkpoint.tick();
    }

    /** Records who plays a seat from a tick on. A reader believes it once a signature follows. */
    public void owner(int seat, long tick, PeerKey key) throws IOException {
        OwnerEncoder owner = new OwnerEncoder()
                .wrap(buffer, BODY)
                .tick(tick)
                .seat((short) seat)
                .putKey(key.bytes(), 0, PeerKey.LENGTH);
        write(OwnerEncoder.TEMPLATE_ID, buffer, owner.encodedLength());
    }

    /**
     * Vouches for all that has been written, always with the same key. It doesn't {@link #flush}.
     *
     * @throws IllegalStateException unless this recorder was made {@link #forSigning}
     */
    public void sign(Signer signer) throws IOException {
        if (digest == null) {
            throw new IllegalStateException("this replay wasn't started for signing");
        }
        byte[] statement = Signing.statement(digest);
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        signer.sign(statement, statement.length, signature);
        SignatureEncoder record = new SignatureEncoder()
                .wrap(buffer, BODY)
                .putKey(signer.key().bytes(), 0, PeerKey.LENGTH)
                .putSignature(signature, 0, signature.length);
        write(SignatureEncoder.TEMPLATE_ID, buffer, record.encodedLength());
        isSigned = true;
    }

    /**
     * Does as {@link #end(long, byte[])}, and {@linkplain #sign signs} the file to its very end. Ticks that were recorded
     * beyond the end are void.
     */
    public void end(long ticks, byte[] hash, Signer signer) throws IOException {
        if (!isSigned) {
            // Only a file that is known to be signed may go on after its End.
            sign(signer);
        }
        end(ticks, hash);
        sign(signer);
    }

    /** Marks the file as whole. The hash is that of the state after so many ticks, or empty if there is none. */
    public void end(long ticks, byte[] hash) throws IOException {
        EndEncoder end = new EndEncoder().wrap(buffer, BODY).tick(ticks).putHash(hash, 0, hash.length);
        write(EndEncoder.TEMPLATE_ID, buffer, end.encodedLength());
    }

    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void seatIfChanged(int seat, long tick, Actions actions) throws IOException {
        Turn.Presence before = previous.absence(seat, tick);
        Turn.Presence absence = actions.read(seat, tick, action) ? before : actions.absence(seat, tick);
        Profile profile = unlessInSetup(seat, actions.profile(seat, tick));
        if (absence != before || !Objects.equals(profile, previous.profile(seat, tick))) {
            previous.setSeat(seat, absence, profile);
            byte[] bytes = profile == null ? new byte[0] : SetupCodec.encodeProfile(profile);
            SeatEncoder record = new SeatEncoder()
                    .wrap(buffer, BODY)
                    .seat((short) seat)
                    .absence(codeOf(absence))
                    .putProfile(bytes, 0, bytes.length);
            write(SeatEncoder.TEMPLATE_ID, buffer, record.encodedLength());
        }
    }

    private @Nullable Profile unlessInSetup(int seat, @Nullable Profile profile) {
        return Objects.equals(profile, setup.profile(seat)) ? null : profile;
    }

    private static Absence codeOf(Turn.Presence absence) {
        return switch (absence) {
            case FREE -> Absence.FREE;
            case ABSENT, PRESENT -> Absence.ABSENT;
            case LEFT -> Absence.LEFT;
            case EVICTED -> Absence.EVICTED;
        };
    }

    private void write(int templateId, ExpandableArrayBuffer record, int length) throws IOException {
        crc.reset();
        crc.update(record.byteArray(), BODY, length);
        frame.wrap(record, 0)
                .length(length)
                .templateId(templateId)
                .frameCheck(Framing.frameCheck(length, templateId))
                .crc(Framing.crc(crc, offset));
        out.write(record.byteArray(), 0, BODY + length);
        offset += BODY + length;
    }
}
