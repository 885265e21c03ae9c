package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The turn of a game with no spheres. */
final class PlainTurn extends IslandTurn {
    private final Progress progress;

    PlainTurn(Game game, Setup setup, Actions actions, Progress progress) {
        super(game, setup, setup.seats(), actions);
        this.progress = progress;
    }

    @Override
    public void end(ByteBuffer result) {
        progress.end(result);
    }

    @Override
    public void announce(int actor, ByteBuffer message) {
        throw new IllegalStateException("only a SpatialGame can announce; a plain game changes its state directly");
    }

    @Override
    public int broadcastCount() {
        return 0;
    }

    @Override
    public ByteBuffer broadcast(int index) {
        throw new IndexOutOfBoundsException("a plain game has no broadcasts");
    }

    @Override
    public void relocate(int actor, Sphere destination) {
        throw new IllegalStateException("only a SpatialGame can relocate; a plain game moves its actors directly");
    }

    @Override
    public @Nullable Sphere arrival(int actor) {
        member(actor);
        return null;
    }
}
