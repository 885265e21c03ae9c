package dev.lightcone.internal.feed;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.AttestationDecoder;
import dev.lightcone.internal.codecs.wire.AttestationEncoder;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.world.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * How the players of a mesh vouch for the game to spectators. Each signs its checkpoints and tells the others, and every
 * origin puts all of that in its feed. So no player can show another game than the one that most are playing.
 */
public final class Attestations {
    private final Notary notary;
    private final int intervalTicks;
    /** By seat, one that came before this peer had reached its tick. */
    private final @Nullable Message[] early;

    private final long[] ticks;

    public Attestations(Rules rules, Notary notary) {
        this.notary = notary;
        intervalTicks = intervalTicks(rules);
        early = new Message[rules.seats()];
        ticks = new long[rules.seats()];
    }

    /** Returns the ticks between two: whole checkpoint intervals, and at least a second. */
    public static int intervalTicks(Rules rules) {
        int markTicks = Mark.intervalTicks(rules);
        return (rules.tickRate() + markTicks - 1) / markTicks * markTicks;
    }

    public static Hash statement(Notary notary, long tick, Hash state) {
        return notary.statement(AttestationEncoder.TEMPLATE_ID, state, tick);
    }

    /** Returns this seat's own for a checkpoint, if one is due. */
    public @Nullable Message attest(int seat, Checkpoint checkpoint, boolean isFinal) {
        if (checkpoint.tick() % intervalTicks != 0 && !isFinal) {
            return null;
        }
        byte[] signature = notary.sign(statement(notary, checkpoint.tick(), new Hash(checkpoint.hash())));
        return Message.of(Message.start(new AttestationEncoder())
                .seat((short) seat)
                .tick(checkpoint.tick())
                .putSignature(signature, 0, signature.length));
    }

    /** Takes one unchecked: a false one doesn't count with a spectator, and only its own seat could have sent it. */
    public void take(int seat, Message message, boolean isOver) {
        AttestationDecoder in = message.read(new AttestationDecoder());
        MalformedException.unless(
                in.seat() == seat && message.length() == AttestationDecoder.BLOCK_LENGTH, "an attestation");
        // A peer that trails keeps the older one, or it would never reach any.
        if (early[seat] == null || isOver) {
            early[seat] = message;
            ticks[seat] = in.tick();
        }
    }

    /** Writes those whose ticks the feed has reached. */
    public void write(FeedWriter writer, long headTick, long horizonTicks) {
        for (int seat = 0; seat < early.length; seat++) {
            Message message = early[seat];
            if (message != null && ticks[seat] <= headTick) {
                writer.write(message);
            }
            early[seat] = ticks[seat] > headTick && ticks[seat] <= headTick + 2 * horizonTicks ? message : null;
        }
    }
}
