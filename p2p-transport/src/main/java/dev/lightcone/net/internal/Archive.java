package dev.lightcone.net.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.MatchException;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Storage for hundreds of files at once, which one thread creates, writes and closes. Not even closing a file waits for
 * the disk, so a failure that comes too late to be thrown is kept for {@link #nextFailure}.
 */
public final class Archive implements Storage, AutoCloseable {
    /** For all files together: a state as large as any, and then some seconds of every match. */
    static final long MAX_BACKLOG_BYTES = Limits.STATE_BYTES + (16L << 20);

    private static final long WRITE_INTERVAL_MS = 500;

    private final Queue<Entry> files = new ConcurrentLinkedQueue<>();
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();
    private final AtomicLong backlogBytes = new AtomicLong();
    private final Storage disk;
    private final long maxBacklogBytes;
    private @Nullable Thread thread;
    private volatile boolean isClosed;

    /** Starts no thread before the first file. */
    public Archive() {
        this(Files::newOutputStream, MAX_BACKLOG_BYTES);
    }

    Archive(Storage disk, long maxBacklogBytes) {
        this.disk = disk;
        this.maxBacklogBytes = maxBacklogBytes;
    }

    /** Creates a folder, or throws {@link MatchException} now if no file could be written there later. */
    public static void prepare(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.delete(Files.createTempFile(folder, ".probe", ".tmp"));
        } catch (IOException e) {
            throw new MatchException(
                    "Can't write replays to " + PlainText.of(folder + " (" + e + ").")
                            + " Choose a folder that you may write to.",
                    e);
        }
    }

    @Override
    public OutputStream create(Path file) throws IOException {
        if (isClosed) {
            throw new IOException("the archive is closed");
        }
        Entry entry = new Entry(file);
        files.add(entry);
        if (thread == null) {
            thread = new Thread(this::drain, "lightcone-archive");
            thread.setDaemon(true);
            thread.start();
        }
        return entry;
    }

    /** Returns a line about a closed file that isn't whole, or null if there is none left to tell of. */
    public @Nullable String nextFailure() {
        return failures.poll();
    }

    /** Waits until all that was accepted is written, and closes every file. */
    @Override
    public void close() {
        isClosed = true;
        if (thread != null) {
            Threads.wakeAndJoin(thread);
        }
    }

    private void drain() {
        for (boolean isLastRound = false; !isLastRound; ) {
            isLastRound = isClosed;
            for (Iterator<Entry> each = files.iterator(); each.hasNext(); ) {
                if (each.next().writeOut(isLastRound)) {
                    each.remove();
                }
            }
            if (!isClosed) {
                LockSupport.parkNanos(MILLISECONDS.toNanos(WRITE_INTERVAL_MS));
            }
        }
    }

    /** One file. After a failure nothing more is accepted, so that it has no holes. */
    private final class Entry extends OutputStream {
        private final Path path;
        private ByteArrayOutputStream backlog = new ByteArrayOutputStream();
        private @Nullable IOException failure;
        private boolean isFailureThrown;
        private boolean isEnded;

        /** Only the archive's thread touches these two. */
        private @Nullable OutputStream sink;

        private boolean isBroken;

        Entry(Path path) {
            this.path = path;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
            if (isEnded || isClosed) {
                throw new IOException("the file is closed");
            }
            if (backlogBytes.get() + length > maxBacklogBytes) {
                fail(new IOException("the disk can't keep up"));
            }
            flush();
            backlog.write(bytes, offset, length);
            backlogBytes.addAndGet(length);
        }

        @Override
        public synchronized void flush() throws IOException {
            if (failure != null) {
                isFailureThrown = true;
                throw new IOException(failure.getMessage(), failure);
            }
        }

        @Override
        public synchronized void close() {
            isEnded = true;
            LockSupport.unpark(thread);
        }

        /** Returns whether the file is done with. */
        boolean writeOut(boolean isLastRound) {
            ByteArrayOutputStream taken;
            boolean isLast;
            synchronized (this) {
                taken = backlog;
                backlog = new ByteArrayOutputStream();
                isLast = isEnded || isLastRound;
            }
            try {
                append(taken, isLast);
            } catch (IOException e) {
                isBroken = true;
                CloseHelper.quietClose(sink);
                fail(e);
            }
            backlogBytes.addAndGet(-taken.size());
            if (isLast) {
                reportFailure();
            }
            return isLast;
        }

        private void append(ByteArrayOutputStream bytes, boolean isLast) throws IOException {
            if (isBroken) {
                return;
            }
            if (sink == null) {
                sink = disk.create(path);
            }
            bytes.writeTo(sink);
            if (isLast) {
                sink.close();
            }
        }

        private synchronized void fail(IOException cause) {
            failure = failure == null ? cause : failure;
        }

        private synchronized void reportFailure() {
            if (failure != null && !isFailureThrown) {
                failures.add(PlainText.of("Can't write " + path + " (" + failure + ")."));
            }
        }
    }
}
