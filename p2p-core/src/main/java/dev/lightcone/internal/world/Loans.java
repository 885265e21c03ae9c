package dev.lightcone.internal.world;

import dev.lightcone.internal.Limits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;

/**
 * Lends bytes to the game for one step, each time in a read-only buffer of its own that starts at 0. The buffers are
 * used again in later steps, so only a step that borrows more than any before it allocates.
 */
final class Loans {
    private static final int SMALLEST_BYTES = Limits.INPUT_BYTES;
    /**
     * Beyond this, a step that asks for the same bytes again gets the same buffer, rewound. Else a cheater's long command
     * could fill the memory of a game that reads it once for each of its units.
     */
    private static final int FRESH_BYTES = 1 << 20;

    private static final class Loan {
        final byte[] bytes;
        final ByteBuffer view;
        int item;

        Loan(int capacity) {
            bytes = new byte[capacity];
            view = ByteBuffer.wrap(bytes).asReadOnlyBuffer();
        }
    }

    /** By size, in powers of two. */
    private final Loan[][] loans = new Loan[sizeOf(Limits.COMMAND_BYTES) + 1][0];

    private final int[] lent = new int[loans.length];
    private int lentBytes;

    /** Takes back all that was lent. */
    void recall() {
        if (lentBytes > 0) {
            Arrays.fill(lent, 0);
            lentBytes = 0;
        }
    }

    /** Lends a copy. Within a step, equal item numbers must stand for equal bytes. */
    ByteBuffer lend(int item, DirectBuffer source, int offset, int length) {
        Loan loan = find(item, sizeOf(length));
        if (length > 0) {
            source.getBytes(offset, loan.bytes, 0, length);
        }
        // The previous borrower may have changed the order.
        return loan.view.clear().limit(length).order(ByteOrder.BIG_ENDIAN);
    }

    private Loan find(int item, int size) {
        int count = lent[size];
        Loan[] ofSize = loans[size];
        if (lentBytes >= FRESH_BYTES) {
            for (int i = count - 1; i >= 0; i--) {
                if (ofSize[i].item == item) {
                    return ofSize[i];
                }
            }
        }
        Loan loan = (count < ofSize.length ? ofSize : grow(size))[count];
        lent[size] = count + 1;
        loan.item = item;
        lentBytes += SMALLEST_BYTES << size;
        return loan;
    }

    private Loan[] grow(int size) {
        Loan[] old = loans[size];
        loans[size] = new Loan[Math.max(1, 2 * old.length)];
        Arrays.setAll(loans[size], i -> i < old.length ? old[i] : new Loan(SMALLEST_BYTES << size));
        return loans[size];
    }

    private static int sizeOf(int length) {
        return length <= SMALLEST_BYTES
                ? 0
                : Integer.numberOfTrailingZeros(BitUtil.findNextPositivePowerOfTwo(length) / SMALLEST_BYTES);
    }
}
