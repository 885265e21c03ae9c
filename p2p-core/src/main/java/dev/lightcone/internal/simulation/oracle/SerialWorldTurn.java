package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.WorldTurn;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;
import java.util.List;

/** One tick of the global state in a {@link SerialRun}. */
final class SerialWorldTurn implements WorldTurn {
    private final int tick;
    private final SerialEffects effects;
    private final List<SerialEffects.Announcement> announcements;
    private final RandomStream random;

    SerialWorldTurn(long seed, int tick, SerialEffects effects) {
        this.tick = tick;
        this.effects = effects;
        announcements = effects.takeAnnouncements();
        random = SerialTurn.stream(seed, -1, tick);
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public int announcementCount() {
        return announcements.size();
    }

    @Override
    public int announcer(int index) {
        return announcements.get(index).actor();
    }

    @Override
    public ByteBuffer announcement(int index) {
        return announcements.get(index).message().asReadOnlyBuffer();
    }

    @Override
    public void broadcast(ByteBuffer message) {
        effects.broadcast(tick, message);
    }

    @Override
    public RandomStream random() {
        return random;
    }

    @Override
    public void emit(Object effect) {
        effects.emit(tick, effect);
    }

    @Override
    public void end(ByteBuffer result) {
        effects.end(result);
    }
}
