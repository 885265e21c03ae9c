package dev.lightcone.internal.world;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;

/** Lends bytes to the game as a read-only buffer that starts at 0, again and again without allocating. */
final class Loan {
    private final byte[] bytes;
    private final ByteBuffer view;

    Loan(int capacity) {
        bytes = new byte[capacity];
        view = ByteBuffer.wrap(bytes).asReadOnlyBuffer();
    }

    ByteBuffer of(DirectBuffer source, int offset, int length) {
        source.getBytes(offset, bytes, 0, length);
        return view(length);
    }

    ByteBuffer empty() {
        return view(0);
    }

    private ByteBuffer view(int length) {
        // The previous borrower may have changed the order.
        return view.clear().limit(length).order(ByteOrder.BIG_ENDIAN);
    }
}
