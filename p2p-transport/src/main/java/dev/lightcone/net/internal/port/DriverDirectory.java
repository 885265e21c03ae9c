package dev.lightcone.net.internal.port;

import dev.lightcone.MatchException;
import java.io.File;
import java.io.IOException;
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
final class DriverDirectory implements AutoCloseable {
    static final String PREFIX = "lightcone-aeron-";
    static final String LOCK_FILE = "owner.lock";

    /** Sparse files in a full tmpfs crash the JVM, so a small one, such as a container's 64 MB, is left alone. */
    private static final long ROOMY_BYTES = 1L << 30;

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

    static DriverDirectory create() {
        return create(Path.of("/dev/shm"), Path.of(System.getProperty("java.io.tmpdir")));
    }

    static DriverDirectory create(Path sharedMemory, Path temporary) {
        boolean isRoomy =
                Files.isWritable(sharedMemory) && sharedMemory.toFile().getUsableSpace() >= ROOMY_BYTES;
        Path parent = isRoomy ? sharedMemory : temporary;
        FileChannel lock = null;
        try {
            Path path = Files.createTempDirectory(parent, OWN_PREFIX);
            lock = FileChannel.open(path.resolve(LOCK_FILE), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            lock.lock();
            // An empty lock file tells a sweeper that its owner hasn't locked it yet.
            lock.write(ByteBuffer.allocate(1));
            UserPrincipal user = Files.getOwner(path);
            sweep(sharedMemory, user);
            sweep(temporary, user);
            return new DriverDirectory(path, lock);
        } catch (IOException e) {
            CloseHelper.quietClose(lock);
            throw new MatchException(
                    "Can't create Aeron's files in " + parent + " (" + e
                            + "). Make room there, or name another folder with -Djava.io.tmpdir.",
                    e);
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() {
        CloseHelper.quietClose(lock);
        delete(path);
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
