package dev.lightcone.internal.log;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.BriefingEncoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.ActionFormat;
import java.nio.ByteOrder;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Carries {@link Logs} to a returning peer: the actions since a checkpoint, and where each open log stands. */
public final class Briefings {
    private Briefings() {}

    /** Returns whether the logs are whole from the checkpoint on. */
    public static boolean canBrief(Logs logs, int seats, long present, long checkpointTick) {
        for (int seat = 0; seat < seats; seat++) {
            if (logs.timeline(seat).first() > firstTick(checkpointTick)
                    || (Seats.has(present, seat) && logs.openLog(seat).cheat() != null)) {
                return false;
            }
        }
        return logs.lackingTails() == 0;
    }

    public static void write(Logs logs, int seats, long present, long checkpointTick, BriefingEncoder briefing) {
        BriefingEncoder.SeatsEncoder out = briefing.seatsCount(seats);
        ExpandableArrayBuffer actions = new ExpandableArrayBuffer();
        UnsafeBuffer action = new UnsafeBuffer(0, 0);
        for (int seat = 0; seat < seats; seat++) {
            Timeline timeline = logs.timeline(seat);
            int length = 0;
            for (long tick = firstTick(checkpointTick); tick < timeline.next(); tick++) {
                actions.putShort(length, (short) timeline.length(tick), ByteOrder.LITTLE_ENDIAN);
                length += Short.BYTES;
                if (timeline.read(tick, action)) {
                    actions.putBytes(length, action, 0, action.capacity());
                    length += action.capacity();
                }
            }
            boolean isPresent = Seats.has(present, seat);
            out.next().position(isPresent ? logs.openLog(seat).end() : 0).putActions(actions, 0, length);
            if (isPresent) {
                logs.openLog(seat).brief(out);
            } else {
                out.putCommitments(actions, 0, 0).putParts(actions, 0, 0).putSeal(actions, 0, 0);
            }
        }
    }

    /** Builds the logs of the given stints, in which null stands for an absent seat. */
    public static Logs read(BriefingDecoder briefing, Rules rules, Signer signer, @Nullable Stint[] stints) {
        long checkpointTick = briefing.tick();
        MalformedException.unless(checkpointTick >= 0 && checkpointTick < 1L << 48, "a briefing's tick");
        Logs logs = new Logs(rules, signer, firstTick(checkpointTick));
        BriefingDecoder.SeatsDecoder in = briefing.seats();
        MalformedException.unless(in.count() == rules.seats(), "a briefing's seats");
        for (int seat = 0; seat < rules.seats(); seat++) {
            long position = in.next().position();
            Timeline timeline = logs.timeline(seat);
            readActions(Wire.bytes(in::wrapActions), timeline);
            byte[] commitments = Wire.bytes(in::wrapCommitments);
            byte[] parts = Wire.bytes(in::wrapParts);
            byte[] seal = Wire.bytes(in::wrapSeal);
            Stint stint = stints[seat];
            if (stint == null) {
                timeline.absentFrom(timeline.next());
            } else {
                MalformedException.unless(stint.firstTick() <= timeline.next(), "a briefing's stint");
                logs.admit(stint).resume(position, commitments, parts, seal);
            }
        }
        return logs;
    }

    private static void readActions(byte[] bytes, Timeline timeline) {
        UnsafeBuffer actions = new UnsafeBuffer(bytes);
        for (int offset = 0, length; offset < bytes.length; offset += length) {
            length = Short.toUnsignedInt(actions.getShort(offset, ByteOrder.LITTLE_ENDIAN));
            offset += Short.BYTES;
            actions.boundsCheck(offset, length);
            MalformedException.unless(length == 0 || ActionFormat.isWellFormed(actions, offset, length), "an action");
            timeline.add(bytes, offset, length);
        }
    }

    /** One tick early, because the next entry may be a Same. */
    private static long firstTick(long checkpointTick) {
        return Math.max(0, checkpointTick - 1);
    }
}
