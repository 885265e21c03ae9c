package dev.lightcone.benchmarks.suite;

import dev.lightcone.Protection;
import dev.lightcone.SeatStatus;
import dev.lightcone.benchmarks.rig.BareAeron;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import dev.lightcone.net.internal.crypto.Session;
import org.agrona.CloseHelper;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A bare Aeron round trip, with messages as long as the datagrams of {@link RoundBenchmark}. */
@Warmup(iterations = 7, time = 1)
public class RoundTripBenchmark extends Defaults {
    private static final int SAMPLED_ROUNDS = 600;

    private final BareAeron ping = new BareAeron();
    private final BareAeron pong = new BareAeron();
    private final UnsafeBuffer message = new UnsafeBuffer(new byte[datagramBytes()]);

    @Setup
    public void connect() {
        ping.connect(pong);
        pong.connect(ping);
    }

    @TearDown
    public void close() {
        CloseHelper.closeAll(ping, pong);
    }

    @Benchmark
    public long bareAeron() {
        return ping.send(message, pong) + pong.send(message, ping);
    }

    private static int datagramBytes() {
        try (Table table = Table.inLockstep(2, Protection.SEALED, Carrier.MEMORY)) {
            SeatStatus guest = table.host().status(1);
            long before = guest.bytesSent();
            for (int round = 0; round < SAMPLED_ROUNDS; round++) {
                table.playRound();
            }
            return (int) (guest.bytesSent() - before) / SAMPLED_ROUNDS + Session.OVERHEAD_BYTES;
        }
    }
}
