package dev.lightcone.internal.pace;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.world.Instance;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A moment to draw for each actor. A far actor's frontier moves in batches, so its moment trails by the longest recent
 * gap, and changes speed, not position, when that gap changes.
 */
public final class RenderTimes {
    private static final double MOST_SPEED_CHANGE = 0.5;

    private final LongSupplier clockNs;
    private final long tickNs;
    private final Time time;
    private final double interpolationTicks;
    private final long firstTick;
    private @Nullable Track[] tracks = {};

    private static final class Track {
        double moment = Double.NEGATIVE_INFINITY;
        double ideal;
        double gap;
        double previousGap;
        long windowNs;
    }

    public RenderTimes(LongSupplier clockNs, long tickNs, Time time, Optional<Duration> interpolation, long firstTick) {
        this.firstTick = firstTick;
        this.clockNs = clockNs;
        this.tickNs = tickNs;
        this.time = time;
        interpolationTicks =
                interpolation.map(it -> (double) it.toNanos() / tickNs).orElse(1.0);
    }

    public double interpolationTicks() {
        return interpolationTicks;
    }

    /** Returns the moment of an actor that is stepped on time. Stepping tick n yields the state of moment n + 1. */
    public double ideal() {
        return (double) clockNs.getAsLong() / tickNs + 1 - interpolationTicks;
    }

    public double of(int actor, int ownSeat, int actors, Instance<?> shown) {
        if (tracks.length != actors) {
            tracks = new Track[actors];
        }
        Track track = tracks[actor];
        if (track == null) {
            track = new Track();
            tracks[actor] = track;
        }
        double frontier = (double) shown.frontier(actor);
        double ideal = ideal();
        if (time.since(track.windowNs) > Timings.RENDER_WINDOW_NS) {
            track.windowNs = time.nowNs();
            track.previousGap = track.gap;
            track.gap = 0;
        }
        // This peer's own stall is no sign of a batch to come.
        track.gap = Math.max(track.gap, Math.min(ideal, (double) shown.frontier(ownSeat)) - frontier);

        double gap = Math.max(track.gap, track.previousGap);
        double target = ideal - (gap > 2 ? 1.25 * gap : gap);
        double elapsed = Math.max(0, ideal - track.ideal);
        double error = target - (track.moment + elapsed);
        boolean isLost = Math.abs(error) > 2.0 * Time.SECOND / tickNs && error > 0;
        double correction = Math.max(-MOST_SPEED_CHANGE * elapsed, Math.min(error, MOST_SPEED_CHANGE * elapsed));
        track.moment = Math.min(frontier, isLost ? target : track.moment + elapsed + correction);
        track.ideal = ideal;
        return Math.max((double) firstTick, track.moment);
    }
}
