package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The spectators of a trial, who come, suffer faults of their own, and try again as people would. */
final class Gallery {
    /** Somebody who sees nothing for so long, and whose program knows of nobody to ask, gets another address. */
    private static final Duration HUMAN_PATIENCE = Duration.ofSeconds(3);

    final List<Spectator> spectators = new ArrayList<>();

    private final Cluster cluster;
    private final Scenario scenario;
    private final Cast cast;
    private final @Nullable RefereeMachine referee;
    private final Dice dice;
    private final Trace trace;
    private final Map<Spectator, Machine> contacts = new HashMap<>();
    private Consumer<Spectator> onStart = spectator -> {};

    /** It is empty unless the rules allow spectators. */
    Gallery(Cluster cluster, Scenario scenario, Cast cast, @Nullable RefereeMachine referee, Dice dice, Trace trace) {
        this.cluster = cluster;
        this.scenario = scenario;
        this.cast = cast;
        this.referee = referee;
        this.dice = dice;
        this.trace = trace;
        int count = scenario.rules().spectators() == 0 ? 0 : dice.chance(0.03) ? 20 : dice.oneOf(1, 1, 2, 3, 3, 6);
        for (int i = 0; i < count; i++) {
            spectators.add(new Spectator(cluster, scenario, cast.ledger));
        }
        heal();
    }

    void observe(Consumer<Spectator> starts) {
        onStart = starts;
    }

    List<Spectator> running() {
        return spectators.stream().filter(Spectator::isRunning).toList();
    }

    /** Returns the end of a list of what was drawn. */
    String describe() {
        return spectators.isEmpty()
                ? ""
                : ", " + spectators.size() + " spectators "
                        + scenario.rules().spectatorDelay().toMillis() + " ms behind";
    }

    /** Draws whether the match goes on for long enough to show what its feeds keep. */
    boolean staysLong() {
        return (referee != null || !spectators.isEmpty()) && dice.chance(0.03);
    }

    /** Sends some of them to the lobby. */
    void gather() {
        spectators.stream().filter(unused -> dice.chance(0.4)).forEach(this::bringIn);
    }

    /** Sends in the rest, and draws the faults of all. */
    void begin(Weather weather) {
        long stormNs = scenario.storm().toNanos();
        for (Spectator spectator : spectators) {
            long comesNs = spectator.wantsToWatch ? 0 : dice.below(stormNs);
            if (!spectator.wantsToWatch) {
                cluster.after(Duration.ofNanos(comesNs), () -> bringIn(spectator));
            }
            for (int faults = dice.oneOf(0, 0, 1, 1, 2); faults > 0; faults--) {
                long atNs = comesNs + dice.below(stormNs - comesNs);
                Duration spell = Duration.ofNanos(dice.below(stormNs - atNs));
                cluster.after(Duration.ofNanos(atNs), () -> strike(spectator, spell, weather));
            }
        }
    }

    void heal() {
        for (Spectator spectator : spectators) {
            if (!spectator.node.isFrozen()) {
                spectator.node.setPollInterval(scenario.drawPollInterval(dice));
            }
            spectator.node.setClockDrift(dice.between(-200, 200));
        }
    }

    /** Gives another address to each that has found none, or knows of nobody who is left. */
    void retry() {
        for (Spectator spectator : spectators) {
            boolean isUnborn = spectator.viewings.isEmpty()
                    || (!spectator.isRunning() && spectator.match().isOpen());
            if (spectator.wantsToWatch && isUnborn) {
                bringIn(spectator);
            } else if (spectator.isRunning()
                    && cluster.nowNs() - spectator.viewing().fedNs > HUMAN_PATIENCE.toNanos()
                    && !knowsAWay(spectator, new HashSet<>())
                    && bringIn(spectator)) {
                trace.count("spectator: all whom it knew had gone, so it was given another address", 1);
            }
        }
    }

    private void strike(Spectator victim, Duration spell, Weather weather) {
        if (!victim.isRunning()) {
            return;
        }
        String detail = victim + " for " + spell.toMillis() + " ms";
        switch (dice.between(0, 5)) {
            case 0 -> {
                trace.fault("a spectator freezes", detail);
                victim.node.freeze(spell);
            }
            case 1 -> {
                trace.fault("a spectator sleeps", detail);
                victim.node.sleep(spell, dice.chance(0.7));
            }
            case 2 -> {
                trace.fault("a spectator polls seldom", victim.toString());
                victim.node.setPollInterval(Duration.ofMillis(dice.between(100, 600)));
            }
            case 3 -> {
                trace.fault("a spectator is cut off", detail);
                weather.cut(List.of(victim), weather.machines, spell);
                weather.cut(weather.machines, List.of(victim), spell);
            }
            case 4 -> {
                trace.fault("a spectator has a slow line", detail);
                int bytesPerSecond = dice.oneOf(2000, 8000, 32_000);
                weather.worsen(weather.machines, List.of(victim), spell, link -> link.withBandwidth(bytesPerSecond));
            }
            default -> remove(victim, spell);
        }
    }

    private void remove(Spectator victim, Duration away) {
        boolean isPolite = dice.chance(0.3);
        boolean returns = dice.chance(0.6);
        trace.fault(
                isPolite ? "a spectator leaves" : "a spectator crashes",
                victim + (returns ? ", back in " + away.toMillis() + " ms" : ", for good"));
        victim.wantsToWatch = false;
        if (isPolite) {
            victim.match().close();
        }
        victim.node.crash();
        if (returns) {
            cluster.after(away, () -> bringIn(victim));
        }
    }

    private boolean bringIn(Spectator spectator) {
        spectator.wantsToWatch = true;
        List<Machine> ways = new ArrayList<>(cast.those(Gallery::canBeWatched));
        if (ways.isEmpty()) {
            return false;
        }
        // A crowd at one door has to be referred on.
        ways = scenario.players() % 2 == 0 ? ways : new ArrayList<>(ways.subList(0, 1));
        if (referee != null && referee.isRunning()) {
            ways.addAll(List.of(referee, referee));
        }
        if (dice.chance(0.6)) {
            running().stream()
                    .filter(other -> knowsAWay(other, new HashSet<>(Set.of(spectator))))
                    .forEach(ways::add);
        }
        Machine contact = dice.oneOf(ways);
        trace.note(spectator + " watches through " + contact);
        if (contact instanceof RefereeMachine machine) {
            trace.count("spectator: came through the referee", 1);
            spectator.node.watch(machine.room);
        } else if (contact instanceof Player player) {
            trace.count("spectator: came through a player", 1);
            spectator.node.watch(player.node);
        } else {
            trace.count("spectator: came through a spectator", 1);
            spectator.node.watch(((Spectator) contact).node);
        }
        contacts.put(spectator, contact);
        spectator.viewing().fedNs = cluster.nowNs();
        onStart.accept(spectator);
        return true;
    }

    /** A player that is still looking for the match has nothing to show, but the first ones soon will. */
    private static boolean canBeWatched(Player player) {
        return player.isPlaying() || (player.isRunning() && player.lives.size() == 1 && player.contact == null);
    }

    private boolean knowsAWay(Machine machine, Set<Machine> asked) {
        if (!machine.isRunning() || !asked.add(machine)) {
            return false;
        }
        return !(machine instanceof Spectator spectator)
                || knowsAWay(Objects.requireNonNull(contacts.get(spectator)), asked)
                || spectator.viewing().sources.stream().anyMatch(source -> knowsAWay(source, asked));
    }
}
