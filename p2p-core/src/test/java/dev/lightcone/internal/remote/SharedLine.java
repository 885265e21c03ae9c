package dev.lightcone.internal.remote;

import dev.lightcone.Outcome;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FlowEncoder;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Fabric;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.samples.misbehave.ForwardingTransport;
import dev.lightcone.testing.LinkConditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Two channels in virtual time, whose line also carries a tick in every poll. A test sends one message across it. */
final class SharedLine {
    /** The link is measured first. */
    static final long START_NS = Time.SECOND;

    private static final long FRAME_NS = Time.SECOND / 60;
    private static final long LIMIT_NS = 120 * Time.SECOND;

    final Fabric fabric;
    final End sender;
    final End receiver;

    /** How long each of the sender's ticks took, of those that arrived during the transfer. */
    final List<Long> tickDelaysNs = new ArrayList<>();

    long bytesSent;

    /** Beyond this rate and burst the sender's packets are dropped without any queue, as a forwarder does. */
    double policedBytesPerSecond = Double.MAX_VALUE;

    double policedBurstBytes = Double.MAX_VALUE;

    private final Random random;
    private long nowNs;

    SharedLine(long seed, LinkConditions conditions) {
        random = new Random(seed);
        fabric = new Fabric(() -> nowNs, new Dice(seed));
        fabric.newAddress();
        fabric.newAddress();
        fabric.setConditions(conditions);
        sender = new End(0);
        receiver = new End(1);
    }

    /** Sends the bytes, and returns how many seconds they took. */
    double carry(byte[] bytes) {
        while (nowNs < START_NS) {
            pollNext();
        }
        tickDelaysNs.clear();
        bytesSent = 0;
        long startNs = nowNs;
        receiver.remote.channel().expectBulk(bytes.length);
        sender.remote.channel().sendBulk(Message.of(1, bytes));
        while (receiver.arrived.isEmpty()) {
            if (nowNs > LIMIT_NS) {
                throw new AssertionError("only " + receiver.remote.channel().bulkProgress() + " has arrived");
            }
            pollNext();
        }
        return (double) (nowNs - startNs) / Time.SECOND;
    }

    /** Returns by how much more than the quickest this share of the ticks was delayed at most. */
    long queueMs(double share) {
        List<Long> sorted = tickDelaysNs.stream().sorted().toList();
        return (sorted.get((int) (share * (sorted.size() - 1))) - sorted.get(0)) / Time.MS;
    }

    long nowNs() {
        return nowNs;
    }

    private void pollNext() {
        End next = sender.nextPollNs <= receiver.nextPollNs ? sender : receiver;
        nowNs = next.nextPollNs;
        next.poll();
    }

    final class End implements Transport.Receiver {
        final List<Message> arrived = new ArrayList<>();
        long pollIntervalNs = FRAME_NS;
        Runnable afterPoll = () -> {};

        private final Time time = new Time(0);
        private final Transport transport;
        private final Packet packet;
        private final Remote remote;
        private long nextPollNs = random.nextLong(FRAME_NS);

        private End(int address) {
            Transport opened = fabric.open(address, Fabric.NO_ADDRESS);
            transport = address == 0 ? new Policer(opened) : opened;
            packet = new Packet(transport);
            int link = transport.link(fabric.signer(1 - address).key());
            remote = new Remote(link, transport.key(link), time, new DeflateBudget(time), new Random(address));
        }

        Channel channel() {
            return remote.channel();
        }

        private void poll() {
            time.advanceTo(nowNs);
            transport.poll(nowNs, this);
            remote.flushMessages(packet);
            FlowEncoder tick = Message.start(new FlowEncoder()).position((int) (nowNs / 1000));
            remote.meter().stamp(tick, nowNs);
            remote.send(packet.add(Message.of(tick.putHoles(new byte[0], 0, 0).putBytes(new byte[80], 0, 80))));
            remote.flushBulk(transport, packet);
            transport.flush();
            afterPoll.run();
            // No two frames are quite alike.
            nextPollNs += pollIntervalNs + random.nextLong(-pollIntervalNs / 50, pollIntervalNs / 50);
        }

        @Override
        public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
            remote.onPacket(length);
            UnsafeBuffer frame = new UnsafeBuffer(buffer, offset, length);
            if (frame.getByte(0) == FragmentDecoder.TEMPLATE_ID) {
                channel().onFragment(Wire.frame(frame, new FragmentDecoder()));
                for (Message message; (message = channel().poll()) != null; ) {
                    arrived.add(message);
                }
            } else if (frame.getByte(0) == ReceiptDecoder.TEMPLATE_ID) {
                channel().onReceipt(Wire.frame(frame, new ReceiptDecoder()));
            } else {
                FlowDecoder tick = Wire.frame(frame, new FlowDecoder());
                if (remote.meter().onFlow(tick, nowNs, Long.MAX_VALUE) && this == receiver) {
                    tickDelaysNs.add(nowNs - 1000L * tick.position());
                }
            }
        }

        @Override
        public void onFailure(Outcome.Kind kind, String message) {
            throw new AssertionError(message);
        }
    }

    private final class Policer extends ForwardingTransport {
        private double spentBytes;
        private long spentNs;

        Policer(Transport transport) {
            super(transport);
        }

        @Override
        public boolean send(int link, DirectBuffer buffer, int offset, int length) {
            bytesSent += length;
            spentBytes = Math.max(0, spentBytes - policedBytesPerSecond * (nowNs - spentNs) / Time.SECOND);
            spentNs = nowNs;
            if (spentBytes + length > policedBurstBytes) {
                return true;
            }
            spentBytes += length;
            return super.send(link, buffer, offset, length);
        }
    }
}
