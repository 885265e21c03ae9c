package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.BriefingEncoder;
import dev.lightcone.internal.codecs.wire.VouchDecoder;
import dev.lightcone.internal.codecs.wire.VouchEncoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;

/** As a sponsor it changes the actions that it hands on, or the tick; as a witness it denies a true briefing. */
final class FalseBriefings implements Lie {
    /** Returns the briefing with a bit of every input changed. */
    static Message withInventedActions(Message briefing) {
        Message copy = Message.of(briefing.templateId(), briefing.array().clone());
        UnsafeBuffer actions = new UnsafeBuffer(0, 0);
        for (BriefingDecoder.SeatsDecoder seat :
                copy.read(new BriefingDecoder()).seats()) {
            seat.wrapActions(actions);
            for (int at = 0, length; at < actions.capacity(); at += length) {
                length = Short.toUnsignedInt(actions.getShort(at, ByteOrder.LITTLE_ENDIAN));
                at += Short.BYTES;
                int input = at + ActionEncoder.BLOCK_LENGTH + 1;
                if (length > 0 && actions.getByte(input - 1) != 0) {
                    actions.putByte(input, (byte) (actions.getByte(input) ^ 1));
                }
            }
            seat.skipParts();
            seat.skipSeal();
        }
        return copy;
    }

    @Override
    public boolean lets(Insider me, Remote to, Message message) {
        if (message.templateId() == BriefingDecoder.TEMPLATE_ID) {
            Message lie = withInventedActions(message);
            if (me.dice.chance(0.3)) {
                long tick = Inventions.around(
                        me.dice, lie.read(new BriefingDecoder()).tick());
                new BriefingEncoder().wrap(new UnsafeBuffer(lie.array()), 0).tick(tick);
            }
            me.send(to, lie);
            return false;
        }
        if (message.templateId() == VouchDecoder.TEMPLATE_ID && me.dice.chance(0.7)) {
            VouchEncoder denial = Message.start(new VouchEncoder())
                    .question(message.read(new VouchDecoder()).question());
            me.send(to, Message.of(denial.putDigest(Hash.ZERO.bytes(), 0, Wire.HASH_LENGTH)));
            return false;
        }
        return true;
    }
}
