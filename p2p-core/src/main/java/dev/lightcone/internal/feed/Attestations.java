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
    private record Early(long tick, Message message) {}

    private final Notary notary;
    private final int intervalTicks;
    /** Two for each seat: the oldest and the newest that came before this peer had reached their ticks. */
    private final @Nullable Early[] early;

    public Attestations(Rules rules, Notary notary) {
        this.notary = notary;
        intervalTicks = intervalTicks(rules);
        early = new Early[2 * rules.seats()];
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
    public void take(int seat, Message message) {
        AttestationDecoder in = message.read(new AttestationDecoder());
        MalformedException.unless(
                in.seat() == seat && message.length() == AttestationDecoder.BLOCK_LENGTH, "an attestation");
        // A peer that trails keeps the oldest, or it would never reach any; and the newest, which may be the last.
        early[early[2 * seat] == null ? 2 * seat : 2 * seat + 1] = new Early(in.tick(), message);
    }

    /** Writes those whose ticks the feed has reached. */
    public void write(FeedWriter writer, long headTick, long horizonTicks) {
        for (int i = 0; i < early.length; i++) {
            Early it = early[i];
            if (it != null && it.tick <= headTick) {
                writer.write(it.message);
            }
            early[i] = it != null && it.tick > headTick && it.tick <= headTick + 2 * horizonTicks ? it : null;
            if (i % 2 == 1 && early[i - 1] == null) {
                early[i - 1] = early[i];
                early[i] = null;
            }
        }
    }
}
