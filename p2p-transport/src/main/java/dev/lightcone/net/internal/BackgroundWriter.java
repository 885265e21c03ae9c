package dev.lightcone.net.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A stream whose writes only copy into memory. Its own thread does the writing, and ends when the stream is closed. */
final class BackgroundWriter extends OutputStream {
    /** Holds a desync report's two largest states, which are written in one go. */
    static final long MAX_BACKLOG_BYTES = 2L * Limits.STATE_BYTES + (16 << 20);

    private static final int CHUNK_BYTES = 64 * 1024;
    private static final long WRITE_INTERVAL_MS = 200;

    private final Object lock = new Object();
    private final Deque<ByteBuffer> backlog = new ArrayDeque<>();
    private final byte[] oneByte = new byte[1];
    private final OutputStream sink;
    private final long maxChunks;
    private final Thread thread;
    private @Nullable ByteBuffer spare;
    private @Nullable IOException failure;
    private boolean isClosed;

    BackgroundWriter(OutputStream sink, long maxBacklogBytes) {
        this.sink = sink;
        this.maxChunks = maxBacklogBytes / CHUNK_BYTES;
        this.thread = new Thread(this::drain, "lightcone-writer");
        thread.setDaemon(true);
        thread.start();
    }

    /** Opens the file on the calling thread, so that a bad path is reported at once. */
    static OutputStream create(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return new BackgroundWriter(Files.newOutputStream(file), MAX_BACKLOG_BYTES);
    }

    @Override
    public void write(int b) throws IOException {
        oneByte[0] = (byte) b;
        write(oneByte, 0, 1);
    }

    /** After a failure, what was accepted before it is still written, and nothing more: the file has no holes. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        synchronized (lock) {
            if (isClosed) {
                throw new IOException("the file is closed");
            }
            if (failure == null && backlog.size() + length / CHUNK_BYTES >= maxChunks) {
                failure = new IOException("the disk can't keep up");
            }
            throwIfFailed();
            for (int done = 0; done < length; ) {
                ByteBuffer chunk = chunkWithRoom();
                int count = Math.min(length - done, chunk.remaining());
                chunk.put(bytes, offset + done, count);
                done += count;
            }
        }
    }

    /** Doesn't wait: the thread takes whatever there is five times a second. */
    @Override
    public void flush() throws IOException {
        synchronized (lock) {
            throwIfFailed();
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (lock) {
            isClosed = true;
        }
        Threads.wakeAndJoin(thread);
        flush();
    }

    private ByteBuffer chunkWithRoom() {
        if (backlog.isEmpty() || !backlog.getLast().hasRemaining()) {
            backlog.addLast(spare == null ? ByteBuffer.allocate(CHUNK_BYTES) : spare.clear());
            spare = null;
        }
        return backlog.getLast();
    }

    private void throwIfFailed() throws IOException {
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    private void drain() {
        try (sink) {
            while (true) {
                ByteBuffer chunk;
                synchronized (lock) {
                    chunk = backlog.pollFirst();
                    if (chunk == null && isClosed) {
                        return;
                    }
                }
                if (chunk != null) {
                    sink.write(chunk.array(), chunk.arrayOffset(), chunk.position());
                }
                boolean isIdle;
                synchronized (lock) {
                    spare = chunk == null ? spare : chunk;
                    isIdle = backlog.isEmpty() && !isClosed;
                }
                if (isIdle) {
                    LockSupport.parkNanos(MILLISECONDS.toNanos(WRITE_INTERVAL_MS));
                }
            }
        } catch (IOException e) {
            synchronized (lock) {
                failure = e;
                backlog.clear();
            }
        }
    }
}
