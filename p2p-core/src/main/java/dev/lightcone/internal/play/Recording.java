package dev.lightcone.internal.play;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Setup;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.replay.GuardedRecorder;
import dev.lightcone.internal.replay.Recorder;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the replay, if one was asked for. A failure to write is a warning, never the end of the match. */
public final class Recording {
    private final Setup setup;
    private final Time time;
    private final Storage storage;
    private final @Nullable Path file;
    private final Events events;
    private final GuardedRecorder recorder;
    private boolean isOpened;
    private long flushedNs;

    public Recording(Setup setup, Time time, Storage storage, @Nullable Path file, Events events) {
        this.setup = setup;
        this.time = time;
        this.storage = storage;
        this.file = file;
        this.events = events;
        recorder = new GuardedRecorder(warning -> events.add(MatchEvent.Type.WARNING, -1, 0, warning));
    }

    /** Not before there is something to record, so that a failed join leaves an older file alone. */
    public void open() {
        if (file != null && !isOpened) {
            isOpened = true;
            recorder.open(file, () -> create(file));
        }
    }

    void tick(long tick, Actions actions) {
        recorder.tick(tick, actions);
    }

    void checkpoint(Checkpoint checkpoint) {
        recorder.checkpoint(checkpoint.tick(), checkpoint.hash());
    }

    public void flushIfDue() {
        if (time.since(flushedNs) > Timings.RECORDING_FLUSH_NS) {
            flushedNs = time.nowNs();
            recorder.write(Recorder::flush);
        }
    }

    public void verdict(int seat, long tick, boolean isPresent, String reason) {
        recorder.write(it -> it.verdict(seat, tick, isPresent, reason));
    }

    void restore(Checkpoint checkpoint) {
        open();
        recorder.write(it -> it.restore(checkpoint));
    }

    public void close(Outcome outcome) {
        recorder.close(it -> it.end(outcome.ticks(), HexFormat.of().parseHex(outcome.finalHash())));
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

    private Recorder create(Path path) throws IOException {
        Path older = OlderReplay.moveAside(path);
        if (older != null) {
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.REPLAY_MOVED,
                    -1,
                    0,
                    "what was in " + path + " is now in " + older);
        }
        return new Recorder(storage.create(path), setup);
    }
}
