package dev.lightcone.internal.world;

import dev.lightcone.SpatialGame;
import dev.lightcone.WorldTurn;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;

/** The turn of a spatial game's global state. */
final class GlobalTurn implements WorldTurn {
    private final SpatialGame game;
    private final Mail mail;
    private final Progress progress;
    private final Effects effects;
    private final TickRandom random;
    private final Loan announcement = new Loan(Messages.MESSAGE_BYTES);

    GlobalTurn(SpatialGame game, long seed, Mail mail, Progress progress, Effects effects) {
        this.game = game;
        this.mail = mail;
        this.progress = progress;
        this.effects = effects;
        random = new TickRandom(seed, TickRandom.WORLD);
    }

    /** Completes the tick, all of whose islands have been stepped. */
    void play() {
        mail.announcements(tick()).sortBySender();
        try {
            game.stepWorld(this);
        } catch (Throwable e) {
            throw new GameFault(tick(), GameFault.NO_ACTOR, "stepWorld", e);
        }
        mail.forget(tick());
        progress.completeTick();
    }

    void restart() {
        random.restart();
    }

    @Override
    public long tick() {
        return progress.ticks();
    }

    @Override
    public int announcementCount() {
        return mail.announcements(tick()).count();
    }

    @Override
    public int announcer(int index) {
        return mail.announcements(tick()).sender(index);
    }

    @Override
    public ByteBuffer announcement(int index) {
        return mail.announcements(tick()).lend(index, announcement);
    }

    @Override
    public void broadcast(ByteBuffer message) {
        mail.broadcast(tick(), message);
    }

    @Override
    public RandomStream random() {
        return random.at(tick());
    }

    @Override
    public void emit(Object effect) {
        effects.add(effect);
    }

    @Override
    public void end(ByteBuffer result) {
        progress.end(result);
    }
}
