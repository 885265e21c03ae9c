package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Sphere;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the steps of a {@link SerialRun} have sent to later ones, and to the listener. */
final class SerialEffects {
    record Announcement(int actor, ByteBuffer message) {}

    private record Arrival(long tick, int actor) {}

    private final int horizon;
    private final List<Announcement> announcements = new ArrayList<>();
    private final Map<Long, List<ByteBuffer>> broadcasts = new HashMap<>();
    private final Map<Arrival, Sphere> arrivals = new HashMap<>();
    private final Map<Emission, Integer> emissions = new HashMap<>();
    private Optional<ByteBuffer> result = Optional.empty();

    SerialEffects(int horizon) {
        this.horizon = horizon;
    }

    void announce(int actor, ByteBuffer message) {
        announcements.add(new Announcement(actor, Action.copy(message)));
    }

    /** Returns the announcements since the last call, by actor and then by call. */
    List<Announcement> takeAnnouncements() {
        List<Announcement> taken = new ArrayList<>(announcements);
        taken.sort(Comparator.comparingInt(Announcement::actor));
        announcements.clear();
        return taken;
    }

    void broadcast(long tick, ByteBuffer message) {
        broadcasts.computeIfAbsent(tick + horizon, later -> new ArrayList<>()).add(Action.copy(message));
    }

    List<ByteBuffer> broadcasts(long tick) {
        return broadcasts.getOrDefault(tick, List.of());
    }

    void relocate(long tick, int actor, Sphere destination) {
        arrivals.put(new Arrival(tick + horizon, actor), Body.copy(destination, new Sphere()));
    }

    Optional<Sphere> arrival(long tick, int actor) {
        return Optional.ofNullable(arrivals.get(new Arrival(tick, actor)));
    }

    void emit(long tick, Object effect) {
        emissions.merge(new Emission(tick, effect), 1, Integer::sum);
    }

    Map<Emission, Integer> emissions() {
        return emissions;
    }

    void end(ByteBuffer bytes) {
        result = Optional.of(Action.copy(bytes));
    }

    Optional<ByteBuffer> result() {
        return result;
    }
}
