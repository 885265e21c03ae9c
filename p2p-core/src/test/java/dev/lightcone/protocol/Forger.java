package dev.lightcone.protocol;

import dev.lightcone.Game;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.math.RandomStream;
import dev.lightcone.samples.misbehave.ForwardingTransport;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Changes what a peer sends, packet by packet. */
final class Forger extends ForwardingTransport {
    /** Where a reliable message starts in the packet of its first fragment. */
    static final int MESSAGE_OFFSET =
            Wire.TAG_LENGTH + FragmentDecoder.BLOCK_LENGTH + FragmentDecoder.bytesHeaderLength();

    private final UnaryOperator<byte[]> change;

    private Forger(Transport transport, UnaryOperator<byte[]> change) {
        super(transport);
        this.change = change;
    }

    /** The change returns null to drop a packet. */
    static <G extends Game> Program<G> of(Program<G> honest, UnaryOperator<byte[]> change) {
        return (environment, isHost) -> honest.start(in(environment, change), isHost);
    }

    static Environment in(Environment it, UnaryOperator<byte[]> change) {
        return new Environment(
                new Forger(it.transport(), change), it.signer(), it.clock(), it.entropy(), it.storage(), false);
    }

    /** Returns whether the packet holds a fragment of a reliable message of this kind. */
    static boolean carries(byte[] packet, int templateId) {
        return packet[0] == FragmentDecoder.TEMPLATE_ID
                && packet[Wire.TAG_LENGTH + FragmentDecoder.templateIdEncodingOffset()] == templateId;
    }

    /** Returns a change that flips a bit of a field in each message of a kind. */
    static UnaryOperator<byte[]> flipping(int templateId, int fieldOffset, BooleanSupplier isOn) {
        return packet -> {
            if (carries(packet, templateId) && isOn.getAsBoolean()) {
                packet[MESSAGE_OFFSET + fieldOffset] ^= 1;
            }
            return packet;
        };
    }

    /** Returns a change that damages one packet in so many. */
    static UnaryOperator<byte[]> damaging(long seed, int oneIn, BooleanSupplier isOn) {
        RandomStream random = new RandomStream(seed);
        return packet -> {
            if (!isOn.getAsBoolean() || random.nextInt(oneIn) != 0) {
                return packet;
            }
            packet[random.nextInt(Math.min(packet.length, 80))] =
                    (byte) (random.nextBoolean() ? random.nextInt(3) - 1 : random.nextLong());
            return random.nextInt(8) == 0 ? Arrays.copyOf(packet, 1 + random.nextInt(packet.length)) : packet;
        };
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        byte[] packet = new byte[length];
        buffer.getBytes(offset, packet);
        byte[] changed = change.apply(packet);
        return changed == null || super.send(link, new UnsafeBuffer(changed), 0, changed.length);
    }
}
