package dev.lightcone.benchmarks.rig;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.logbuffer.Header;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.NoOpLock;
import org.jspecify.annotations.Nullable;

/** One end of a plain Aeron link on loopback, with a driver of its own that runs on the caller's thread. */
public final class BareAeron implements AutoCloseable {
    private static final int STREAM_ID = 1;
    private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(10);

    private final MediaDriver driver;
    private final Aeron aeron;
    private final Subscription subscription;
    private final FragmentHandler counter = this::onMessage;
    private @Nullable ExclusivePublication publication;
    private long receivedBytes;

    public BareAeron() {
        driver = MediaDriver.launchEmbedded(new MediaDriver.Context()
                .threadingMode(ThreadingMode.INVOKER)
                .asyncExecutorEnabled(false)
                .clientLivenessTimeoutNs(TimeUnit.HOURS.toNanos(1))
                .publicationUnblockTimeoutNs(TimeUnit.HOURS.toNanos(2))
                .publicationTermBufferLength(256 * 1024)
                .dirDeleteOnShutdown(true));
        aeron = Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(driver.aeronDirectoryName())
                .useConductorAgentInvoker(true)
                .driverAgentInvoker(driver.sharedAgentInvoker())
                .clientLock(NoOpLock.INSTANCE));
        subscription = aeron.addSubscription("aeron:udp?endpoint=127.0.0.1:0|reliable=false|nak-delay=0", STREAM_ID);
    }

    /** Opens this end's stream to the other. */
    public void connect(BareAeron other) {
        ExclusivePublication opened =
                aeron.addExclusivePublication("aeron:udp?endpoint=" + other.subscription.resolvedEndpoint(), STREAM_ID);
        long startNs = System.nanoTime();
        while (!opened.isConnected() || !other.subscription.isConnected()) {
            invokeAll(other, startNs);
        }
        publication = opened;
    }

    /** Returns once the other end has read the message, having run no more duty cycles than that takes. */
    public long send(DirectBuffer message, BareAeron other) {
        ExclusivePublication stream = Objects.requireNonNull(publication);
        for (long startNs = 0; stream.offer(message) < 0; invokeAll(other, startNs)) {
            startNs = startNs == 0 ? System.nanoTime() : startNs;
        }
        driver.sharedAgentInvoker().invoke();
        other.driver.sharedAgentInvoker().invoke();
        for (long startNs = 0; other.subscription.poll(other.counter, 1) == 0; invokeAll(other, startNs)) {
            startNs = startNs == 0 ? System.nanoTime() : startNs;
        }
        return other.receivedBytes;
    }

    @Override
    public void close() {
        CloseHelper.closeAll(aeron, driver);
    }

    private void onMessage(DirectBuffer buffer, int offset, int length, Header header) {
        receivedBytes += length;
    }

    private void invokeAll(BareAeron other, long startNs) {
        if (System.nanoTime() - startNs > PATIENCE_NS) {
            throw new IllegalStateException("Aeron delivers nothing on loopback");
        }
        invoke();
        other.invoke();
    }

    private void invoke() {
        driver.sharedAgentInvoker().invoke();
        aeron.conductorAgentInvoker().invoke();
    }
}
