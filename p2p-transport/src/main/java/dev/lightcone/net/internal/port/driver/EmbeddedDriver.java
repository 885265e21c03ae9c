package dev.lightcone.net.internal.port.driver;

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
import io.aeron.driver.Configuration;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.driver.reports.LossReportUtil;
import io.aeron.exceptions.AeronException;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.agrona.concurrent.NoOpLock;
import org.jspecify.annotations.Nullable;

/** An Aeron driver and its client, which run only when invoked and send and receive nothing themselves. */
public final class EmbeddedDriver implements AutoCloseable {
    /** An image that gets no frame for this long is freed. */
    public static final long IMAGE_LIVENESS_NS = SECONDS.toNanos(2);

    private static final int MAX_UPKEEP_CYCLES = 8;
    private static final long CYCLE_NS = MILLISECONDS.toNanos(100);

    /** Aeron wants an address in a channel. Nothing binds or sends to this one: the port addresses each frame. */
    private static final String CHANNEL = "aeron:udp?endpoint=127.0.0.1:1";

    private final DriverDirectory directory;
    private final StreamShape shape;
    private @Nullable SendEndpoint sendEndpoint;
    private @Nullable ReceiveEndpoint receiveEndpoint;
    private @Nullable Throwable firstError;
    private int lastImageId;
    private final MediaDriver driver;
    private final Aeron aeron;
    private final Subscription subscription;

    /**
     * Takes over the directory, even if it throws.
     *
     * @param publicationFrames gets the setup, data and heartbeat frames of every publication
     * @param statusMessages gets the status messages of every image
     */
    public EmbeddedDriver(
            DriverDirectory directory,
            StreamShape shape,
            DriverClock clock,
            Consumer<ByteBuffer> publicationFrames,
            BiConsumer<ByteBuffer, InetSocketAddress> statusMessages) {
        this.directory = directory;
        this.shape = shape;
        MediaDriver launched = null;
        Aeron connected = null;
        try {
            MediaDriver.Context settings = driverContext(clock);
            // The driver insists on creating its control file itself, and takes all its space at once through the
            // mapping.
            directory.requireRoom(controlFileBytes(settings));
            launched = MediaDriver.launch(settings.sendChannelEndpointSupplier((channel, status, context) ->
                            sendEndpoint = new SendEndpoint(channel, status, context, publicationFrames))
                    .receiveChannelEndpointSupplier((channel, dispatcher, status, context) -> receiveEndpoint =
                            new ReceiveEndpoint(channel, dispatcher, status, context, statusMessages)));
            directory.reserve(LossReportUtil.file(launched.aeronDirectoryName()));
            connected = Aeron.connect(clientContext(clock, launched));
            // Without nak-delay=0, the frame after a gap would wait for a repair that never comes.
            subscription = connected.addSubscription(CHANNEL + "|reliable=false|nak-delay=0", shape.streamId());
        } catch (Exception | LinkageError | InternalError e) { // Aeron throws checked exceptions undeclared.
            close(connected, launched, directory);
            throw explain(firstError == null ? e : firstError);
        }
        driver = launched;
        aeron = connected;
    }

    /** Runs one duty cycle of the sender, the receiver and the conductor. */
    public void invoke() {
        driver.sharedAgentInvoker().invoke();
    }

    /** Runs the timers, and lets the client hear of new and closed publications and images. */
    public void upkeep() {
        int cycles = 0;
        do {
            invoke();
        } while (aeron.conductorAgentInvoker().invoke() > 0 && ++cycles < MAX_UPKEEP_CYCLES);
    }

    public long requestPublication(int sessionId) {
        return aeron.asyncAddExclusivePublication(
                CHANNEL + "|init-term-id=0|term-id=0|term-offset=0|term-length=" + shape.termLength() + "|session-id="
                        + sessionId,
                shape.streamId());
    }

    /** Returns null while the driver is working on the request, and for good if it failed. */
    public @Nullable ExclusivePublication publication(long request) {
        try {
            return aeron.getExclusivePublication(request);
        } catch (AeronException e) {
            onError(e);
            return null;
        }
    }

    public void removePublication(long request) {
        aeron.asyncRemovePublication(request);
    }

    /** Returns a session id that no image has had, whatever ids the senders choose. */
    public int nextImageId() {
        return ++lastImageId;
    }

    public @Nullable Image image(int imageId) {
        return subscription.imageBySessionId(imageId);
    }

    // The driver trusts the frames that these three give it.

    public void onSetup(SetupFlyweight setup, InetSocketAddress from) {
        requireNonNull(receiveEndpoint).onSetupMessage(setup, setup, SetupFlyweight.HEADER_LENGTH, from, 0);
    }

    public void onData(DataHeaderFlyweight datagram, int length, InetSocketAddress from) {
        requireNonNull(receiveEndpoint).onDataPacket(datagram, datagram, length, from, 0);
    }

    public void onStatus(StatusMessageFlyweight status, InetSocketAddress from) {
        requireNonNull(sendEndpoint).onStatus(status, from);
    }

    /** Has the driver write the status message that asks a publication for its setup frame. */
    public void elicitSetup(int sessionId, InetSocketAddress from) {
        requireNonNull(receiveEndpoint).sendSetupElicitingStatusMessage(0, from, sessionId, shape.streamId());
    }

    /** Returns the first of the errors that the driver and its client report instead of throwing them. */
    public @Nullable Throwable firstError() {
        return firstError;
    }

    /** Puts an error of this driver in words that say what to do about it. */
    public MatchException explain(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof MatchException explained) {
                return explained;
            }
            if (cause instanceof IOException io) {
                return directory.unwritable(io);
            }
            if (cause instanceof LinkageError) {
                return new MatchException(AeronVersions.advice(), error);
            }
        }
        return new MatchException("The Aeron driver in " + directory.path() + " failed: " + error + ".", error);
    }

    public Path directory() {
        return directory.path();
    }

    @Override
    public void close() {
        close(aeron, driver, directory);
    }

    private static void close(@Nullable AutoCloseable... parts) {
        boolean wasInterrupted = Thread.interrupted();
        for (AutoCloseable part : parts) {
            try {
                CloseHelper.quietClose(part);
            } catch (LinkageError | InternalError e) {
                // What broke the driver can break its closing too, and the other parts must still be freed.
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static long controlFileBytes(MediaDriver.Context context) {
        return (long) context.conductorBufferLength()
                + context.toClientsBufferLength()
                + Configuration.countersMetadataBufferLength(context.counterValuesBufferLength())
                + context.counterValuesBufferLength()
                + context.errorBufferLength()
                + context.filePageSize();
    }

    private void onError(Throwable error) {
        if (firstError == null) {
            firstError = error;
        }
    }

    private MediaDriver.Context driverContext(DriverClock clock) {
        MediaDriver.Context context = new MediaDriver.Context();
        HiddenSettings.runTasksOnTheConductor(context);
        HiddenSettings.logFactory(context, new ReservedLogs(context, directory));
        return context.aeronDirectoryName(directory.path().resolve("driver").toString())
                .threadingMode(ThreadingMode.INVOKER)
                .nanoClock(clock)
                .epochClock(clock)
                .errorHandler(this::onError)
                .counterValuesBufferLength(1024 * 1024)
                .mtuLength(shape.mtu())
                .initialWindowLength(shape.windowLength())
                .socketRcvbufLength(shape.windowLength())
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
