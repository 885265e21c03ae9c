package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchStats;
import dev.lightcone.benchmarks.games.Mirror;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Holds a new number every eight frames, and counts the frames until a {@link Mirror} shows it. A frame is one poll.
 * What reaches the screen is read from the game, and not from the library's statistics.
 */
final class Presser implements Player<Feel> {
    private static final int FRAMES_PER_PRESS = 8;

    private final ByteBuffer input = ByteBuffer.allocate(Long.BYTES);
    private final Set<Mirror> instances = Collections.newSetFromMap(new IdentityHashMap<>());
    private long frames;
    private long frozenFrames;
    private long lastTicks;
    private long pressed;
    private long seen;
    private long waitedFrames;
    private long inOneFrame;
    private long inTwoFrames;

    @Override
    public void play(Match<Game> match) {
        Mirror screen = (Mirror) match.predicted();
        instances.add(screen);
        instances.add((Mirror) match.game());
        if (screen.ticks() == 0
                || screen.ticks() == match.setup().rules().length().orElseThrow()) {
            return;
        }
        frozenFrames += screen.ticks() <= lastTicks ? 1 : 0;
        lastTicks = screen.ticks();
        while (seen < screen.shown(match.seat())) {
            long waited = frames - seen++ * FRAMES_PER_PRESS;
            waitedFrames += waited;
            inOneFrame += waited <= 1 ? 1 : 0;
            inTwoFrames += waited <= 2 ? 1 : 0;
        }
        if (frames++ % FRAMES_PER_PRESS == 0) {
            match.input(input.putLong(0, ++pressed));
        }
    }

    @Override
    public Feel figures(Match<Game> match) {
        MatchStats stats = match.stats();
        double ticks = (double) match.tick();
        return new Feel(
                (double) waitedFrames / seen,
                100.0 * inOneFrame / seen,
                100.0 * inTwoFrames / seen,
                100.0 * frozenFrames / frames,
                100 * stats.stalledTicks() / ticks,
                stats.meanCorrectionTicks(),
                instances.stream().mapToLong(Mirror::steps).sum() / ticks,
                instances.stream().mapToLong(Mirror::copies).sum() / ticks);
    }
}
