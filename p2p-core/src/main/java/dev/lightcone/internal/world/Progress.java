package dev.lightcone.internal.world;

import dev.lightcone.Rules;
import dev.lightcone.internal.Check;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** How many ticks a whole instance has completed, and whether that is all. */
final class Progress {
    private static final int RESULT_BYTES = 1024;
    private static final int NOT_ENDED = -1;
    private static final long LONGEST_MATCH_TICKS = 1L << 40;

    private final long lengthTicks;
    private long ticks;
    private boolean hasEnded;
    private byte[] result = new byte[0];

    Progress(Rules rules) {
        lengthTicks = rules.length().orElse(LONGEST_MATCH_TICKS);
    }

    long ticks() {
        return ticks;
    }

    long lastTick() {
        return lengthTicks - 1;
    }

    void completeTick() {
        ticks++;
    }

    boolean isOver() {
        return hasEnded || ticks >= lengthTicks;
    }

    byte[] result() {
        return result.clone();
    }

    int fingerprint() {
        return hasEnded ? Arrays.hashCode(result) : 0;
    }

    void end(ByteBuffer result) {
        this.result = Check.copy("a result", result, RESULT_BYTES);
        hasEnded = true;
    }

    void copyFrom(Progress other) {
        ticks = other.ticks;
        hasEnded = other.hasEnded;
        result = other.result;
    }

    void save(DataOutput out) throws IOException {
        out.writeLong(ticks);
        out.writeShort(hasEnded ? result.length : NOT_ENDED);
        out.write(result);
    }

    void load(DataInput in) throws IOException {
        ticks = Check.range("the tick", in.readLong(), 0, lengthTicks);
        int resultLength = Check.range("the result's length", in.readShort(), NOT_ENDED, RESULT_BYTES);
        hasEnded = resultLength != NOT_ENDED;
        result = new byte[Math.max(0, resultLength)];
        in.readFully(result);
    }
}
