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
    private final Loans loans = new Loans();
    private long heard;
    private long said;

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
        loans.recall();
        try {
            game.stepWorld(this);
        } catch (Throwable e) {
            throw new GameFault(tick(), GameFault.NO_ACTOR, "stepWorld", e);
        }
        heard = mail.announcements(tick()).fingerprint();
        said = mail.sentIn(tick()).fingerprint() + progress.fingerprint();
        mail.forget(tick());
        progress.completeTick();
    }

    /** Returns a hash of the last tick's announcements. */
    long heard() {
        return heard;
    }

    /** Returns a hash of the last tick's broadcasts, and of the result if it ended the match. */
    long said() {
        return said;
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
        return mail.announcements(tick()).lend(index, loans);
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
