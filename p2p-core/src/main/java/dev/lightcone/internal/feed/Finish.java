package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.EndCause;
import dev.lightcone.internal.codecs.wire.EndDecoder;
import dev.lightcone.internal.codecs.wire.EndEncoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;

/** The last word of a feed. */
public record Finish(EndCause cause, long tick, Hash hash, boolean isConfirmed, boolean isContested) {
    static Finish read(EndDecoder in) {
        MalformedException.unless(in.cause() != EndCause.NULL_VAL && in.cause() != EndCause.SBE_UNKNOWN, "an end");
        return new Finish(
                in.cause(),
                in.tick(),
                Hash.read(in::wrapHash),
                in.isConfirmed() == Flag.YES,
                in.isContested() == Flag.YES);
    }

    Message write() {
        return Message.of(Message.start(new EndEncoder())
                .cause(cause)
                .tick(tick)
                .putHash(hash.bytes(), 0, Wire.HASH_LENGTH)
                .isConfirmed(Wire.flag(isConfirmed))
                .isContested(Wire.flag(isContested)));
    }
}
