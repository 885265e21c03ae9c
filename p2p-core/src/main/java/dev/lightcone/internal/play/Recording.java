package dev.lightcone.internal.play;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Setup;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.replay.Recorder;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the replay, if one was asked for. A failure to write is a warning, never the end of the match. */
public final class Recording {
    private final Storage storage;
    private final Setup setup;
    private final Events events;
    private final @Nullable Path file;
    private boolean isOpened;
    private @Nullable Recorder recorder;

    private interface Write {
        void to(Recorder recorder) throws IOException;
    }

    public Recording(Setup setup, Storage storage, @Nullable Path file, Events events) {
        this.setup = setup;
        this.storage = storage;
        this.file = file;
        this.events = events;
    }

    /** Not before there is something to record, so that a failed join leaves an older file alone. */
    public void open() {
        if (file != null && !isOpened) {
            isOpened = true;
            try {
                Path older = OlderReplay.moveAside(file);
                if (older != null) {
                    events.add(
                            MatchEvent.Type.WARNING,
                            MatchEvent.Reason.REPLAY_MOVED,
                            -1,
                            0,
                            "what was in " + file + " is now in " + older);
                }
                recorder = new Recorder(storage.create(file), setup);
            } catch (IOException e) {
                fail(e);
            }
        }
    }

    void tick(long tick, Actions actions) {
        if (recorder != null) {
            try {
                recorder.tick(tick, actions);
            } catch (IOException e) {
                fail(e);
            }
        }
    }

    void checkpoint(Checkpoint checkpoint) {
        if (recorder != null) {
            try {
                recorder.checkpoint(checkpoint.tick(), checkpoint.hash());
            } catch (IOException e) {
                fail(e);
            }
        }
    }

    public void flush() {
        write(Recorder::flush);
    }

    public void verdict(int seat, long tick, boolean isPresent, String reason) {
        write(it -> it.verdict(seat, tick, isPresent, reason));
    }

    void restore(Checkpoint checkpoint) {
        open();
        write(it -> it.restore(checkpoint));
    }

    public void close(Outcome outcome) {
        write(it -> {
            it.end(outcome.ticks(), HexFormat.of().parseHex(outcome.finalHash()));
            it.close();
        });
        recorder = null;
    }

    /** Adds the ticks that are known but weren't settled, so that the replay runs into the fault too. */
    public void closeAfterFault(long settledTick, Actions actions) {
        long end = settledTick;
        for (; end <= settledTick + setup.rules().horizonTicks() && areKnown(end, actions); end++) {
            tick(end, actions);
        }
        close(Ending.of(Outcome.Kind.GAME_FAULT, "", end));
    }

    private boolean areKnown(long tick, Actions actions) {
        return IntStream.range(0, setup.seats()).allMatch(seat -> actions.isKnown(seat, tick));
    }

    private void write(Write write) {
        if (recorder != null) {
            try {
                write.to(recorder);
            } catch (IOException e) {
                fail(e);
            }
        }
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
        events.add(
                MatchEvent.Type.WARNING, -1, 0, "the replay can't be written to " + file + ": " + cause.getMessage());
    }
}
