package dev.lightcone.internal.peer;

import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.pace.Pace;
import dev.lightcone.internal.pace.Pauses;
import dev.lightcone.internal.pace.TurnPace;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.play.Player;
import dev.lightcone.internal.verdict.Motions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/** A player's acts in a mesh. */
final class MeshPlaying implements Playing {
    private final LocalState<?> local;
    private final Logs logs;
    private final Player player;
    private final Pace pace;
    private final Pauses pauses;
    private final Motions motions;
    private final Runnable onMotion;

    MeshPlaying(
            LocalState<?> local,
            Logs logs,
            Player player,
            Pace pace,
            Pauses pauses,
            Motions motions,
            Runnable onMotion) {
        this.local = local;
        this.logs = logs;
        this.player = player;
        this.pace = pace;
        this.pauses = pauses;
        this.motions = motions;
        this.onMotion = onMotion;
    }

    @Override
    public void onCommand() {
        player.onCommand();
    }

    @Override
    public void listCommands(long predictedTick, List<ByteBuffer> out) {
        Author author = logs.author();
        if (author != null) {
            author.listCommands(predictedTick, out);
        }
    }

    @Override
    public boolean isThinking() {
        Author author = logs.author();
        return pace instanceof TurnPace turns
                && author != null
                && author.log().bound() == local.tick()
                && turns.isOpen(local.tick());
    }

    @Override
    public Duration thinkTimeLeft() {
        return ((TurnPace) pace).thinkTimeLeft();
    }

    @Override
    public void endTurn() {
        ((TurnPace) pace).endTurn();
    }

    @Override
    public boolean pause(Duration duration) {
        return pauses.pause(duration);
    }

    @Override
    public void resume() {
        pauses.resume();
    }

    @Override
    public boolean isPaused() {
        return pauses.isPaused();
    }

    @Override
    public boolean move(int seat, boolean bans) {
        onMotion.run();
        return motions.move(seat, bans);
    }
}
