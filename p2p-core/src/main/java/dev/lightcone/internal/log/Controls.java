package dev.lightcone.internal.log;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.action.ActionDecoder;
import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.codecs.action.CommandDecoder;
import dev.lightcone.internal.codecs.action.CommandEncoder;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.ActionFormat;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** What the player holds and has submitted, until it is bound to a tick. It outlives stints and restores. */
public final class Controls {
    /** Commands beyond this wait for the next tick, so that a burst doesn't turn into one huge action. */
    private static final int USUAL_BYTES = 512;

    private static final int MOST_BYTES = Limits.ACTION_BYTES - ActionFormat.INPUT_OFFSET - Limits.INPUT_BYTES;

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
    /** What an ended turn holds, while its commands wait for the line. */
    private byte @Nullable [] closedInput;

    private long closedEnd = Long.MAX_VALUE;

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
    public static void listCommandsOf(DirectBuffer action, int offset, List<ByteBuffer> out) {
        ActionDecoder decoder =
                new ActionDecoder().wrap(action, offset, ActionDecoder.BLOCK_LENGTH, ActionDecoder.SCHEMA_VERSION);
        decoder.skipInput();
        listCommands(action, decoder.limit(), action.capacity(), out);
    }

    /** Keeps whatever the player gives from now on out of the next action. */
    public void close() {
        if (closedInput == null) {
            closedInput = Arrays.copyOf(input, inputLength);
            closedEnd = commands.end();
        }
    }

    /** Undoes {@link #close}, as taking the action does. */
    public void reopen() {
        closedInput = null;
        closedEnd = Long.MAX_VALUE;
    }

    /** Returns the length of the commands that the next action would take. Later ones can only add to them. */
    public int nextLength(boolean takesAll) {
        long end = Math.min(commands.end(), closedEnd);
        int length = 0;
        for (int count = 0; commands.start() + length < end && count < ActionFormat.MOST_COMMANDS; count++) {
            int size = sizeAt(length);
            if (count > 0 && length + size > (takesAll ? MOST_BYTES : USUAL_BYTES)) {
                break;
            }
            length += size;
        }
        return length;
    }

    /** Copies bytes of the waiting commands, as they will stand in an action. */
    void copyCommands(int offset, int length, byte[] out) {
        System.arraycopy(commands.array(), commands.index(commands.start()) + offset, out, 0, length);
    }

    /** Writes the next action, taking so many bytes of whole commands from the queue, and returns its length. */
    public int take(int viewLag, int commandBytes, MutableDirectBuffer out, int offset) {
        short count = 0;
        for (int taken = 0; taken < commandBytes; taken += sizeAt(taken)) {
            count++;
        }
        actionEncoder.wrap(out, offset).viewLag(viewLag).commandCount(count);
        if (closedInput == null) {
            actionEncoder.putInput(input, 0, inputLength);
        } else {
            actionEncoder.putInput(closedInput, 0, closedInput.length);
            reopen();
        }
        int head = actionEncoder.encodedLength();
        if (commandBytes > 0) {
            out.putBytes(offset + head, commands.array(), commands.index(commands.start()), commandBytes);
            commands.discardBefore(commands.start() + commandBytes);
        }
        return head + commandBytes;
    }

    private int sizeAt(int offset) {
        view.wrap(commands.array());
        int index = commands.index(commands.start()) + offset;
        commandDecoder.wrap(view, index, CommandDecoder.BLOCK_LENGTH, CommandDecoder.SCHEMA_VERSION);
        return COMMAND_HEADER + commandDecoder.payloadLength();
    }

    private static void listCommands(DirectBuffer buffer, int from, int to, List<ByteBuffer> out) {
        CommandDecoder decoder = new CommandDecoder();
        for (int offset = from; offset < to; offset = decoder.limit()) {
            decoder.wrap(buffer, offset, CommandDecoder.BLOCK_LENGTH, CommandDecoder.SCHEMA_VERSION);
            out.add(ByteBuffer.wrap(Wire.bytes(decoder::wrapPayload)).asReadOnlyBuffer());
        }
    }
}
