package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import dev.lightcone.internal.space.Space;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The turn of one island of a spatial game. */
final class SpatialTurn extends IslandTurn {
    private final Space space;
    private final Mail mail;
    private final Loan broadcast = new Loan(Messages.MESSAGE_BYTES);
    private final Sphere arrival = new Sphere();

    SpatialTurn(Game game, Setup setup, Actions actions, Space space, Mail mail) {
        super(game, setup, space.actors(), actions);
        this.space = space;
        this.mail = mail;
    }

    @Override
    public void end(ByteBuffer result) {
        throw new IllegalStateException("a SpatialGame ends in stepWorld: announce the end to it");
    }

    @Override
    public void announce(int actor, ByteBuffer message) {
        mail.announcements(tick()).add(member(actor), message);
    }

    @Override
    public int broadcastCount() {
        return mail.broadcasts(tick()).count();
    }

    @Override
    public ByteBuffer broadcast(int index) {
        return mail.broadcasts(tick()).lend(index, broadcast);
    }

    @Override
    public void relocate(int actor, Sphere destination) {
        space.relocate(member(actor), destination);
    }

    @Override
    public @Nullable Sphere arrival(int actor) {
        return space.isArriving(member(actor)) ? space.sphere(actor, arrival) : null;
    }
}
