package dev.lightcone.internal.log;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.OpenEncoder;
import dev.lightcone.internal.codecs.wire.PartEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.codecs.wire.SameEncoder;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes this peer's own log for one stint. When to bind and when to reveal is its caller's business. */
public final class Author {
    private static final int SALT = Commitments.SALT_LENGTH;

    private final SeatLog log;
    private final Timeline timeline;
    private final Controls controls;
    private final BoundCommands bound;
    private final boolean isTurnBased;
    private final Commitments commitments;
    private final Salts salts;

    /** For each tick that is bound but unrevealed: its salt, then its action. */
    private final Timeline secrets;

    private final byte[] draft = new byte[SALT + Limits.ACTION_BYTES];
    private final UnsafeBuffer draftBuffer = new UnsafeBuffer(draft);
    private final byte[] entry = new byte[Entries.REVEAL_HEADER + Entries.PART_BYTES];
    private final UnsafeBuffer entryBuffer = new UnsafeBuffer(entry);
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final CommitEncoder commit = new CommitEncoder();
    private final RevealEncoder reveal = new RevealEncoder();
    private final OpenEncoder open = new OpenEncoder();
    private final PartEncoder part = new PartEncoder();

    public Author(
            Logs logs, int seat, Controls controls, BoundCommands bound, boolean isTurnBased, RandomGenerator entropy) {
        this.log = logs.openLog(seat);
        this.timeline = logs.timeline(seat);
        this.controls = controls;
        this.bound = bound;
        this.isTurnBased = isTurnBased;
        commitments = new Commitments(log.stint());
        salts = new Salts(entropy);
        secrets = new Timeline(log.bound());
    }

    public SeatLog log() {
        return log;
    }

    /** Binds the next tick by a commitment. */
    public void commit(int viewLag) {
        long tick = log.bound();
        int length = draft(viewLag);
        salts.next(draft, 0);
        secrets.presentFrom(tick);
        secrets.discardBefore(log.revealed());
        secrets.add(draft, 0, SALT + length);
        byte[] hash = commitments.of(tick, draft, 0, draft, SALT, length);
        commit.wrap(entryBuffer, Wire.TAG_LENGTH).putHash(hash, 0, hash.length);
        append(CommitEncoder.TEMPLATE_ID, commit.encodedLength());
    }

    /** Reveals the oldest tick that is bound by a commitment. */
    public void reveal() {
        long tick = log.revealed();
        int end = secrets.copy(tick, draft);
        int offset = appendParts(end);
        reveal.wrap(entryBuffer, Wire.TAG_LENGTH).putSalt(draft, 0, SALT).putAction(draft, offset, end - offset);
        append(RevealEncoder.TEMPLATE_ID, reveal.encodedLength());
    }

    /** Binds the next tick by revealing it. No commitment may be outstanding. */
    public void open(int viewLag) {
        int length = draft(viewLag);
        if (timeline.endsWith(draft, SALT, length)) {
            append(SameEncoder.TEMPLATE_ID, SameEncoder.BLOCK_LENGTH);
            return;
        }
        int end = SALT + length;
        int offset = appendParts(end);
        open.wrap(entryBuffer, Wire.TAG_LENGTH).putAction(draft, offset, end - offset);
        append(OpenEncoder.TEMPLATE_ID, open.encodedLength());
    }

    /** Makes all that is written ready to send. One signature then serves every recipient. */
    public void sign() {
        log.signOwn();
    }

    /** Adds copies of the commands bound to this tick and later ones. */
    public void listCommands(long fromTick, List<ByteBuffer> out) {
        // A dishonest fellow may have admitted this peer at any tick, however far off.
        for (long tick = Math.max(fromTick, log.stint().firstTick()); tick < log.bound(); tick++) {
            boolean isSecret = isSecret(tick);
            if ((isSecret ? secrets : timeline).read(tick, view)) {
                Controls.listCommandsOf(view, isSecret ? SALT : 0, out);
            }
        }
    }

    boolean isSecret(long tick) {
        return tick >= log.revealed() && tick < log.bound();
    }

    void readSecret(long tick, DirectBuffer action) {
        secrets.read(tick, view);
        action.wrap(view, SALT, view.capacity() - SALT);
    }

    /** Takes the next action into the draft, and returns its length. */
    private int draft(int viewLag) {
        boolean hasCommands = controls.hasCommands();
        int length = controls.take(viewLag, isTurnBased, draftBuffer, SALT);
        if (hasCommands) {
            bound.add(log.stint(), log.bound(), draft, SALT, length);
        }
        return length;
    }

    /** Appends all but the end of the draft's action, and returns where that end starts. */
    private int appendParts(int end) {
        int offset = SALT;
        for (; end - offset > Entries.PART_BYTES; offset += Entries.PART_BYTES) {
            part.wrap(entryBuffer, Wire.TAG_LENGTH).putAction(draft, offset, Entries.PART_BYTES);
            append(PartEncoder.TEMPLATE_ID, part.encodedLength());
        }
        return offset;
    }

    private void append(int templateId, int bodyLength) {
        entry[0] = (byte) templateId;
        log.appendOwn(entry, Wire.TAG_LENGTH + bodyLength);
    }
}
