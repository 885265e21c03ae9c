package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.oracle.ProbeCommand;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Draws a trial's faults and strikes with them. */
final class Storm {
    private final Cluster cluster;
    private final Scenario scenario;
    private final Cast cast;
    private final Weather weather;
    private final Assassin assassin;
    private final Stranger stranger;
    private final Dice dice;
    private final Trace trace;
    /** Off for a seed that is kept from before there were kinds of sleep and long commands, so that it keeps its storm. */
    private final boolean drawsVariants;

    private long endNs;

    Storm(
            Cluster cluster,
            Scenario scenario,
            Cast cast,
            Weather weather,
            Dice dice,
            boolean drawsVariants,
            Trace trace) {
        this.drawsVariants = drawsVariants;
        this.cluster = cluster;
        this.scenario = scenario;
        this.cast = cast;
        this.weather = weather;
        this.dice = dice;
        this.trace = trace;
        assassin = new Assassin(dice.fork(), this::crashVoter);
        stranger = new Stranger(cluster, cast, dice.fork());
    }

    /** Returns the faults that listen to the wire. */
    List<FrameTap.Listener> listeners() {
        return List.of(assassin, stranger);
    }

    void begin() {
        endNs = cluster.nowNs() + scenario.storm().toNanos();
        List<Consumer<Player>> mild = List.of(this::drift, this::burst, this::pause, this::junk);
        List<Consumer<Player>> harsh = List.of(
                this::crash,
                this::crash,
                this::crashUnevenly,
                this::leave,
                this::freeze,
                this::dawdle,
                this::partition,
                this::partition,
                this::cutOneWay,
                this::cutOneLink,
                this::lose,
                this::lag,
                this::sleep,
                this::flicker,
                this::loadSlowly,
                this::pause);
        switch (scenario.plot()) {
            case BAD_NETWORK -> {}
            case CORRUPTION -> {
                strike(1, List.of(this::corrupt));
                strike(dice.between(0, 2), mild);
            }
            case STORM, ENDS_IN_STORM -> {
                strike(dice.between(1, 3 + scenario.players() / 3), harsh);
                strike(dice.between(0, 2), mild);
                assassin.arm(dice.oneOf(0, 0, 0, 1, 1, 2));
                cast.those(player -> player.lives.isEmpty()).forEach(this::joinLate);
            }
        }
    }

    void end() {
        assassin.arm(0);
        weather.calm();
        for (Player player : cast.players) {
            player.node.setClockDrift(dice.between(-200, 200));
            player.loadTime = Duration.ZERO;
        }
    }

    /** Faults come in clusters, since the hard cases are those that overlap. */
    private void strike(int count, List<Consumer<Player>> kinds) {
        long stormMs = scenario.storm().toMillis();
        long atMs = dice.chance(0.05) ? 0 : dice.below(stormMs / 2);
        for (int i = 0; i < count; i++) {
            Consumer<Player> fault = dice.oneOf(kinds);
            later(Duration.ofMillis(atMs), () -> {
                List<Player> victims = cast.those(player -> player.node.isRunning() && !player.isSheltered);
                if (!victims.isEmpty()) {
                    fault.accept(dice.oneOf(victims));
                }
            });
            atMs = dice.chance(0.5) ? atMs + dice.oneOf(0, 50, 1000, 1200) + dice.below(200) : dice.below(stormMs);
        }
    }

    private void joinLate(Player player) {
        cluster.after(Duration.ofNanos(dice.below(scenario.storm().toNanos())), () -> {
            trace.fault("late join", player.node.toString());
            cast.bringIn(player);
        });
    }

    private void crash(Player victim) {
        remove(victim, "crash", false);
    }

    private void leave(Player victim) {
        remove(victim, "leave", true);
    }

    /** Its last packets reach only some of the others. */
    private void crashUnevenly(Player victim) {
        Duration dying = Duration.ofMillis(dice.between(30, 400));
        weather.cut(List.of(victim), weather.those(machine -> dice.chance(0.6)), dying);
        later(dying, () -> remove(victim, "uneven crash", false));
    }

    private void crashVoter(int address) {
        Player victim = cast.players.get(address);
        weather.cut(List.of(victim), weather.machines, Duration.ofNanos(1));
        cluster.after(Duration.ZERO, () -> remove(victim, "crash in mid-vote", false));
    }

    private void remove(Player victim, String kind, boolean isPolite) {
        if (!victim.node.isRunning()
                || cast.those(other -> other != victim && other.isPresent()).isEmpty()) {
            return;
        }
        boolean returns = dice.chance(0.7) || !victim.isHonest;
        Duration away = withinStorm(dice.chance(0.3) ? dice.between(0, 200) : dice.between(200, 4000));
        trace.fault(kind, victim + (returns ? ", back in " + away.toMillis() + " ms" : ", for good"));
        cast.remove(victim, isPolite);
        if (returns) {
            cluster.after(away, () -> cast.bringIn(victim));
        }
    }

    private void freeze(Player victim) {
        Duration duration = spell();
        trace.fault("freeze", victim + " for " + duration.toMillis() + " ms");
        victim.node.freeze(duration);
    }

    /** Never late enough at once for a timeout, but again and again. */
    private void dawdle(Player victim) {
        int doseMs = dice.between(150, (int) scenario.rules().revealTimeout().toMillis() * 8 / 10);
        int periodMs = doseMs + dice.between(50, 400);
        trace.fault("steady lateness", victim + " freezes for " + doseMs + " of every " + periodMs + " ms");
        for (long atMs = 0; atMs < scenario.storm().toMillis(); atMs += periodMs) {
            later(Duration.ofMillis(atMs), () -> victim.node.freeze(withinStorm(doseMs)));
        }
    }

    /** A laptop's lid closes, and its network comes back a little after it wakes. */
    private void sleep(Player victim) {
        Duration asleep = spell();
        Duration offline = withinStorm((int) asleep.toMillis() + dice.oneOf(0, 500, 1500, 3000));
        String detail = victim + " for " + asleep.toMillis() + " ms, offline for " + offline.toMillis();
        switch (drawsVariants ? dice.between(0, 4) : 0) {
            case 0, 1 -> {
                trace.fault("sleep that both clocks count", detail);
                victim.node.freeze(asleep);
            }
            case 2, 3 -> {
                trace.fault("sleep that only the time of day counts", detail);
                victim.node.sleep(asleep, true);
            }
            default -> {
                trace.fault("sleep that no clock counts", detail);
                victim.node.sleep(asleep, false);
            }
        }
        isolate(victim, offline);
    }

    /** Bad Wi-Fi: outages around the timeout, again and again. */
    private void flicker(Player victim) {
        int outageMs = (int) scenario.rules().revealTimeout().toMillis() * dice.between(6, 20) / 10;
        int periodMs = outageMs + dice.between(500, 3000);
        trace.fault("repeated outages", victim + " for " + outageMs + " of every " + periodMs + " ms");
        for (long atMs = 0; atMs < scenario.storm().toMillis(); atMs += periodMs) {
            later(Duration.ofMillis(atMs), () -> isolate(victim, withinStorm(outageMs)));
        }
    }

    /** It restarts, and then needs long to load, perhaps longer than the others keep their logs. */
    private void loadSlowly(Player victim) {
        victim.loadTime = Duration.ofMillis(dice.between(500, dice.oneOf(2000, 2000, 15_000)));
        trace.fault("slow load", victim + " needs " + victim.loadTime.toMillis() + " ms");
        crash(victim);
    }

    private void isolate(Player victim, Duration duration) {
        weather.cut(List.of(victim), weather.machines, duration);
        weather.cut(weather.machines, List.of(victim), duration);
    }

    private void partition(Player victim) {
        List<Machine> side = sideOf(victim);
        List<Machine> rest = weather.those(machine -> !side.contains(machine));
        Duration duration = spell();
        trace.fault("partition", side + " for " + duration.toMillis() + " ms");
        weather.cut(side, rest, duration);
        weather.cut(rest, side, duration);
    }

    private void cutOneWay(Player victim) {
        List<Machine> side = sideOf(victim);
        List<Machine> rest = weather.those(machine -> !side.contains(machine));
        boolean isMute = dice.chance(0.5);
        Duration duration = spell();
        trace.fault("one-way partition", side + (isMute ? " mute" : " deaf") + " for " + duration.toMillis() + " ms");
        weather.cut(isMute ? side : rest, isMute ? rest : side, duration);
    }

    private void cutOneLink(Player victim) {
        List<Machine> ends = List.of(victim, dice.oneOf(weather.neighbours(victim)));
        Duration duration = spell();
        trace.fault("cut link", ends + " for " + duration.toMillis() + " ms");
        weather.cut(ends, ends, duration);
    }

    private void lose(Player victim) {
        int percent = dice.between(20, 80);
        Duration duration = spell();
        trace.fault("loss", victim + " loses " + percent + " % for " + duration.toMillis() + " ms");
        weather.worsen(List.of(victim), weather.machines, duration, link -> link.withLoss(percent / 100.0));
        weather.worsen(weather.machines, List.of(victim), duration, link -> link.withLoss(percent / 100.0));
    }

    private void lag(Player victim) {
        Duration lag = Duration.ofMillis(dice.between(200, 1500));
        Duration duration = spell();
        trace.fault("lag", victim + " sends " + lag.toMillis() + " ms late for " + duration.toMillis() + " ms");
        weather.worsen(List.of(victim), weather.machines, duration, link -> link.withDelay(lag));
    }

    private void drift(Player victim) {
        int partsPerMillion = dice.between(-20_000, 20_000);
        trace.fault("drift", victim + " by " + partsPerMillion + " ppm");
        victim.node.setClockDrift(partsPerMillion);
    }

    private void burstOfLongCommands(Player victim) {
        int commands = dice.between(1, 3);
        int bytesPerSecond = dice.oneOf(64_000, 125_000, 1_250_000);
        trace.fault("long commands", victim + " submits " + commands + " at " + bytesPerSecond + " B/s");
        weather.worsen(List.of(victim), weather.machines, spell(), link -> link.withBandwidth(bytesPerSecond));
        for (int i = 0; i < commands && victim.isPlaying(); i++) {
            victim.life()
                    .bot
                    .submit(victim.match(), ProbeCommand.Kind.NOTHING, dice.between(2000, Limits.COMMAND_BYTES));
        }
    }

    private void burst(Player victim) {
        if (drawsVariants && dice.chance(0.4)) {
            burstOfLongCommands(victim);
            return;
        }
        int commands = dice.between(100, 600);
        trace.fault("command burst", victim + " submits " + commands);
        for (int i = 0; i < commands && victim.isPlaying(); i++) {
            victim.life()
                    .bot
                    .submit(victim.match(), ProbeCommand.Kind.NOTHING, dice.between(ProbeCommand.SHORTEST, 60));
        }
    }

    private void pause(Player victim) {
        Duration duration = Duration.ofMillis(dice.between(100, dice.oneOf(2000, 2000, 6000)));
        if (victim.match().pause(duration)) {
            if (dice.chance(0.3)) {
                cluster.after(duration.dividedBy(2), () -> victim.match().resume());
            }
            trace.fault("agreed pause", victim + " for " + duration.toMillis() + " ms");
        }
    }

    private void junk(Player victim) {
        trace.fault("junk", "a stranger sends to " + victim);
        stranger.pester(victim, dice.between(50, 300));
    }

    private void corrupt(Player first) {
        int count = dice.between(1, Math.min(3, (scenario.players() - 1) / 2));
        for (int i = 0; i < count; i++) {
            Player victim = i == 0 ? first : dice.oneOf(cast.players);
            if (victim.isPresent() && !victim.wasCorrupted && !victim.isSheltered) {
                int actor = dice.between(0, victim.match().game().lastingActors() - 1);
                victim.wasCorrupted = true;
                trace.fault(
                        "corruption",
                        victim + ", actor " + actor + " in tick "
                                + victim.life().corrupt(actor));
            }
        }
    }

    private List<Machine> sideOf(Player victim) {
        double share = dice.oneOf(0, 30, 50) / 100.0;
        return weather.those(machine -> machine == victim || dice.chance(share));
    }

    /** Returns a length around the timeout, well over it, or up to the end of the storm. */
    private Duration spell() {
        int timeoutMs = (int) scenario.rules().revealTimeout().toMillis();
        int longestMs = dice.oneOf(
                2 * timeoutMs, 5 * timeoutMs, 2 * (int) scenario.storm().toMillis());
        return withinStorm(dice.between(timeoutMs / 2, longestMs));
    }

    private Duration withinStorm(int ms) {
        return Duration.ofNanos(Math.max(0, Math.min(ms * 1_000_000L, endNs - cluster.nowNs())));
    }

    private void later(Duration delay, Runnable fault) {
        if (cluster.nowNs() + delay.toNanos() < endNs) {
            cluster.after(delay, fault);
        }
    }
}
