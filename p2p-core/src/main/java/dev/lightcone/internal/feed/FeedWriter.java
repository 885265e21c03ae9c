package dev.lightcone.internal.feed;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.ActEncoder;
import dev.lightcone.internal.codecs.wire.AgreedEncoder;
import dev.lightcone.internal.codecs.wire.CloseEncoder;
import dev.lightcone.internal.codecs.wire.DiffersEncoder;
import dev.lightcone.internal.codecs.wire.HoldEncoder;
import dev.lightcone.internal.codecs.wire.MarkEncoder;
import dev.lightcone.internal.codecs.wire.SealEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.SeatState;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a feed at its origin. A tick without a seal or a mark allocates nothing. */
public final class FeedWriter {
    private static final byte[] CLOSE = {(byte) CloseEncoder.TEMPLATE_ID};

    private final Feed feed;
    private final Notary notary;
    private final Time time;
    private final RandomGenerator entropy;
    private final int markTicks;
    private final boolean seals;
    private final EntryCursor entries;
    /** By seat, where its last action stands on the tape; -1 if the next must be spelt out. */
    private final long[] lastActions;

    private final ActEncoder act = new ActEncoder();
    private final ExpandableArrayBuffer scratch = new ExpandableArrayBuffer();
    private final UnsafeBuffer last = new UnsafeBuffer(0, 0);
    private @Nullable Roster digested;
    private Hash digest = Hash.ZERO;
    private long sealedNs;
    private @Nullable Message hold;

    public FeedWriter(Rules rules, Feed feed, Notary notary, Time time, RandomGenerator entropy) {
        this.feed = feed;
        this.notary = notary;
        this.time = time;
        this.entropy = entropy;
        markTicks = Mark.intervalTicks(rules);
        // A referee's players hear it at first hand.
        seals = rules.spectators() > 0;
        entries = new EntryCursor(feed.tape());
        lastActions = new long[rules.seats()];
    }

    /** Starts a new edition at a tick, with the seats as they are in it. */
    public void begin(long tick, Roster roster) {
        Roster own = RosterEntries.applyAll(feed.first(), RosterEntries.between(feed.first(), roster, tick), tick);
        feed.restart(notary.key(), entropy.nextInt() | 1, new Mark(tick, 0, Hash.ZERO, own, time.nowNs()));
        hold = null;
        mark();
    }

    /** Writes how the seats of the next tick differ from the feed's. */
    public void follow(Roster roster) {
        byte[] changes = RosterEntries.between(feed.roster(), roster, feed.headTick());
        feed.tape().append(changes, 0, changes.length);
        feed.accept(feed.tape().end());
    }

    public void change(SeatState state) {
        write(RosterEntries.change(state));
    }

    public void ban(PeerKey key) {
        write(RosterEntries.ban(key));
    }

    /** Gives a present seat's action for the next tick. The buffer mustn't be the feed's own. */
    public void act(int seat, DirectBuffer action) {
        if (lastActions[seat] >= feed.tape().start()) {
            entries.viewData(lastActions[seat], last);
            if (last.compareTo(action) == 0) {
                return;
            }
        }
        scratch.putByte(0, (byte) ActEncoder.TEMPLATE_ID);
        act.wrap(scratch, Wire.TAG_LENGTH).seat((short) seat).putAction(action, 0, action.capacity());
        lastActions[seat] = feed.tape().end() + Wire.TAG_LENGTH + ActEncoder.BLOCK_LENGTH;
        feed.tape().append(scratch.byteArray(), 0, act.limit());
    }

    public void closeTick() {
        feed.tape().append(CLOSE, 0, CLOSE.length);
        feed.accept(feed.tape().end());
        if (feed.headTick() % markTicks == 0) {
            seal();
            mark();
        }
    }

    /** Lets a follower begin at the head tick, between two of the regular marks. */
    public void markHere() {
        if (feed.markAt(feed.headTick()) == null) {
            seal();
            mark();
            if (hold != null) {
                write(hold);
            }
        }
    }

    /** Says that the clock stops or runs, for a seat's pause or else for -1. */
    public void hold(boolean isHeld, int seat, long leadNs) {
        Message entry = Message.of(Message.start(new HoldEncoder())
                .isHeld(Wire.flag(isHeld))
                .seat((byte) seat)
                .leadMillis((int) (leadNs / Time.MS)));
        hold = isHeld ? entry : null;
        write(entry);
    }

    /** The receipts are by seat, with 0 for none. */
    public void agree(long tick, Hash hash, long[] receipts) {
        ByteBuffer list =
                ByteBuffer.allocate(receipts.length * (Byte.BYTES + Long.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        for (int seat = 0; seat < receipts.length; seat++) {
            if (receipts[seat] != 0) {
                list.put((byte) seat).putLong(receipts[seat]);
            }
        }
        write(Message.of(Message.start(new AgreedEncoder())
                .tick(tick)
                .putHash(hash.bytes(), 0, Wire.HASH_LENGTH)
                .putReceipts(list.array(), 0, list.position())));
    }

    public void differ(long tick, long seats, int witness) {
        write(Message.of(
                Message.start(new DiffersEncoder()).tick(tick).seats(seats).witness((short) witness)));
    }

    public void finish(Finish finish) {
        write(finish.write());
        seal();
    }

    /** Seals if that is due, even with nothing new: a spectator can then tell a pause from a source that withholds. */
    public void poll() {
        if (time.since(sealedNs) >= Timings.SEAL_INTERVAL_NS && feed.edition() != 0 && feed.finish() == null) {
            seal();
        }
    }

    void write(Message entry) {
        EntryCursor.append(feed.tape(), entry);
        feed.accept(feed.tape().end());
    }

    private void mark() {
        if (digested != feed.roster()) {
            digested = feed.roster();
            digest = Hash.of(RosterEntries.between(feed.first(), feed.roster(), feed.headTick()));
        }
        write(Message.of(
                Message.start(new MarkEncoder()).tick(feed.headTick()).putRoster(digest.bytes(), 0, Wire.HASH_LENGTH)));
        Arrays.fill(lastActions, -1);
    }

    private void seal() {
        sealedNs = time.nowNs();
        if (seals) {
            long position = feed.tape().end();
            Hash chain = Chain.extend(feed.chain(), feed.tape(), feed.sealed(), position);
            byte[] signature = notary.sign(Chain.statement(notary, chain, feed.edition(), position));
            write(Message.of(Message.start(new SealEncoder()).putSignature(signature, 0, signature.length)));
        }
    }
}
