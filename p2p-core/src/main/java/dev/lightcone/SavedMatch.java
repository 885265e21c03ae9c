package dev.lightcone;

import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.save.SaveFile;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A match's settled state, with its setup and who owns each seat. Any of its players can host it again, by
 * {@link Options#withResume}. Immutable, and safe to share between threads. Only the library implements this interface,
 * so it may gain methods.
 */
public interface SavedMatch {
    /**
     * Reads a file of this release or any earlier one.
     *
     * @throws IOException with the reason, also if the file is damaged, is no saved match, or is from a newer release
     */
    static SavedMatch read(Path file) throws IOException {
        JvmFlag.require();
        return SaveFile.read(file);
    }

    /** Replaces the file in one step, and waits for the disk. After a failure or a crash, the old file is still whole. */
    void write(Path file) throws IOException;

    Setup setup();

    /** Returns how many ticks the state has completed. */
    long ticks();

    /** Returns the SHA-256 of the state, in hex. */
    String hash();
}
