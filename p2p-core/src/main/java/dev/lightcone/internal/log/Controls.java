package dev.lightcone.internal.log;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.action.ActionDecoder;
import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.codecs.action.CommandDecoder;
import dev.lightcone.internal.codecs.action.CommandEncoder;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What the player holds and has submitted, until it is bound to a tick. It outlives stints and restores. */
public final class Controls {
    /** Commands beyond this wait for the next tick, so that a burst doesn't turn into one huge action. */
    private static final int USUAL_ACTION_BYTES = 512;

    private static final int MOST_COMMANDS = 254;
    private static final int COMMAND_HEADER = CommandEncoder.BLOCK_LENGTH + CommandEncoder.payloadHeaderLength();

    private final byte[] input = new byte[Limits.INPUT_BYTES];
    private final Tape commands = new Tape();
    private final ExpandableArrayBuffer command = new ExpandableArrayBuffer();
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final ActionEncoder actionEncoder = new ActionEncoder();
    private final CommandEncoder commandEncoder = new CommandEncoder();
    private final CommandDecoder commandDecoder = new CommandDecoder();
    private byte[] payload = new byte[64];
    private int inputLength;

    public void hold(ByteBuffer held) {
        inputLength = Check.size("the input", held, Limits.INPUT_BYTES);
        held.get(held.position(), input, 0, inputLength);
    }

    public boolean submit(ByteBuffer bytes) {
        int length = Check.size("a command", bytes, Limits.COMMAND_BYTES);
        if (commands.length() + COMMAND_HEADER + length > Limits.QUEUED_COMMAND_BYTES) {
            return false;
        }
        if (payload.length < length) {
            payload = new byte[BitUtil.findNextPositivePowerOfTwo(length)];
        }
        bytes.get(bytes.position(), payload, 0, length);
        commandEncoder.wrap(command, 0).putPayload(payload, 0, length);
        commands.append(command.byteArray(), 0, commandEncoder.encodedLength());
        return true;
    }

    public boolean hasCommands() {
        return commands.length() > 0;
    }

    /** Adds copies of the waiting commands. */
    public void listCommands(List<ByteBuffer> out) {
        view.wrap(commands.array());
        listCommands(view, commands.index(commands.start()), commands.index(commands.end()), out);
    }

    /** Adds copies of the commands in an action. */
    static void listCommandsOf(DirectBuffer action, int offset, List<ByteBuffer> out) {
        ActionDecoder decoder =
                new ActionDecoder().wrap(action, offset, ActionDecoder.BLOCK_LENGTH, ActionDecoder.SCHEMA_VERSION);
        decoder.skipInput();
        listCommands(action, decoder.limit(), action.capacity(), out);
    }

    /** Writes the next action, taking its commands from the queue, and returns its length. */
    int take(int viewLag, boolean takesAll, MutableDirectBuffer out, int offset) {
        actionEncoder.wrap(out, offset).viewLag(viewLag).putInput(input, 0, inputLength);
        int length = actionEncoder.encodedLength();
        int count = 0;
        for (; hasCommands() && count < MOST_COMMANDS; count++) {
            int index = commands.index(commands.start());
            view.wrap(commands.array());
            commandDecoder.wrap(view, index, CommandDecoder.BLOCK_LENGTH, CommandDecoder.SCHEMA_VERSION);
            int size = COMMAND_HEADER + commandDecoder.payloadLength();
            if (count > 0 && length + size > (takesAll ? Limits.ACTION_BYTES : USUAL_ACTION_BYTES)) {
                break;
            }
            out.putBytes(offset + length, commands.array(), index, size);
            commands.discardBefore(commands.start() + size);
            length += size;
        }
        actionEncoder.commandCount((short) count);
        return length;
    }

    private static void listCommands(DirectBuffer buffer, int from, int to, List<ByteBuffer> out) {
        CommandDecoder decoder = new CommandDecoder();
        for (int offset = from; offset < to; offset = decoder.limit()) {
            decoder.wrap(buffer, offset, CommandDecoder.BLOCK_LENGTH, CommandDecoder.SCHEMA_VERSION);
            out.add(ByteBuffer.wrap(Wire.bytes(decoder::wrapPayload)).asReadOnlyBuffer());
        }
    }
}
