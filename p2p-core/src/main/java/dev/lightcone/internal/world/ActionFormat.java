package dev.lightcone.internal.world;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.action.ActionDecoder;
import dev.lightcone.internal.codecs.action.CommandDecoder;
import org.agrona.DirectBuffer;

/** Finds its way through the layout of action.xml, with no flyweight to wrap on the hot path. */
public final class ActionFormat {
    public static final int INPUT_OFFSET = ActionDecoder.BLOCK_LENGTH + ActionDecoder.inputHeaderLength();
    static final int COMMAND_HEADER_BYTES = CommandDecoder.BLOCK_LENGTH + CommandDecoder.payloadHeaderLength();

    public static final int MOST_COMMANDS = 254;

    private static final int LAG_UNITS_PER_TICK = 256;

    private ActionFormat() {}

    /** Returns a view lag as an action holds it. */
    public static int lagUnits(double ticks) {
        return (int) Math.max(0, Math.min(ticks * LAG_UNITS_PER_TICK + 0.5, ActionDecoder.viewLagMaxValue()));
    }

    /** Returns whether untrusted bytes are exactly one action, within the {@link Limits}. */
    public static boolean isWellFormed(DirectBuffer buffer, int offset, int length) {
        if (length < INPUT_OFFSET
                || length > Limits.ACTION_BYTES
                || offset < 0
                || offset > buffer.capacity() - length) {
            return false;
        }
        int inputLength = inputLength(buffer, offset);
        int position = INPUT_OFFSET + inputLength;
        for (int left = commandCount(buffer, offset); left > 0; left--) {
            if (position + COMMAND_HEADER_BYTES > length) {
                return false;
            }
            int commandLength = commandLength(buffer, offset + position);
            if (commandLength > Limits.COMMAND_BYTES) {
                return false;
            }
            position += COMMAND_HEADER_BYTES + commandLength;
        }
        return position == length && inputLength <= Limits.INPUT_BYTES;
    }

    public static int viewLag(DirectBuffer buffer, int offset) {
        return buffer.getShort(offset + ActionDecoder.viewLagEncodingOffset(), LITTLE_ENDIAN) & 0xFFFF;
    }

    public static int commandCount(DirectBuffer buffer, int offset) {
        return buffer.getByte(offset + ActionDecoder.commandCountEncodingOffset()) & 0xFF;
    }

    public static int inputLength(DirectBuffer buffer, int offset) {
        return buffer.getByte(offset + ActionDecoder.BLOCK_LENGTH) & 0xFF;
    }

    static int commandLength(DirectBuffer buffer, int commandOffset) {
        return buffer.getShort(commandOffset + CommandDecoder.BLOCK_LENGTH, LITTLE_ENDIAN) & 0xFFFF;
    }
}
