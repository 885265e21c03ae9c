package dev.lightcone.net.internal.port.driver;

import io.aeron.driver.MediaDriver;
import io.aeron.driver.buffer.FileStoreLogFactory;
import io.aeron.driver.buffer.LogFactory;
import io.aeron.driver.buffer.RawLog;
import io.aeron.driver.status.SystemCounterDescriptor;
import java.io.File;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Makes the buffers of streams, and has their space in hand before the driver touches them. Aeron's own way to fill a
 * file is through its mapping, where a full disk is a fault in memory and not an exception.
 */
final class ReservedLogs implements LogFactory {
    private final MediaDriver.Context context;
    private final DriverDirectory directory;
    private @Nullable LogFactory sparseLogs;

    ReservedLogs(MediaDriver.Context context, DriverDirectory directory) {
        this.context = context;
        this.directory = directory;
    }

    @Override
    public RawLog newPublication(long correlationId, int termLength, boolean isSparse) {
        return reserve(sparseLogs().newPublication(correlationId, termLength, true));
    }

    @Override
    public RawLog newImage(long correlationId, int termLength, boolean isSparse) {
        return reserve(sparseLogs().newImage(correlationId, termLength, true));
    }

    @Override
    public void close() {
        CloseHelper.close(sparseLogs);
    }

    private RawLog reserve(RawLog log) {
        try {
            directory.reserve(new File(log.fileName()));
            return log;
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    /** The driver's folder and counters exist only once it has started. */
    private LogFactory sparseLogs() {
        if (sparseLogs == null) {
            sparseLogs = new FileStoreLogFactory(
                    context.aeronDirectoryName(),
                    context.filePageSize(),
                    /* checkStorage= */ false,
                    /* lowStorageWarningThreshold= */ 0,
                    context.errorHandler(),
                    context.systemCounters().get(SystemCounterDescriptor.BYTES_CURRENTLY_MAPPED));
        }
        return sparseLogs;
    }
}
