package dev.lightcone.net.internal.port;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.MatchException;
import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Image;
import io.aeron.RethrowingErrorHandler;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.exceptions.AeronException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.agrona.concurrent.NoOpLock;
import org.jspecify.annotations.Nullable;

/** An Aeron driver and its client, which run only when invoked and touch no socket themselves. */
final class EmbeddedDriver implements AutoCloseable {
    /** An image that gets no frame for this long is freed. */
    static final long IMAGE_LIVENESS_NS = SECONDS.toNanos(2);

    private static final int MAX_UPKEEP_CYCLES = 8;
    private static final long CYCLE_NS = MILLISECONDS.toNanos(100);

    /** Aeron wants an address in a channel. Nothing binds or sends to this one: the port addresses each frame. */
    private static final String CHANNEL = "aeron:udp?endpoint=127.0.0.1:1";

    private final DriverDirectory directory = DriverDirectory.create();
    private @Nullable SendEndpoint sendEndpoint;
    private @Nullable ReceiveEndpoint receiveEndpoint;
    private @Nullable Throwable firstError;
    private int lastImageId;
    private final MediaDriver driver;
    private final Aeron aeron;
    private final Subscription subscription;

    /**
     * @param publicationFrames gets the setup, data and heartbeat frames of every publication
     * @param statusMessages gets the status messages of every image
     */
    EmbeddedDriver(DriverClock clock, Consumer<ByteBuffer> publicationFrames, Line statusMessages) {
        MediaDriver launched = null;
        Aeron connected = null;
        try {
            launched = MediaDriver.launch(driverContext(clock)
                    .sendChannelEndpointSupplier((channel, status, context) ->
                            sendEndpoint = new SendEndpoint(channel, status, context, publicationFrames))
                    .receiveChannelEndpointSupplier((channel, dispatcher, status, context) -> receiveEndpoint =
                            new ReceiveEndpoint(channel, dispatcher, status, context, statusMessages)));
            connected = Aeron.connect(clientContext(clock, launched));
            // Without nak-delay=0, the frame after a gap would wait for a repair that never comes.
            subscription = connected.addSubscription(CHANNEL + "|reliable=false|nak-delay=0", Frames.STREAM_ID);
        } catch (Exception e) { // Aeron throws checked exceptions undeclared.
            CloseHelper.quietCloseAll(connected, launched, directory);
            throw new MatchException("Can't start the Aeron driver in " + directory.path() + ": " + e, e);
        }
        driver = launched;
        aeron = connected;
    }

    /** Runs one duty cycle of the sender, the receiver and the conductor. */
    void invoke() {
        driver.sharedAgentInvoker().invoke();
    }

    /** Runs the timers, and lets the client hear of new and closed publications and images. */
    void upkeep() {
        int cycles = 0;
        do {
            invoke();
        } while (aeron.conductorAgentInvoker().invoke() > 0 && ++cycles < MAX_UPKEEP_CYCLES);
    }

    long requestPublication(int sessionId) {
        return aeron.asyncAddExclusivePublication(
                CHANNEL + "|init-term-id=0|term-id=0|term-offset=0|term-length=" + Frames.TERM_LENGTH + "|session-id="
                        + sessionId,
                Frames.STREAM_ID);
    }

    /** Returns null while the driver is working on the request, and for good if it failed. */
    @Nullable
    ExclusivePublication publication(long request) {
        try {
            return aeron.getExclusivePublication(request);
        } catch (AeronException e) {
            onError(e);
            return null;
        }
    }

    void removePublication(long request) {
        aeron.asyncRemovePublication(request);
    }

    /** Returns a session id that no image has had, whatever ids the senders choose. */
    int nextImageId() {
        return ++lastImageId;
    }

    @Nullable
    Image image(int imageId) {
        return subscription.imageBySessionId(imageId);
    }

    SendEndpoint sendEndpoint() {
        return requireNonNull(sendEndpoint);
    }

    ReceiveEndpoint receiveEndpoint() {
        return requireNonNull(receiveEndpoint);
    }

    /** An error costs at most a stream, without which datagrams travel plain; so it is kept, not thrown. */
    Optional<Throwable> firstError() {
        return Optional.ofNullable(firstError);
    }

    Path directory() {
        return directory.path();
    }

    @Override
    public void close() {
        boolean wasInterrupted = Thread.interrupted();
        CloseHelper.quietCloseAll(aeron, driver, directory);
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void onError(Throwable error) {
        if (firstError == null) {
            firstError = error;
        }
    }

    private MediaDriver.Context driverContext(DriverClock clock) {
        return new MediaDriver.Context()
                .aeronDirectoryName(directory.path().resolve("driver").toString())
                .threadingMode(ThreadingMode.INVOKER)
                .asyncTaskExecutorThreads(0)
                .nanoClock(clock)
                .epochClock(clock)
                .errorHandler(this::onError)
                .termBufferSparseFile(true)
                .lowStorageWarningThreshold(0)
                .counterValuesBufferLength(1024 * 1024)
                .mtuLength(Frames.MTU)
                .initialWindowLength(Frames.WINDOW_BYTES)
                .socketRcvbufLength(Frames.WINDOW_BYTES)
                .timerIntervalNs(CYCLE_NS)
                .statusMessageTimeoutNs(CYCLE_NS)
                .publicationLingerTimeoutNs(CYCLE_NS)
                .imageLivenessTimeoutNs(IMAGE_LIVENESS_NS)
                // An idle stream is silent, and the routing layer judges who is still there.
                .publicationConnectionTimeoutNs(DAYS.toNanos(365))
                .reResolutionCheckIntervalNs(0);
    }

    private Aeron.Context clientContext(DriverClock clock, MediaDriver launched) {
        return new Aeron.Context()
                .aeronDirectoryName(launched.aeronDirectoryName())
                .useConductorAgentInvoker(true)
                .driverAgentInvoker(launched.sharedAgentInvoker())
                .clientLock(NoOpLock.INSTANCE)
                .nanoClock(clock)
                .epochClock(clock)
                .errorHandler(this::onError)
                .subscriberErrorHandler(RethrowingErrorHandler.INSTANCE);
    }
}
