package dev.lightcone.internal.replay;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.lightcone.internal.BlockLength;
import dev.lightcone.internal.codecs.action.ActionDecoder;
import dev.lightcone.internal.codecs.action.CommandDecoder;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The block lengths of action.xml in one version of the replay format. The world reads only the newest layout, so an
 * older action is widened to it as it is read.
 */
record ActionLayout(int actionBlock, int commandBlock) {
    static final ActionLayout NEWEST = new ActionLayout(ActionDecoder.BLOCK_LENGTH, CommandDecoder.BLOCK_LENGTH);

    private static final BlockLength ACTION = BlockLength.since(1, 3);
    private static final BlockLength COMMAND = BlockLength.since(1, 0);

    static ActionLayout in(int replayVersion) {
        return new ActionLayout(ACTION.in(replayVersion), COMMAND.in(replayVersion));
    }

    /**
     * Copies an untrusted action of this layout into a wider one, with zeros for the added fields. Returns the copy's
     * length, or -1 if the bytes aren't exactly one action.
     */
    int widen(DirectBuffer action, ActionLayout wider, MutableDirectBuffer out) {
        int read = 0;
        int written = 0;
        int commands = 0;
        for (int part = 0; part <= commands; part++) {
            boolean isCommand = part > 0;
            int block = isCommand ? commandBlock : actionBlock;
            int widerBlock = isCommand ? wider.commandBlock : wider.actionBlock;
            int dataBytes = isCommand ? CommandDecoder.payloadHeaderLength() : ActionDecoder.inputHeaderLength();
            if (read + block + dataBytes > action.capacity()) {
                return -1;
            }
            if (isCommand) {
                dataBytes += Short.toUnsignedInt(action.getShort(read + block, LITTLE_ENDIAN));
            } else {
                dataBytes += Byte.toUnsignedInt(action.getByte(block));
                commands = Byte.toUnsignedInt(action.getByte(ActionDecoder.commandCountEncodingOffset()));
            }
            if (read + block + dataBytes > action.capacity()) {
                return -1;
            }
            out.putBytes(written, action, read, block);
            out.setMemory(written + block, widerBlock - block, (byte) 0);
            out.putBytes(written + widerBlock, action, read + block, dataBytes);
            read += block + dataBytes;
            written += widerBlock + dataBytes;
        }
        return read == action.capacity() ? written : -1;
    }
}
