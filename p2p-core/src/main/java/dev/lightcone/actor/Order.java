package dev.lightcone.actor;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;

/** Builds a command for some of a seat's actors, each of which gets it by {@link Actor#onCommand}. */
public final class Order {
    /** Sets an order apart from a command for the seat's own actor. */
    private static final int MARK = 0xFF4F5244;

    private static final int HEADER_BYTES = Integer.BYTES + Short.BYTES;

    private Order() {}

    /**
     * Returns what to {@link dev.lightcone.Match#submit}. It reaches those of the actors that the seat still commands
     * when it runs, in the order of their numbers.
     *
     * @throws IllegalArgumentException if it would be over 32 KiB, with four bytes for each actor and six more
     */
    public static ByteBuffer to(Collection<? extends Actor> actors, ByteBuffer command) {
        int[] numbers =
                actors.stream().mapToInt(Actor::number).sorted().distinct().toArray();
        byte[] bytes = Check.copy("a command", command, Limits.COMMAND_BYTES);
        int length = Check.range(
                "an order's length",
                HEADER_BYTES + numbers.length * Integer.BYTES + bytes.length,
                0,
                Limits.COMMAND_BYTES);
        ByteBuffer order = ByteBuffer.allocate(length).putInt(MARK).putShort((short) numbers.length);
        Arrays.stream(numbers).forEach(order::putInt);
        return order.put(bytes).flip();
    }

    /** Returns how many actors a command names, or -1 if it is no order. */
    static int count(ByteBuffer command) {
        if (command.remaining() < HEADER_BYTES || command.getInt(command.position()) != MARK) {
            return -1;
        }
        int count = command.getShort(command.position() + Integer.BYTES);
        return count >= 0 && start(command, count) <= command.limit() ? count : -1;
    }

    static int actor(ByteBuffer order, int index) {
        return order.getInt(start(order, index));
    }

    /** Returns where the bytes after so many names start. */
    static int start(ByteBuffer order, int count) {
        return order.position() + HEADER_BYTES + count * Integer.BYTES;
    }
}
