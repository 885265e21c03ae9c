package dev.lightcone.internal.log;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.BriefingEncoder;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.ActionFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Carries {@link Logs} to a returning peer: the actions since some tick, and where each open log stands. */
public final class Briefings {
    /** What a briefing says of one seat. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Brief(long position, int commitments, byte[] actions, byte[] parts, byte[] seal) {}

    private Briefings() {}

    /** Returns whether the logs still hold the actions from the tick on. */
    public static boolean reachBackTo(Logs logs, long tick) {
        return IntStream.range(0, logs.seats())
                .allMatch(seat -> logs.timeline(seat).first() <= firstTick(tick));
    }

    /** Returns whether the logs are whole from the tick on, and have got so far. */
    public static boolean canBrief(Logs logs, long present, long tick) {
        return reachBackTo(logs, tick)
                && Seats.list(present).stream()
                        .map(logs::openLog)
                        .allMatch(log -> log.cheat() == null && log.revealed() >= tick);
    }

    public static void write(Logs logs, long present, long fromTick, BriefingEncoder briefing) {
        BriefingEncoder.SeatsEncoder out = briefing.seatsCount(logs.seats());
        ExpandableArrayBuffer actions = new ExpandableArrayBuffer();
        UnsafeBuffer action = new UnsafeBuffer(0, 0);
        for (int seat = 0; seat < logs.seats(); seat++) {
            Timeline timeline = logs.timeline(seat);
            int length = 0;
            for (long tick = firstTick(fromTick); tick < timeline.next(); tick++) {
                actions.putShort(length, (short) timeline.length(tick), ByteOrder.LITTLE_ENDIAN);
                length += Short.BYTES;
                if (timeline.read(tick, action)) {
                    actions.putBytes(length, action, 0, action.capacity());
                    length += action.capacity();
                }
            }
            if (Seats.has(present, seat)) {
                SeatLog log = logs.openLog(seat);
                out.next().position(log.end()).commitments((int) (log.bound() - log.revealed()));
                log.brief(out.putActions(actions, 0, length));
            } else {
                out.next().position(0).commitments(0).putActions(actions, 0, length);
                out.putParts(actions, 0, 0).putSeal(actions, 0, 0);
            }
        }
    }

    /** Returns new logs of the same match as {@code like}, which hold what the briefing says of this roster. */
    public static Logs read(Message briefing, Roster roster, Logs like) {
        long tick = briefing.read(new BriefingDecoder()).tick();
        MalformedException.unless(tick >= 0 && tick < 1L << 48, "a briefing's tick");
        List<Brief> briefs = briefing.decode(new BriefingDecoder(), in -> briefs(in.seats(), like.seats()));
        Logs logs = like.empty();
        logs.startAt(firstTick(tick));
        for (int seat = 0; seat < logs.seats(); seat++) {
            Brief brief = briefs.get(seat);
            readActions(brief.actions, logs.timeline(seat), tick + logs.longestBriefingTicks());
            if (Seats.has(roster.present(), seat)) {
                logs.admit(roster.stint(seat)).resume(brief.position, brief.commitments, brief.parts, brief.seal);
            }
        }
        return logs;
    }

    /**
     * Returns a hash of all that a briefing from the tick up to these positions says, by these logs; null if they
     * don't hold all of that. Honest peers come to the same, wherever their logs stand by now.
     */
    public static @Nullable Hash digest(Logs logs, long present, long fromTick, long[] positions) {
        if (!reachBackTo(logs, fromTick)) {
            return null;
        }
        Sha256 sha256 = new Sha256();
        byte[] action = new byte[Limits.ACTION_BYTES];
        for (int seat = 0; seat < logs.seats(); seat++) {
            Timeline timeline = logs.timeline(seat);
            long end = timeline.next();
            if (Seats.has(present, seat)) {
                Cursor cursor = logs.openLog(seat).cursorAt(positions[seat]);
                Hash head = logs.openLog(seat).hashAt(positions[seat]);
                if (cursor == null || head == null) {
                    return null;
                }
                add(sha256, cursor.revealed(), cursor.bound());
                sha256.add(
                        Hash.of(logs.openLog(seat).partsAt(positions[seat]), head.bytes())
                                .bytes(),
                        0,
                        Wire.HASH_LENGTH);
                end = Math.min(end, cursor.revealed());
            }
            for (long tick = firstTick(fromTick); tick < end; tick++) {
                if (timeline.length(tick) > 0) {
                    add(sha256, tick, timeline.length(tick));
                    sha256.add(action, 0, timeline.copy(tick, action));
                }
            }
            add(sha256, -1, seat);
        }
        byte[] digest = new byte[Wire.HASH_LENGTH];
        sha256.finish(digest);
        return new Hash(digest);
    }

    private static void add(Sha256 sha256, long one, long other) {
        byte[] bytes =
                ByteBuffer.allocate(2 * Long.BYTES).putLong(one).putLong(other).array();
        sha256.add(bytes, 0, bytes.length);
    }

    private static List<Brief> briefs(BriefingDecoder.SeatsDecoder in, int seats) {
        MalformedException.unless(in.count() == seats, "a briefing's seats");
        List<Brief> briefs = new ArrayList<>();
        for (BriefingDecoder.SeatsDecoder seat : in) {
            briefs.add(new Brief(
                    seat.position(),
                    seat.commitments(),
                    Wire.bytes(seat::wrapActions),
                    Wire.bytes(seat::wrapParts),
                    Wire.bytes(seat::wrapSeal)));
        }
        return briefs;
    }

    /** Ticks of absence count only before an action, since the digest leaves them out. */
    private static void readActions(byte[] bytes, Timeline timeline, long lastTick) {
        long tick = timeline.next();
        UnsafeBuffer actions = new UnsafeBuffer(bytes);
        for (int offset = 0, length; offset < bytes.length; offset += length) {
            MalformedException.unless(offset + Short.BYTES <= bytes.length, "an action's length");
            length = Short.toUnsignedInt(actions.getShort(offset, ByteOrder.LITTLE_ENDIAN));
            offset += Short.BYTES;
            MalformedException.unless(length == 0 || ActionFormat.isWellFormed(actions, offset, length), "an action");
            MalformedException.unless(tick <= lastTick, "a briefing's length");
            while (length > 0 && timeline.next() <= tick) {
                timeline.append(bytes, offset, timeline.next() == tick ? length : 0);
            }
            tick++;
        }
    }

    /** One tick early, because the next entry may be a Same. */
    private static long firstTick(long tick) {
        return Math.max(0, tick - 1);
    }
}
