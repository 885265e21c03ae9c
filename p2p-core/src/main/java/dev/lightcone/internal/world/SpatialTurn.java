package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import dev.lightcone.internal.space.Space;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The turn of one island of a spatial game. */
final class SpatialTurn extends IslandTurn {
    private final Space space;
    private final Mail mail;
    private final Loans loans = new Loans();
    private final List<Sphere> arrivals = new ArrayList<>();
    private int lentArrivals;

    SpatialTurn(Game game, Setup setup, Actions actions, Space space, Mail mail) {
        super(game, setup, space.actors(), actions);
        this.space = space;
        this.mail = mail;
    }

    /** Takes back what the last step was handed. */
    void recallLoans() {
        loans.recall();
        lentArrivals = 0;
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
        return mail.broadcasts(tick()).lend(index, loans);
    }

    @Override
    public void relocate(int actor, Sphere destination) {
        space.relocate(member(actor), destination);
    }

    @Override
    public @Nullable Sphere arrival(int actor) {
        if (!space.isArriving(member(actor))) {
            return null;
        }
        if (lentArrivals == arrivals.size()) {
            arrivals.add(new Sphere());
        }
        return space.sphere(actor, arrivals.get(lentArrivals++));
    }
}
