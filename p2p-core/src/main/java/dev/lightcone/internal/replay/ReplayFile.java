package dev.lightcone.internal.replay;

import dev.lightcone.Setup;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** An open, untrusted replay. Each exception's message completes "can't play this file: ". */
public final class ReplayFile implements Closeable {
    private final FrameReader frames;
    private final RecordReader records;

    private ReplayFile(FrameReader frames) {
        this.frames = frames;
        records = new RecordReader(frames);
    }

    public static ReplayFile open(Path path) throws IOException {
        SeekableByteChannel channel = channel(path);
        try {
            return new ReplayFile(new FrameReader(channel));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Reads only the first record. Call either this or {@link #readTimeline}, once. */
    public Setup readSetup() throws IOException {
        return records.start();
    }

    /** Reads and checks all records. */
    public Timeline readTimeline() throws IOException {
        return new Timeline(frames, records);
    }

    FrameReader frames() {
        return frames;
    }

    RecordReader records() {
        return records;
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }

    private static SeekableByteChannel channel(Path path) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new IOException(Files.isDirectory(path) ? "it is a folder" : "it isn't a regular file");
        }
        try {
            return Files.newByteChannel(path);
        } catch (NoSuchFileException e) {
            throw new IOException("there is no such file", e);
        } catch (AccessDeniedException e) {
            throw new IOException("this user may not read it", e);
        }
    }
}
