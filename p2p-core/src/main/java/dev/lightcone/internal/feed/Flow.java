package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FlowEncoder;
import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Two reliable runs of bytes over one link, at the latency of an unreliable one: a feed one way, and a seat's moves the
 * other. While nothing is lost, it allocates nothing.
 */
final class Flow {
    /** The start shouldn't wait for the link to be measured. */
    private static final int FIRST_SAMPLES = 8;

    private static final int MOST_UNREPORTED_BYTES = 6 * 1024;

    private final Remote remote;
    private final Packet packet;
    private final Time time;
    private final long copyNs;
    private final Outflow out;
    private final Inflow in;
    private final Mender mender;
    private final FlowEncoder encoder = new FlowEncoder();
    private final UnsafeBuffer holes = new UnsafeBuffer(new byte[Inflow.MOST_HOLES * 2 * Short.BYTES]);
    private Tape source;
    private long limit;
    private int stream = -1;
    private int theirLoss;
    private int packets;
    private long spokeNs = Time.NEVER;
    private long reportedEnd;
    private long theirEnd = Long.MAX_VALUE;
    private boolean hasNewHole;

    /** Only a source has a writer of parities: a referee keeps no moves that it has read, and so could mend none. */
    Flow(Remote remote, Packet packet, Time time, long tickNs, Inflow in, @Nullable ParityWriter parities) {
        this.remote = remote;
        this.packet = packet;
        this.time = time;
        this.in = in;
        copyNs = Math.min(tickNs, Timings.SLOW_REPEAT_NS);
        out = new Outflow(time, remote.meter(), parities, new Sink());
        mender = new Mender(in);
        source = new Tape();
    }

    Outflow out() {
        return out;
    }

    /** Returns the stream whose packets count, or -1. */
    int stream() {
        return stream;
    }

    void setStream(int newStream) {
        stream = newStream;
        theirEnd = Long.MAX_VALUE;
        in.forgetEarly();
        mender.forget();
    }

    /** Returns whether all has arrived that the other end had when it last spoke. */
    boolean isCurrent() {
        return in.end() >= theirEnd;
    }

    boolean isMeasured() {
        return remote.meter().samples() >= FIRST_SAMPLES;
    }

    /** Returns the time that the copies of an item take, for as many losses in a row as this link has. */
    long lossMarginNs() {
        return remote.meter().lossesToAllow(theirLoss) * copyNs;
    }

    void onFlow(FlowDecoder flow, DirectBuffer whole) {
        int holesEnd = Wire.afterBytes8(whole, flow.limit());
        int offset = holesEnd + Short.BYTES;
        int length = Wire.afterBytes16(whole, holesEnd) - offset;
        if (flow.stream() != stream) {
            return;
        }
        long position = in.positionOf(flow.position());
        if (remote.meter().onFlow(flow, time.nowNs(), time.awakeNs())) {
            int holesOffset = flow.limit() + Byte.BYTES;
            out.onAck(flow.ack(), whole, holesOffset, holesEnd - holesOffset);
            theirLoss = flow.loss();
            theirEnd = flow.isCurrent() == Flag.YES ? position + length : Long.MAX_VALUE;
        }
        hasNewHole |= in.take(position, whole, offset, length);
        mender.mend();
    }

    void onParity(ParityDecoder parity, DirectBuffer whole) {
        if (parity.stream() == stream) {
            mender.onParity(parity, whole);
        }
    }

    /**
     * Sends what is due of a tape, up to a position, and returns how many packets that took.
     *
     * @param isTick whether a tick has just passed. Between two, a copy waits a little longer, since news may carry it
     */
    int poll(Tape tape, long upTo, boolean isTick) {
        if (stream < 0) {
            return 0;
        }
        source = tape;
        limit = upTo;
        packets = 0;
        out.poll(limit, theirLoss, isTick ? copyNs / 2 : copyNs + copyNs / 2);
        boolean isUrgent = (hasNewHole && in.hasHoles()) || in.end() - reportedEnd > MOST_UNREPORTED_BYTES;
        long intervalNs = isMeasured() ? Timings.FLOW_INTERVAL_NS : Timings.MEASURING_INTERVAL_NS;
        if (packets == 0 && time.since(spokeNs) >= (isUrgent ? Timings.SHORTEST_GAP_NS : intervalNs)) {
            send(out.sent(), out.sent());
        }
        return packets;
    }

    private void send(long from, long to) {
        encoder.wrap(packet.buffer(), packet.open(FlowEncoder.TEMPLATE_ID));
        remote.meter().stamp(encoder, time.nowNs());
        encoder.stream((short) stream)
                .loss((short) remote.meter().loss())
                .isCurrent(Wire.flag(to >= limit))
                .ack((int) in.end())
                .position((int) from)
                .putHoles(holes, 0, in.writeHoles(holes))
                .putBytes(source.array(), from == to ? 0 : source.index(from), (int) (to - from));
        packet.close(encoder.encodedLength());
        remote.send(packet);
        packets++;
        spokeNs = time.nowNs();
        reportedEnd = in.end();
        hasNewHole = false;
    }

    private final class Sink implements Outflow.Sink {
        @Override
        public void send(long from, long to) {
            Flow.this.send(from, to);
        }

        @Override
        public void sendParity(ParityWriter parities) {
            parities.write(source, stream, packet);
            remote.send(packet);
            packets++;
        }
    }
}
