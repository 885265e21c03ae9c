package dev.lightcone.protocol;

import dev.lightcone.internal.link.Transport;
import dev.lightcone.math.RandomStream;
import dev.lightcone.samples.misbehave.ForwardingTransport;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Damages what a peer sends. After its first byte, the script is a run of four-byte orders: a kind of packet, which one
 * of that kind, an offset, and a byte to put there. An offset past the end cuts the packet short instead.
 */
final class Vandal extends ForwardingTransport {
    private static final int ORDER_LENGTH = 4;
    private static final int FRAGMENT = 4;
    private static final int FRAGMENT_TEMPLATE_OFFSET = 10;
    private static final int KINDS = 64;
    private static final byte[] COMMON_KINDS = {
        1, 5, 6, 6, 8, 30, 31, 32, 33, 35, 36, 37, 38, 39, 41, 42, 50, 51, 52, 53, 55, 56
    };

    private final byte[] script;
    private final int[] sent = new int[KINDS];
    private final byte[] packet = new byte[MAX_PACKET_BYTES];

    Vandal(Transport transport, byte[] script) {
        super(transport);
        this.script = script;
    }

    /** Returns a script to start from. */
    static byte[] sample(int number) {
        RandomStream random = new RandomStream(number);
        byte[] script = new byte[1 + 3 * ORDER_LENGTH];
        script[0] = (byte) number;
        for (int at = 1; at < script.length; at += ORDER_LENGTH) {
            script[at] = COMMON_KINDS[random.nextInt(COMMON_KINDS.length)];
            script[at + 1] = (byte) random.nextInt(script[at] == 6 ? 100 : 2);
            script[at + 2] = (byte) random.nextInt(100);
            script[at + 3] = (byte) random.nextLong();
        }
        return script;
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        buffer.getBytes(offset, packet, 0, length);
        int kind = packet[packet[0] == FRAGMENT ? FRAGMENT_TEMPLATE_OFFSET : 0];
        int number = sent[kind]++;
        int kept = length;
        for (int at = 1; at + ORDER_LENGTH <= script.length; at += ORDER_LENGTH) {
            if ((script[at] & (KINDS - 1)) == kind && Byte.toUnsignedInt(script[at + 1]) == number) {
                int index = Byte.toUnsignedInt(script[at + 2]);
                if (index < length) {
                    packet[index] = script[at + 3];
                } else {
                    kept = 1 + index % length;
                }
            }
        }
        return super.send(link, new UnsafeBuffer(packet), 0, kept);
    }
}
