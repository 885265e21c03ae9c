package dev.lightcone.internal.feed;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.ActDecoder;
import dev.lightcone.internal.codecs.wire.AgreedDecoder;
import dev.lightcone.internal.codecs.wire.AttestationDecoder;
import dev.lightcone.internal.codecs.wire.BanDecoder;
import dev.lightcone.internal.codecs.wire.CloseDecoder;
import dev.lightcone.internal.codecs.wire.DiffersDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.HoldDecoder;
import dev.lightcone.internal.codecs.wire.MarkDecoder;
import dev.lightcone.internal.codecs.wire.SeatChangeDecoder;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.ActionFormat;
import dev.lightcone.internal.world.Actions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a feed at the pace of a game, and gives the actions of the ticks that it has read, while the feed has them. */
public final class FeedReader implements Actions {
    private static final int MOST_ROWS = 4096;
    private static final long ABSENT = -1;
    private static final long IDLE = Long.MAX_VALUE;
    private static final byte[] IDLE_ACTION = new byte[ActionFormat.INPUT_OFFSET];

    /** Hears of the entries between the ticks. */
    public interface Listener {
        /** The roster has changed, from the next tick on. */
        default void onRoster(Roster before) {}

        default void onHold(boolean isHeld, int seat) {}

        /** The receipts are by seat, with 0 for none. */
        default void onAgreed(long tick, Hash hash, long[] receipts) {}

        default void onAttestation(int seat, long tick, byte[] signature) {}

        default void onDiffers(long tick, long seats, int witness) {}
    }

    private final Feed feed;
    private final Listener listener;
    private final int seats;
    private final int rowCount;
    private final EntryCursor entry;
    private final ActDecoder act = new ActDecoder();
    /** By seat, where its newest action stands on the tape. */
    private final long[] latest;
    /** A ring of the same, for each tick that has been read. */
    private final long[] rows;

    private Roster roster;
    private long position;
    private long markPosition;
    private long firstTick;
    private long nextTick;

    public FeedReader(Rules rules, Feed feed, Listener listener) {
        this.feed = feed;
        this.listener = listener;
        seats = rules.seats();
        // Strict checks play a horizon again, and a desync report goes back to the last checkpoint but one.
        rowCount = Math.min(MOST_ROWS, rules.horizonTicks() + 3 * Mark.intervalTicks(rules));
        entry = new EntryCursor(feed.tape());
        latest = new long[seats];
        rows = new long[rowCount * seats];
        roster = feed.first();
        firstTick = roster.firstTick();
        nextTick = firstTick;
    }

    /** Returns the seats as of the entries that have been read. */
    public Roster roster() {
        return roster;
    }

    /** Returns the first tick that hasn't been read. */
    public long nextTick() {
        return nextTick;
    }

    public boolean isAtEnd() {
        return position == feed.end();
    }

    /** Returns the position from which the feed must be kept for this reader. */
    public long neededPosition() {
        return markPosition;
    }

    public void restartAt(Mark mark) {
        position = mark.position();
        markPosition = position;
        firstTick = mark.tick();
        nextTick = firstTick;
        roster = mark.roster();
        Arrays.fill(latest, IDLE);
    }

    /** Reads on, and returns true once it has read one more tick. It stops short of any tick after the last that is due. */
    public boolean readTick(long dueTick) {
        while (entry.moveTo(position, feed.end())) {
            if (entry.templateId() == CloseDecoder.TEMPLATE_ID) {
                return nextTick <= dueTick && close();
            }
            position = entry.end();
            take();
        }
        return false;
    }

    /** Reads on past the end of the game, where ticks and seats no longer count. */
    public void skim() {
        while (entry.moveTo(position, feed.end())) {
            position = entry.end();
            takeStateEntry();
        }
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return tick < nextTick
                && tick >= Math.max(firstTick, nextTick - rowCount)
                && (at(seat, tick) == ABSENT || at(seat, tick) >= feed.tape().start());
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        long at = isKnown(seat, tick) ? at(seat, tick) : ABSENT;
        if (at == IDLE) {
            view.wrap(IDLE_ACTION);
        } else if (at != ABSENT) {
            entry.viewData(at, view);
        }
        return at != ABSENT;
    }

    @Override
    public Turn.Presence absence(int seat, long tick) {
        return roster.spell(seat).at(tick).presence();
    }

    @Override
    public @Nullable Profile profile(int seat, long tick) {
        return roster.spell(seat).at(tick).profile();
    }

    private long at(int seat, long tick) {
        return rows[(int) (tick % rowCount) * seats + seat];
    }

    private boolean close() {
        int row = (int) (nextTick++ % rowCount) * seats;
        for (int seat = 0; seat < seats; seat++) {
            rows[row + seat] = Seats.has(roster.present(), seat) ? latest[seat] : ABSENT;
        }
        position = entry.end();
        return true;
    }

    private void take() {
        switch (entry.templateId()) {
            case ActDecoder.TEMPLATE_ID -> latest[entry.read(act).seat()] = entry.dataPosition();
            case MarkDecoder.TEMPLATE_ID -> {
                markPosition = entry.position();
                Arrays.fill(latest, IDLE);
            }
            case SeatChangeDecoder.TEMPLATE_ID, BanDecoder.TEMPLATE_ID -> {
                Roster before = roster;
                roster = RosterEntries.apply(before, entry, nextTick);
                listener.onRoster(before);
            }
            case HoldDecoder.TEMPLATE_ID -> {
                HoldDecoder hold = entry.read(new HoldDecoder());
                listener.onHold(hold.isHeld() == Flag.YES, hold.seat());
            }
            default -> takeStateEntry();
        }
    }

    private void takeStateEntry() {
        switch (entry.templateId()) {
            case AgreedDecoder.TEMPLATE_ID -> {
                AgreedDecoder agreed = entry.read(new AgreedDecoder());
                listener.onAgreed(
                        agreed.tick(), Hash.read(agreed::wrapHash), receipts(Wire.bytes(agreed::wrapReceipts)));
            }
            case AttestationDecoder.TEMPLATE_ID -> {
                AttestationDecoder it = entry.read(new AttestationDecoder());
                listener.onAttestation(it.seat(), it.tick(), Wire.bytes(it::wrapSignature));
            }
            case DiffersDecoder.TEMPLATE_ID -> {
                DiffersDecoder it = entry.read(new DiffersDecoder());
                listener.onDiffers(it.tick(), it.seats(), it.witness());
            }
            default -> {
                // Seals and the end are the feed's own business.
            }
        }
    }

    private long[] receipts(byte[] bytes) {
        long[] receipts = new long[seats];
        ByteBuffer list = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        while (list.remaining() > Long.BYTES) {
            int seat = Byte.toUnsignedInt(list.get());
            long receipt = list.getLong();
            if (seat < seats) {
                receipts[seat] = receipt;
            }
        }
        return receipts;
    }
}
