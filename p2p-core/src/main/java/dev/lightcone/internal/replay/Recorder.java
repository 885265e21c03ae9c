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
import dev.lightcone.internal.codecs.replay.RestoreEncoder;
import dev.lightcone.internal.codecs.replay.SeatEncoder;
import dev.lightcone.internal.codecs.replay.StartEncoder;
import dev.lightcone.internal.codecs.replay.TickEncoder;
import dev.lightcone.internal.codecs.replay.VerdictEncoder;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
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
    private long offset;
    private long nextTick;

    public Recorder(OutputStream out, Setup setup) throws IOException {
        this.out = out;
        this.setup = setup;
        previous = new ActionRow(setup.seats());
        new FileHeaderEncoder().wrap(buffer, 0).magic(Framing.MAGIC).version(StartEncoder.SCHEMA_VERSION);
        out.write(buffer.byteArray(), 0, FileHeaderEncoder.BLOCK_LENGTH);
        offset = FileHeaderEncoder.BLOCK_LENGTH;
        byte[] bytes = SetupCodec.encode(setup);
        StartEncoder start = new StartEncoder().wrap(buffer, BODY).putSetup(bytes, 0, bytes.length);
        write(StartEncoder.TEMPLATE_ID, buffer, start.encodedLength());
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
