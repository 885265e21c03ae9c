package dev.lightcone.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Where replays and reports go. The core has no threads, so whoever hosts it decides how not to block a tick. */
@FunctionalInterface
public interface Storage {
    /** Creates or replaces a file. A failed write may surface in a later call; {@code close} waits for the rest. */
    OutputStream create(Path file) throws IOException;
}
