package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.lightcone.net.DatagramNetwork;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class OwnPortTest {
    private final Tap network = new Tap();
    private final OwnPort port = new OwnPort(network, Impairment.NONE, new SplittableRandom(1));
    private final List<InetSocketAddress> senders = new ArrayList<>();
    private final DatagramPort.Handler collect = (from, buffer, offset, length) -> senders.add(from);

    /** Pours out as many like datagrams as it is told to, and notes the last one sent. */
    private static final class Tap implements DatagramNetwork {
        String from = "Ab";
        int length = 100;
        long waiting;
        long exceptions;
        int sent;
        String lastTo;
        boolean wasDirect;

        @Override
        public int maxDatagramBytes() {
            return DatagramPort.MAX_DATAGRAM_BYTES;
        }

        @Override
        public void send(String to, ByteBuffer datagram) {
            sent++;
            lastTo = to;
            wasDirect = datagram.isDirect();
        }

        @Override
        public @Nullable String receive(ByteBuffer into) throws IOException {
            if (exceptions > 0) {
                exceptions--;
                throw new IOException("tunnel\ndown");
            }
            if (waiting == 0) {
                return null;
            }
            waiting--;
            into.position(length);
            return from;
        }
    }

    @Test
    void aKnownPeersDatagramsAllocateNothing() {
        DatagramPort.Handler echo = port::send;
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        for (int round = 0; round < 2; round++) {
            network.waiting = 20_000;
            long before = threads.getCurrentThreadAllocatedBytes();
            while (port.poll(0, echo) > 0) {
                port.flush();
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }

        assertThat(network.sent).isEqualTo(40_000);
        assertThat(allocated).as("less than a byte a datagram").isLessThan(20_000);
    }

    @Test
    void idsAreNeverResolvedAndDifferByCaseHoweverManyThereAre() {
        arrive("localhost");
        arrive("LOCALHOST");
        for (int i = 0; i < 3000; i++) {
            arrive("stranger" + i);
        }
        port.send(senders.get(1), new UnsafeBuffer(new byte[8]), 0, 8);

        assertThat(senders).allMatch(InetSocketAddress::isUnresolved).doesNotHaveDuplicates();
        assertThat(network.lastTo).isEqualTo("LOCALHOST");
    }

    @Test
    void whatIsTooLongOrFromNoIdIsRejected() {
        arrive("\u001b[2J");
        network.length = DatagramPort.MAX_DATAGRAM_BYTES + 1;
        arrive("Ab");

        assertThat(senders).isEmpty();
        assertThat(port.rejectedDatagrams()).isEqualTo(2);
        assertThat(port.warning().orElseThrow()).contains("visible ASCII").doesNotContain("\u001b");
    }

    @Test
    void anExceptionDoesNotHoldUpTheDatagramsBehindIt() {
        network.exceptions = 1;
        arrive("Ab");

        assertThat(senders).hasSize(1);
        assertThat(port.warning().orElseThrow())
                .contains("IOException", "tunnel")
                .doesNotContain("\n");
    }

    @Test
    void aPollEndsThoughTheNetworkNeverRunsDryOrAlwaysThrows() {
        network.waiting = Long.MAX_VALUE;
        assertThat(port.poll(0, collect)).isEqualTo(1024);

        network.exceptions = Long.MAX_VALUE;
        assertThat(port.poll(0, collect)).isZero();
    }

    @Test
    void addedLatencyAppliesAndTheBufferIsStillDirect() {
        OwnPort slow =
                new OwnPort(network, new Impairment(Duration.ofMillis(50), Duration.ZERO, 0), new SplittableRandom(1));
        slow.send(PeerIds.address("Ab"), new UnsafeBuffer(new byte[8]), 0, 8);
        slow.poll(MILLISECONDS.toNanos(49), collect);
        assertThat(network.sent).isZero();

        slow.poll(MILLISECONDS.toNanos(50), collect);
        assertThat(network.sent).isOne();
        assertThat(network.wasDirect).isTrue();
    }

    private void arrive(String from) {
        network.from = from;
        network.waiting = 1;
        port.poll(0, collect);
    }
}
