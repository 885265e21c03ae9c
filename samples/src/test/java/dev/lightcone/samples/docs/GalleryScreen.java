package dev.lightcone.samples.docs;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a player of {@link Gallery} sees, hears and does. */
final class GalleryScreen implements MatchListener {
    record Puff(long tick, Object effect) {}

    final List<Puff> puffs = new ArrayList<>();
    private final double[] pose = new double[1];
    private final Match<Gallery> match;
    private final Consumer<String> speaker;

    GalleryScreen(Match<Gallery> match, Consumer<String> speaker) {
        this.match = match;
        this.speaker = speaker;
    }

    @Override
    public void onEvent(MatchEvent event) {}

    @Override
    public void onPredictedEffect(long tick, Object effect) {
        puffs.add(new Puff(tick, effect));
    }

    @Override
    public void onCancelledEffect(long tick, Object effect) {
        puffs.remove(new Puff(tick, effect));
    }

    @Override
    public void onEffect(long tick, Object effect) {
        if (effect instanceof Gallery.Bang bang) {
            speaker.accept(bang.hit() ? "hit.wav" : "ricochet.wav");
        }
    }

    double drawnPosition(int actor) {
        return match.pose(actor, pose)[0];
    }

    void fireAt(long aim) {
        match.submit(ByteBuffer.allocate(Long.BYTES).putLong(0, aim));
    }

    List<Long> tracers() {
        return match.pendingCommands().stream().map(shot -> shot.getLong(0)).toList();
    }
}
