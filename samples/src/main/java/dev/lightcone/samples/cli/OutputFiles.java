package dev.lightcone.samples.cli;

import dev.lightcone.MatchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks the files that a command will write, before a match is played for nothing. */
final class OutputFiles {
    private OutputFiles() {}

    static void requireDistinct(String option, @Nullable Path file, String otherOption, @Nullable Path other) {
        if (file != null && other != null && isSame(file, other)) {
            throw new BadUsage(option + " and " + otherOption + " both name " + file + "; give each its own file");
        }
    }

    static void requireWritable(String option, @Nullable Path file) {
        if (file == null) {
            return;
        }
        Path folder = file.toAbsolutePath().getParent();
        String problem = "";
        if (folder == null || Files.isDirectory(file)) {
            problem = "it is a folder";
        } else if (!Files.isDirectory(folder)) {
            problem = "there is no folder " + folder;
        } else if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            problem = "permission is denied";
        }
        if (!problem.isEmpty()) {
            throw refusal(option, file, problem);
        }
    }

    /** For a file that is replaced by a draft, which is written beside it. */
    static void requireReplaceable(String option, @Nullable Path file) {
        requireWritable(option, file);
        if (file == null || !Files.exists(file)) {
            return;
        }
        if (!Files.isRegularFile(file)) {
            throw refusal(option, file, "it isn't a plain file");
        }
        try {
            Path folder = file.toRealPath().getParent();
            if (folder != null && !Files.isWritable(folder)) {
                throw refusal(option, file, "permission is denied in " + folder);
            }
        } catch (IOException failure) {
            throw refusal(option, file, String.valueOf(failure.getMessage()));
        }
    }

    private static MatchException refusal(String option, Path file, String problem) {
        return new MatchException("can't write " + file + ": " + problem + "; give " + option + " another file");
    }

    private static boolean isSame(Path file, Path other) {
        try {
            return Files.isSameFile(file, other);
        } catch (IOException notBothThereYet) {
            return file.toAbsolutePath()
                    .normalize()
                    .equals(other.toAbsolutePath().normalize());
        }
    }
}
