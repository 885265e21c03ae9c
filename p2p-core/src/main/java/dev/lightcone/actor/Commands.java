package dev.lightcone.actor;

import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Hands each of a tick's commands to the actors that it names. */
final class Commands {
    private final Engine engine;
    private final Census census;
    private final byte[] bytes = new byte[Limits.COMMAND_BYTES];
    private final ByteBuffer view = ByteBuffer.wrap(bytes).asReadOnlyBuffer();

    Commands(Engine engine, Census census) {
        this.engine = engine;
        this.census = census;
    }

    void deliver(Turn turn, int seat) {
        for (int i = 0; i < turn.commandCount(seat); i++) {
            ByteBuffer command = turn.command(seat, i);
            int count = Order.count(command);
            if (count < 0) {
                engine.run(census.actor(seat), command);
            } else {
                deliver(turn, seat, command, count);
            }
        }
    }

    /** Only rising numbers count, so that a cheater can't give one actor an order thousands of times over. */
    private void deliver(Turn turn, int seat, ByteBuffer order, int count) {
        int length = order.limit() - Order.start(order, count);
        order.get(Order.start(order, count), bytes, 0, length);
        for (int i = 0, last = -1; i < count; i++) {
            int number = Order.actor(order, i);
            if (number > last
                    && turn.contains(number)
                    && census.isLiving(number)
                    && census.actor(number).commander == seat) {
                last = number;
                engine.run(census.actor(number), view.clear().limit(length).order(ByteOrder.BIG_ENDIAN));
            }
        }
    }
}
