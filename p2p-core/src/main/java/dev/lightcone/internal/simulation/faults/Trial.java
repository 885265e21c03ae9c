package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Outcome;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.oracle.ProbeCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One seed's match: gather, suffer the storm, heal, converge, finish, and face the audit. A cheater always returns. */
public final class Trial implements SeededMatch {
    private static final Duration INSPECTION_INTERVAL = Duration.ofMillis(100);
    private static final Duration TIME_TO_CONVERGE = Cast.PATIENCE.plusSeconds(30);
    private static final Duration LONGEST_READMISSION = Duration.ofSeconds(5);
    private static final Duration STEADY_TIME = Duration.ofMillis(1500);

    /** The last late packets of a storm can still cost a seat a removal, which under a limit is for good. */
    private static final Duration STEADY_TIME_UNDER_A_LIMIT = Duration.ofSeconds(5);

    private final Scenario scenario;
    private final Cluster cluster;
    private final Trace trace;
    private final Cast cast;
    private final Storm storm;
    private final CheaterWatch cheater;
    private final Inspector inspector;
    private final VerdictWatch verdicts;
    private final Disk disk = new Disk();
    private final Weather weather;
    private final Gallery gallery;
    private final SpectatorWatch spectators;
    private final FeedTap feeds;
    private long unsteadyNs;
    private List<Player> converged = List.of();

    /** Ends a trial in which no honest peer had a majority to keep its seat with. */
    private static final class Forfeit extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /**
     * Draws a trial.
     *
     * @param seats 0 to draw from 2 to 8
     * @param plot null to draw one
     * @param cheat what one peer does, or null if all are honest
     */
    public Trial(long seed, int seats, Scenario.@Nullable Plot plot, @Nullable Cheat cheat, Consumer<String> lines) {
        this(seed, seats, plot, cheat, true, lines);
    }

    /** The same; a seed without extras has no prediction, squads or variants of faults, as the oldest kept seeds need. */
    public Trial(
            long seed,
            int seats,
            Scenario.@Nullable Plot plot,
            @Nullable Cheat cheat,
            boolean hasExtras,
            Consumer<String> lines) {
        this(new Dice(seed), dice -> draw(dice, seats, plot, cheat != null, hasExtras), cheat, hasExtras, lines);
    }

    /** Draws another match than the seed's first, which spectators watch. */
    public static Trial watched(long seed, int seats, Consumer<String> lines) {
        return new Trial(
                new Dice(~seed),
                dice -> Scenario.drawForAFeed(dice.fork(), seats).drawSpectators(dice),
                null,
                true,
                lines);
    }

    private static Scenario draw(
            Dice dice, int seats, Scenario.@Nullable Plot plot, boolean hasCheater, boolean hasExtras) {
        int drawnSeats = dice.between(2, 8);
        int seatCount = seats == 0 ? drawnSeats : seats;
        Scenario.Plot drawnPlot = Scenario.drawPlot(dice, seatCount);
        Dice scenarioDice = dice.fork();
        Scenario drawn = Scenario.draw(scenarioDice, seatCount, plot == null ? drawnPlot : plot);
        drawn = hasExtras ? drawn.drawPrediction(scenarioDice).drawSquads(scenarioDice) : drawn;
        return hasCheater ? drawn.forCheating() : drawn;
    }

    private Trial(
            Dice dice,
            Function<Dice, Scenario> scenarios,
            @Nullable Cheat cheat,
            boolean hasExtras,
            Consumer<String> lines) {
        scenario = scenarios.apply(dice);
        cluster = new Cluster(dice.bits(), disk);
        trace = new Trace(cluster::nowNs, lines);
        cast = new Cast(cluster, scenario, dice.fork(), trace, cheat);
        Dice weatherDice = dice.fork();
        Dice stormDice = dice.fork();
        gallery = new Gallery(cluster, scenario, cast, null, dice.fork(), trace);
        List<Machine> machines = new ArrayList<>(cast.players);
        machines.addAll(gallery.spectators);
        weather = new Weather(cluster, scenario, machines, (from, to) -> true, weatherDice);
        storm = new Storm(cluster, scenario, cast, weather, stormDice, hasExtras, trace);
        spectators = new SpectatorWatch(cluster, scenario, cast, gallery, this::mayHaveLostTheMatch, trace);
        cheater = new CheaterWatch(cluster, cast);
        Majorities majorities = new Majorities(cluster, scenario, cast);
        inspector = new Inspector(cluster, scenario, cast, cheater, majorities, trace);

        verdicts = new VerdictWatch(cast, cheater, trace);
        cast.observe(inspector::onEvent);
        List<FrameTap.Listener> listeners = new ArrayList<>(storm.listeners());
        listeners.addAll(List.of(cast.reveals, verdicts, cheater, majorities));
        FrameTap frames = new FrameTap(cast.players.size(), listeners);
        feeds = new FeedTap(cluster, machines, frames, trace);
        cluster.fabric().setWiretap(gallery.spectators.isEmpty() ? frames : feeds);
    }

    public Scenario scenario() {
        return scenario;
    }

    @Override
    public String description() {
        return scenario + gallery.describe();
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
            gallery.begin(weather);
            pass(scenario.storm());
            heal();
            finish();
        } catch (RuntimeException | AssertionError e) {
            trace.note("FAILED " + e);
            throw e;
        } finally {
            cast.players.forEach(player -> player.lives.forEach(this::count));
        }
    }

    private void count(Life life) {
        Peer.counters(life.match).snapshot().forEach((path, times) -> trace.count("protocol: " + path, times));
        trace.count("prediction: a correction", life.match.stats().corrections());
        trace.count("prediction: a cancelled effect", life.effectAudit.cancellations());
    }

    private void gather() {
        cast.gather();
        gallery.gather();
        List<Player> starters = cast.players.subList(0, scenario.players());
        BooleanSupplier haveStarted =
                () -> starters.stream().allMatch(player -> player.life().hasStarted());
        if (!cluster.runUntil(haveStarted, TIME_TO_CONVERGE)) {
            throw stuck("start");
        }
    }

    private void heal() {
        trace.note("all faults are healed");
        storm.end();
        gallery.heal();
        unsteadyNs = cluster.nowNs();
    }

    private void finish() {
        try {
            if (scenario.plot() == Scenario.Plot.ENDS_IN_STORM) {
                await("end", () -> running().isEmpty());
                new Audit(scenario, cast, cheater, trace).checkEach(finishers());
            } else {
                convergeAndFinish();
            }
            auditSpectators();
        } catch (Forfeit e) {
            new Audit(scenario, cast, cheater, trace).checkEach(finishers());
            trace.count("ending: the cheater had no majority against it, and used that", 1);
        }
    }

    private void convergeAndFinish() {
        await("converge", this::isSteady);
        List<Player> survivors = running();
        if (survivors.isEmpty()) {
            trace.count("ending: no present peer survived", 1);
            return;
        }
        converged = survivors;
        trace.note("converged: " + survivors);
        inspector.checkThatCorruptionWasNamed();
        awaitSpectators();
        await(
                "evict the cheater that cost a restore",
                () -> survivors.stream().allMatch(inspector::hasMadeTheCheaterPay));
        for (Player player : survivors) {
            player.life().bot.fallQuiet();
            player.life().bot.submit(player.match(), ProbeCommand.Kind.NOTHING, ProbeCommand.SHORTEST);
        }
        await(
                "run their commands",
                () -> survivors.stream()
                        .allMatch(player -> player.match().pendingCommands().isEmpty()));
        long lastTick = survivors.stream()
                .mapToLong(player -> player.match().predictedTick())
                .max()
                .orElseThrow();
        Player ender = survivors.get(survivors.size() / 2);
        await("go on", () -> ender.match().tick() >= lastTick);
        ender.life().bot.submit(ender.match(), ProbeCommand.Kind.END, ProbeCommand.SHORTEST);
        await("end", () -> running().isEmpty());
        forfeitIfEnded();
        if (!finishers().equals(survivors)) {
            throw Invariant.ONE_OUTCOME.broken("of " + survivors + " only " + finishers() + " finished");
        }
        inspector.checkWhatTheCheaterTook(survivors);
        new Audit(scenario, cast, cheater, trace).checkAgreement(survivors);
        trace.count("ending: all live peers agreed", 1);
    }

    /** Returns whether, for a while now, the live honest peers have seen exactly each other present. */
    private boolean isSteady() {
        List<Player> running = running();
        long liveSeats = 0;
        for (Player player : running) {
            liveSeats |= player.isPresent() ? 1L << player.seat() : 0;
        }
        boolean isConverged = Long.bitCount(liveSeats) == running.size();
        for (Player player : running) {
            isConverged &=
                    presentSeats(player) == liveSeats && !player.life().awaitsRepair() && !awaitsEviction(player);
        }
        unsteadyNs = isConverged ? unsteadyNs : cluster.nowNs();
        Duration steadyTime =
                scenario.rules().removalLimit() < Integer.MAX_VALUE ? STEADY_TIME_UNDER_A_LIMIT : STEADY_TIME;
        return cluster.nowNs() - unsteadyNs >= steadyTime.toNanos();
    }

    /** A seat that has owned up to its last removal is present until the vote that evicts it. */
    private static boolean awaitsEviction(Player viewer) {
        History history = Peer.history(viewer.match());
        return history != null && history.roster().overLimit() != 0;
    }

    private long presentSeats(Player viewer) {
        long seats = 0;
        for (int seat = 0; seat < scenario.rules().seats(); seat++) {
            seats |= viewer.life().seesPresent(seat) ? 1L << seat : 0;
        }
        return seats & ~cast.cheaters();
    }

    private void await(String goal, BooleanSupplier condition) {
        long deadlineNs = cluster.nowNs() + TIME_TO_CONVERGE.toNanos();
        boolean isKeptOut = false;
        while (!condition.getAsBoolean()) {
            forfeitIfEnded();
            // A cheater that takes its fellow back only to drop it again leaves it present for a moment each time.
            isKeptOut |= deadlineNs - cluster.nowNs() <= LONGEST_READMISSION.toNanos()
                    && inspector.isCheaterKeepingOut(running());
            if (cluster.nowNs() >= deadlineNs) {
                if (isKeptOut) {
                    throw new Forfeit();
                }
                throw stuck(goal);
            }
            pass(INSPECTION_INTERVAL);
        }
    }

    private void awaitSpectators() {
        long tick = converged.get(0).match().tick();
        await("be watched", () -> spectators.haveReached(tick));
        if (gallery.staysLong()) {
            pass(MemoryAudit.timeToForget(scenario.rules()));
            converged.forEach(it -> MemoryAudit.check(it, it.match(), tick, trace));
            gallery.running().forEach(it -> MemoryAudit.check(it, it.match(), tick, trace));
        }
    }

    private void inspectSpectators() {
        if (!gallery.spectators.isEmpty()) {
            gallery.retry();
            boolean isOver = !cast.those(Player::hasEndedItsFeed).isEmpty();
            spectators.inspect(headTick(), isOver);
            feeds.check();
        }
    }

    private void auditSpectators() {
        await("let their spectators go", () -> gallery.running().isEmpty());
        spectators.audit(
                new StateAudit(scenario.terrain(), cast.ledger, trace),
                new FileAudit(scenario, cast.ledger, disk, trace));
        if (!converged.isEmpty()) {
            spectators.checkThatAllSaw(converged.get(0).match().outcome().orElseThrow());
        }
    }

    private boolean mayHaveLostTheMatch() {
        return converged.isEmpty()
                && (!finishers().isEmpty() || cast.those(Player::isPresent).isEmpty());
    }

    private long headTick() {
        return cast.players.stream()
                .flatMap(player -> player.lives.stream())
                .mapToLong(Life::reachedTick)
                .max()
                .orElse(0);
    }

    private void forfeitIfEnded() {
        if ((converged.size() == 1 && inspector.hasCheaterEndedIt(converged.get(0)))
                || converged.stream().anyMatch(inspector::hasEndedMisled)) {
            throw new Forfeit();
        }
    }

    private void pass(Duration duration) {
        for (long leftNs = duration.toNanos(); leftNs > 0; leftNs -= INSPECTION_INTERVAL.toNanos()) {
            cluster.run(Duration.ofNanos(Math.min(leftNs, INSPECTION_INTERVAL.toNanos())));
            cast.retryJoins();
            inspector.inspect();
            verdicts.check();
            inspectSpectators();
        }
    }

    private AssertionError stuck(String goal) {
        String views = running().stream()
                .map(player -> player + " is " + player.match().phase() + " at tick "
                        + player.match().tick() + " and sees 0b" + Long.toBinaryString(presentSeats(player))
                        + " present")
                .collect(Collectors.joining("; "));
        return Invariant.NOBODY_HOLDS_THE_MATCH_HOSTAGE.broken("the peers didn't " + goal + " in "
                + TIME_TO_CONVERGE.toSeconds() + " s: " + views + spectators.describe());
    }

    private List<Player> running() {
        return cast.those(player -> player.isHonest && player.node.isRunning());
    }

    private List<Player> finishers() {
        return cast.those(player ->
                player.isHonest && !player.lives.isEmpty() && player.life().endedAs(Outcome.Kind.FINISHED));
    }
}
