package dev.lightcone.internal.play;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Keeps what a new replay would overwrite: most often that of the crash which a player has just restarted from. */
final class OlderReplay {
    private OlderReplay() {}

    /** Renames a file that has content to the first free name with a number, and returns that; else returns null. */
    static @Nullable Path moveAside(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) == 0) {
            return null;
        }
        Path real = Files.isSymbolicLink(file) ? file.toRealPath() : file;
        String name = String.valueOf(real.getFileName());
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        for (int number = 1; ; number++) {
            try {
                return Files.move(
                        real, real.resolveSibling(name.substring(0, dot) + "." + number + name.substring(dot)));
            } catch (FileAlreadyExistsException taken) {
                // An earlier one has that number.
            }
        }
    }
}
