package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Wiretap;
import dev.lightcone.internal.simulation.oracle.ProbeCommand;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One seed's match before a referee: gather, suffer the storm, heal, converge, finish, and face the audit. */
public final class RefereedTrial implements SeededMatch {
    private static final Duration INSPECTION_INTERVAL = Duration.ofMillis(100);

    /** A joiner waits twice its patience for a state. */
    private static final Duration TIME_TO_CONVERGE =
            Cast.PATIENCE.multipliedBy(2).plusSeconds(30);

    /** The slowest load may begin as the storm ends. */
    private static final Duration TIME_TO_GIVE_UP = Cast.PATIENCE.plusSeconds(17);

    private static final Duration STEADY_TIME = Duration.ofMillis(1500);
    private static final Duration TIME_TO_CLEAR_THE_ROOM =
            Duration.ofNanos(Timings.DESERTED_NS).plusSeconds(5);

    private final Dice dice;
    private final Scenario scenario;
    private final Disk disk = new Disk();
    private final Cluster cluster;
    private final Trace trace;
    private final Cast cast;
    private final RefereeMachine referee;
    private final Gallery gallery;
    private final Weather weather;
    private final Storm storm;
    private final RefereedWatch players;
    private final SpectatorWatch spectators;
    private final FeedTap tap;
    private long unsteadyNs;

    /** Draws a trial, with 0 seats for 2 to 8. */
    public RefereedTrial(long seed, int seats, Consumer<String> lines) {
        dice = new Dice(~seed);
        Scenario drawn = Scenario.drawForAFeed(dice.fork(), seats);
        scenario = dice.chance(0.6) ? drawn.drawSpectators(dice) : drawn;
        cluster = new Cluster(dice.bits(), disk);
        trace = new Trace(cluster::nowNs, lines);
        cast = new Cast(cluster, scenario, dice.fork(), trace, null);
        referee = new RefereeMachine(cluster, trace);
        cast.meetIn(referee.room);
        gallery = new Gallery(cluster, scenario, cast, referee, dice.fork(), trace);

        List<Machine> machines = new ArrayList<>(cast.players);
        machines.add(referee);
        machines.addAll(gallery.spectators);
        weather = new Weather(
                cluster, scenario, machines, (a, b) -> !(a instanceof Player && b instanceof Player), dice.fork());
        if (dice.chance(0.6)) {
            Player healthy = cast.players.get(dice.between(0, scenario.players() - 1));
            healthy.isSheltered = true;
            weather.shelter(healthy, referee);
        }
        storm = new Storm(cluster, scenario, cast, weather, dice.fork(), true, trace);
        players = new RefereedWatch(cluster, scenario, cast, referee, trace);
        spectators =
                new SpectatorWatch(cluster, scenario, cast, gallery, () -> players.mayHaveLostTheMatch(null), trace);
        cast.observe(players::onEvent);
        List<FrameTap.Listener> listeners = storm.listeners();
        Wiretap packets = (from, to, packet, length) -> {
            if (from < cast.players.size()) {
                listeners.forEach(listener -> listener.onPacket(from, packet, length));
            }
        };
        tap = new FeedTap(cluster, machines, packets, trace);
        cluster.fabric().setWiretap(tap);
    }

    @Override
    public String description() {
        return "before a referee: " + scenario + gallery.describe();
    }

    @Override
    public Map<String, Long> paths() {
        return trace.paths();
    }

    @Override
    public void run() {
        trace.note(description());
        try {
            gather();
            storm.begin();
            referee.begin(scenario, dice.fork());
            gallery.begin(weather);
            pass(scenario.storm());
            heal();
            finishAndAudit();
        } catch (RuntimeException | AssertionError e) {
            trace.note("FAILED " + e);
            throw e;
        }
    }

    private void gather() {
        cast.gather();
        gallery.gather();
        List<Player> starters = cast.players.subList(0, scenario.players());
        if (!cluster.runUntil(() -> starters.stream().allMatch(it -> it.life().hasStarted()), TIME_TO_CONVERGE)) {
            throw stuck("start", TIME_TO_CONVERGE);
        }
    }

    private void heal() {
        trace.note("all faults are healed");
        storm.end();
        gallery.heal();
        unsteadyNs = cluster.nowNs();
    }

    private void finishAndAudit() {
        List<Player> survivors = List.of();
        if (!referee.isRunning()) {
            await("give the referee up", TIME_TO_GIVE_UP, () -> running().isEmpty());
            trace.count("refereed ending: the referee died, and all were told", 1);
        } else if (scenario.plot() != Scenario.Plot.ENDS_IN_STORM) {
            await("converge", TIME_TO_CONVERGE, this::isSteady);
            survivors = running();
        }
        if (!survivors.isEmpty()) {
            finish(survivors);
        }
        await(
                "end",
                TIME_TO_CONVERGE,
                () -> running().isEmpty() && gallery.running().isEmpty());
        if (referee.isRunning()) {
            RefereeServer server = referee.server();
            await("leave the referee's memory", TIME_TO_CLEAR_THE_ROOM, () -> server.rooms() + server.peers() == 0);
        }

        StateAudit states = new StateAudit(scenario.terrain(), cast.ledger, trace);
        FileAudit files = new FileAudit(scenario, cast.ledger, disk, trace);
        RefereedAudit audit = new RefereedAudit(cast, referee, states, files, trace);
        spectators.audit(states, files);
        audit.checkEach();
        if (!survivors.isEmpty()) {
            audit.checkAgreement(survivors);
            spectators.checkThatAllSaw(survivors.get(0).match().outcome().orElseThrow());
            trace.count("refereed ending: all live peers agreed", 1);
        }
    }

    private void finish(List<Player> survivors) {
        trace.note("converged: " + survivors);
        players.checkThatCorruptionWasNamed();
        long tick = referee.server().closedTicks();
        await("be watched", TIME_TO_CONVERGE, () -> spectators.haveReached(tick));
        if (gallery.staysLong()) {
            pass(MemoryAudit.timeToForget(scenario.rules()));
            survivors.forEach(it -> MemoryAudit.check(it, it.match(), tick, trace));
            gallery.running().forEach(it -> MemoryAudit.check(it, it.match(), tick, trace));
        }
        survivors.forEach(player -> player.life().bot.fallQuiet());
        await(
                "run their commands",
                TIME_TO_CONVERGE,
                () -> survivors.stream()
                        .allMatch(it -> it.match().pendingCommands().isEmpty()));
        long lastTick = survivors.stream()
                .mapToLong(player -> player.match().predictedTick())
                .max()
                .orElseThrow();
        await("go on", TIME_TO_CONVERGE, () -> referee.server().closedTicks() >= lastTick);
        Player ender = survivors.get(survivors.size() / 2);
        ender.life().bot.submit(ender.match(), ProbeCommand.Kind.END, ProbeCommand.SHORTEST);
    }

    /** Returns whether, for a while now, the live players have seen exactly each other present. */
    private boolean isSteady() {
        List<Player> running = running();
        long liveSeats = 0;
        for (Player player : running) {
            liveSeats |= player.isPresent() ? Seats.of(player.seat()) : 0;
        }
        boolean isConverged = Seats.count(liveSeats) == running.size();
        for (Player player : running) {
            isConverged &= presentSeats(player) == liveSeats && !player.life().awaitsRepair();
        }
        unsteadyNs = isConverged ? unsteadyNs : cluster.nowNs();
        return cluster.nowNs() - unsteadyNs >= STEADY_TIME.toNanos();
    }

    private long presentSeats(Player viewer) {
        return IntStream.range(0, scenario.rules().seats())
                .filter(viewer.life()::seesPresent)
                .mapToLong(Seats::of)
                .sum();
    }

    private void await(String goal, Duration limit, BooleanSupplier condition) {
        long deadlineNs = cluster.nowNs() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (cluster.nowNs() >= deadlineNs) {
                throw stuck(goal, limit);
            }
            pass(INSPECTION_INTERVAL);
        }
    }

    private void pass(Duration duration) {
        for (long leftNs = duration.toNanos(); leftNs > 0; leftNs -= INSPECTION_INTERVAL.toNanos()) {
            cluster.run(Duration.ofNanos(Math.min(leftNs, INSPECTION_INTERVAL.toNanos())));
            if (referee.isRunning()) {
                cast.retryJoins();
                gallery.retry();
            }
            referee.inspect();
            players.inspect();
            spectators.inspect(referee.server().closedTicks(), referee.hasEndedTheMatch());
            tap.check();
        }
    }

    private AssertionError stuck(String goal, Duration limit) {
        String views = running().stream()
                .map(player -> player + " is " + player.match().phase() + " at tick "
                        + player.match().tick() + " and sees 0b" + Long.toBinaryString(presentSeats(player))
                        + " present")
                .collect(Collectors.joining("; "));
        return Invariant.NOBODY_HOLDS_THE_MATCH_HOSTAGE.broken(
                "the peers didn't " + goal + " in " + limit.toSeconds() + " s: " + views + spectators.describe());
    }

    private List<Player> running() {
        return cast.those(Player::isRunning);
    }
}
