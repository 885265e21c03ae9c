package dev.lightcone.internal.replay;

import dev.lightcone.internal.world.Actions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a failure to write a replay from ending the match: it closes the file, warns once, and ignores what follows. */
public final class GuardedRecorder {
    /** Creates the file. */
    public interface Opener {
        Recorder open() throws IOException;
    }

    /** Adds to it. */
    public interface Write {
        void to(Recorder recorder) throws IOException;
    }

    private final Consumer<String> warnings;
    private @Nullable Path file;
    private @Nullable Recorder recorder;

    public GuardedRecorder(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** The path is only for the warning. */
    public void open(Path path, Opener opener) {
        file = path;
        try {
            recorder = opener.open();
        } catch (IOException e) {
            fail(e);
        }
    }

    public boolean isOpen() {
        return recorder != null;
    }

    public void write(Write write) {
        try {
            if (recorder != null) {
                write.to(recorder);
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    /** This and {@link #checkpoint} spare a running match the allocation of a {@link Write}. */
    public void tick(long tick, Actions actions) {
        try {
            if (recorder != null) {
                recorder.tick(tick, actions);
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    public void checkpoint(long tick, byte[] hash) {
        try {
            if (recorder != null) {
                recorder.checkpoint(tick, hash);
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    public void close(Write last) {
        write(last);
        write(Recorder::close);
        recorder = null;
    }

    private void fail(IOException cause) {
        Recorder broken = recorder;
        recorder = null;
        try {
            if (broken != null) {
                broken.close();
            }
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
        warnings.accept("the replay can't be written to " + file + ": " + cause.getMessage());
    }
}
