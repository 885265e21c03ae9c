package dev.lightcone.internal.log;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.CommitEncoder;
import dev.lightcone.internal.codecs.wire.LongRevealEncoder;
import dev.lightcone.internal.codecs.wire.OpenEncoder;
import dev.lightcone.internal.codecs.wire.RevealEncoder;
import dev.lightcone.internal.codecs.wire.SameEncoder;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.ActionFormat;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Writes this peer's own log for one stint. When to bind and when to reveal is its caller's business.
 *
 * <p>An action takes commands only as fast as the line does. Those too long for one burst are written ahead, hidden,
 * between the actions before theirs, and are bound once the last of them can go.
 */
public final class Author {
    private static final int SALT = Commitments.SALT_LENGTH;

    private final SeatLog log;
    private final Timeline timeline;
    private final Controls controls;
    private final BoundCommands bound;
    private final Allowance allowance;
    private final PartWriter parts;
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
    private final LongRevealEncoder longReveal = new LongRevealEncoder();
    /** The tick after the last long action. Until that is revealed, parts are its own. */
    private long longUntil;

    public Author(
            Logs logs,
            int seat,
            Controls controls,
            BoundCommands bound,
            Allowance allowance,
            boolean isTurnBased,
            RandomGenerator entropy) {
        this.log = logs.openLog(seat);
        this.timeline = logs.timeline(seat);
        this.controls = controls;
        this.bound = bound;
        this.allowance = allowance;
        this.isTurnBased = isTurnBased;
        parts = new PartWriter(log);
        commitments = new Commitments(log.stint());
        salts = new Salts(entropy);
        secrets = new Timeline(log.bound());
    }

    public SeatLog log() {
        return log;
    }

    /** Returns whether there are commands, and the line has room for the next action to take them. */
    public boolean takesCommands() {
        return controls.hasCommands()
                && controls.nextLength(isTurnBased) - writtenAhead() <= allowance.availableBytes();
    }

    /** Writes ahead as much of the waiting commands as the line takes, if they are too long for one burst. */
    public void writeAhead() {
        int length = controls.hasCommands() && log.revealed() >= longUntil ? controls.nextLength(isTurnBased) : 0;
        if (length <= Allowance.BURST_BYTES) {
            return;
        }
        int wholeParts = allowance.availableBytes() / Entries.PART_BYTES;
        int count = Math.min(length - parts.written(), wholeParts * Entries.PART_BYTES);
        if (count > 0) {
            if (parts.written() == 0) {
                salts.nextAlone(parts.salt());
            }
            controls.copyCommands(parts.written(), count, draft);
            parts.write(draft, 0, count);
            allowance.spend(count);
        }
    }

    /** Binds the next tick by a commitment. */
    public void commit(int viewLag) {
        commitDraft(draft(viewLag));
    }

    /** Reveals the oldest tick that is bound by a commitment. */
    public void reveal() {
        int length = secrets.copy(log.revealed(), draft) - SALT;
        if (!isLong(length)) {
            reveal.wrap(entryBuffer, Wire.TAG_LENGTH).putSalt(draft, 0, SALT).putAction(draft, SALT, length);
            append(RevealEncoder.TEMPLATE_ID, reveal.encodedLength());
            return;
        }
        int head = ActionFormat.INPUT_OFFSET + ActionFormat.inputLength(draftBuffer, SALT);
        System.arraycopy(draft, 0, parts.salt(), 0, SALT);
        parts.write(draft, SALT + head + parts.written(), length - head - parts.written());
        parts.finish();
        longReveal.wrap(entryBuffer, Wire.TAG_LENGTH).putSalt(draft, 0, SALT).putAction(draft, SALT, head);
        append(LongRevealEncoder.TEMPLATE_ID, longReveal.encodedLength());
    }

    /** Binds the next tick by revealing it. No commitment may be outstanding. */
    public void open(int viewLag) {
        int length = draft(viewLag);
        if (isLong(length)) {
            commitDraft(length);
            reveal();
        } else if (timeline.endsWith(draft, SALT, length)) {
            append(SameEncoder.TEMPLATE_ID, SameEncoder.BLOCK_LENGTH);
        } else {
            open.wrap(entryBuffer, Wire.TAG_LENGTH).putAction(draft, SALT, length);
            append(OpenEncoder.TEMPLATE_ID, open.encodedLength());
        }
    }

    /** Sets whether the log will be repeated many times, and so is worth making easy to {@linkplain Recap abridge}. */
    public void setRepeatedOften(boolean isOften) {
        salts.setChained(isOften);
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
        int commandBytes = takesCommands() ? controls.nextLength(isTurnBased) : 0;
        int length = controls.take(viewLag, commandBytes, draftBuffer, SALT);
        if (commandBytes > 0) {
            allowance.spend(commandBytes - writtenAhead());
            bound.add(log.stint(), log.bound(), draft, SALT, length);
        }
        return length;
    }

    private void commitDraft(int length) {
        long tick = log.bound();
        if (isLong(length) && writtenAhead() > 0) {
            System.arraycopy(parts.salt(), 0, draft, 0, SALT);
        } else if (isLong(length)) {
            salts.nextAlone(draft);
        } else {
            salts.next(draft, 0);
        }
        longUntil = isLong(length) ? tick + 1 : longUntil;
        secrets.presentFrom(tick);
        secrets.discardBefore(log.revealed());
        secrets.add(draft, 0, SALT + length);
        byte[] hash = commitments.of(tick, draft, 0, draft, SALT, length);
        commit.wrap(entryBuffer, Wire.TAG_LENGTH).putHash(hash, 0, hash.length);
        append(CommitEncoder.TEMPLATE_ID, commit.encodedLength());
    }

    /** Returns how many bytes of the commands that still wait are in the log. */
    private int writtenAhead() {
        return log.revealed() >= longUntil ? parts.written() : 0;
    }

    private static boolean isLong(int actionLength) {
        return actionLength > Entries.PART_BYTES;
    }

    private void append(int templateId, int bodyLength) {
        entry[0] = (byte) templateId;
        log.appendOwn(entry, Wire.TAG_LENGTH + bodyLength);
    }
}
