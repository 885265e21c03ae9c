package dev.lightcone.net.internal.port.driver;

import static java.util.Objects.requireNonNull;

import dev.lightcone.MatchException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.agrona.CloseHelper;

/**
 * A private folder for one driver's mapped files. Its owner holds a file lock, which the system releases however the
 * process ends, so the next start can tell what a killed one left behind.
 */
public final class DriverDirectory implements AutoCloseable {
    static final String PREFIX = "lightcone-aeron-";
    static final String LOCK_FILE = "owner.lock";

    /** A small shared memory, such as a container's 64 MB, is left to the programs that have no other choice. */
    private static final long ROOMY_BYTES = 1L << 30;

    private static final int BLOCK_BYTES = 64 * 1024;
    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);

    /** Merely closing a second channel to a file would release this process's lock on it, so we skip our own. */
    private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .map(Instant::toEpochMilli)
                    .orElse(0L)
            + "-";

    private final Path path;
    private final FileChannel lock;

    private DriverDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    public static DriverDirectory create() {
        return create(Path.of("/dev/shm"), Path.of(System.getProperty("java.io.tmpdir")));
    }

    public static DriverDirectory create(Path sharedMemory, Path temporary) {
        boolean isRoomy =
                Files.isWritable(sharedMemory) && sharedMemory.toFile().getUsableSpace() >= ROOMY_BYTES;
        Path parent = isRoomy ? sharedMemory : temporary;
        Path path = null;
        FileChannel lock = null;
        try {
            path = Files.createTempDirectory(parent, OWN_PREFIX);
            UserPrincipal user = Files.getOwner(path);
            sweep(sharedMemory, user);
            sweep(temporary, user);
            lock = FileChannel.open(path.resolve(LOCK_FILE), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            lock.lock();
            // An empty lock file tells a sweeper that its owner hasn't locked it yet.
            lock.write(ByteBuffer.allocate(1));
            return new DriverDirectory(path, lock);
        } catch (IOException e) {
            CloseHelper.quietClose(lock);
            if (path != null) {
                delete(path);
            }
            throw unwritable(parent, e);
        }
    }

    Path path() {
        return path;
    }

    /** Takes the space of a new file that has only been given its length, or throws {@link MatchException}. */
    void reserve(File file) {
        writeZeros(file, file.length());
    }

    /** Throws {@link MatchException} unless this much can be written now, which heeds quotas as well. */
    void requireRoom(long bytes) {
        Path trial = path.resolve("trial");
        writeZeros(trial.toFile(), bytes);
        delete(trial);
    }

    MatchException unwritable(IOException cause) {
        return unwritable(requireNonNull(path.getParent()), cause);
    }

    @Override
    public void close() {
        CloseHelper.quietClose(lock);
        delete(path);
    }

    private void writeZeros(File file, long bytes) {
        byte[] zeros = new byte[BLOCK_BYTES];
        try (RandomAccessFile out = new RandomAccessFile(file, "rw")) {
            for (long left = bytes; left > 0; left -= zeros.length) {
                out.write(zeros, 0, (int) Math.min(left, zeros.length));
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static MatchException unwritable(Path parent, IOException cause) {
        return new MatchException(
                "Can't create Aeron's files in " + parent + " (" + cause
                        + "). Make room there, or name another folder with -Djava.io.tmpdir.",
                cause);
    }

    private static void sweep(Path parent, UserPrincipal user) {
        File[] folders =
                parent.toFile().listFiles((dir, name) -> name.startsWith(PREFIX) && !name.startsWith(OWN_PREFIX));
        if (folders != null) {
            Arrays.stream(folders)
                    .map(File::toPath)
                    .filter(folder -> isAbandoned(folder, user))
                    .forEach(DriverDirectory::delete);
        }
    }

    private static boolean isAbandoned(Path folder, UserPrincipal user) {
        Path lockFile = folder.resolve(LOCK_FILE);
        try {
            if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(folder).equals(user)) {
                return false;
            }
            if (lockFile.toFile().length() == 0) {
                return Files.getLastModifiedTime(folder)
                        .toInstant()
                        .plus(TIME_TO_LOCK)
                        .isBefore(Instant.now());
            }
            try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.WRITE)) {
                return channel.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException | UncheckedIOException e) {
            // Another process is sweeping it too, or Windows still has a file mapped: the next start tries again.
        }
    }
}
