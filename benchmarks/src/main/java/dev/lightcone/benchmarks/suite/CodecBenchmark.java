package dev.lightcone.benchmarks.suite;

import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.SegmentEncoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.wire.Wire;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Writes and reads the packet of a sealed tick: a status, and a segment with one commitment and one reveal. */
public class CodecBenchmark extends Defaults {
    private static final int ENTRY_BYTES = 63;

    private final UnsafeBuffer packet = new UnsafeBuffer(new byte[Transport.MAX_PACKET_BYTES]);
    private final byte[] entries = new byte[ENTRY_BYTES];
    private final StatusEncoder statusEncoder = new StatusEncoder();
    private final StatusDecoder statusDecoder = new StatusDecoder();
    private final SegmentEncoder segmentEncoder = new SegmentEncoder();
    private final SegmentDecoder segmentDecoder = new SegmentDecoder();
    private long tick;

    @Setup
    @Benchmark
    public void encode() {
        tick++;
        statusEncoder
                .wrap(packet, 0)
                .sequence((short) tick)
                .stamp((short) (tick * 64))
                .echo((short) (tick * 63))
                .tip(1)
                .clockNs(tick << 24)
                .ackStint(1)
                .ackPosition(tick * ENTRY_BYTES)
                .inputDelay((short) 5)
                .ticksBehind((short) 0)
                .loss((short) 0)
                .worstLatencyMs(50)
                .flags()
                .clear()
                .running(true);
        segmentEncoder
                .wrap(packet, statusEncoder.limit())
                .seat((short) 1)
                .stint(1)
                .position(tick * ENTRY_BYTES)
                .putEntries(entries, 0, ENTRY_BYTES)
                .putSeal(entries, 0, 0)
                .putRecap(entries, 0, 0);
    }

    @Benchmark
    public long decode() {
        StatusDecoder status = statusDecoder.wrap(packet, 0, StatusDecoder.BLOCK_LENGTH, Wire.VERSION);
        long sum = status.clockNs() + status.ackPosition() + status.sequence() + status.stamp() + status.echo();
        sum += status.tip() + status.ackStint() + status.flags().getRaw();
        sum += status.inputDelay() + status.ticksBehind() + status.loss() + status.worstLatencyMs();
        SegmentDecoder segment = segmentDecoder.wrap(packet, status.limit(), SegmentDecoder.BLOCK_LENGTH, Wire.VERSION);
        sum += segment.position() + segment.seat() + segment.stint();
        return sum + segment.getEntries(entries, 0, ENTRY_BYTES) + segment.skipSeal();
    }
}
