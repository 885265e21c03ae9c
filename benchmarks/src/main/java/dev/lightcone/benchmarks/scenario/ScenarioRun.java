package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.benchmarks.chart.Chart;
import dev.lightcone.benchmarks.scenario.Trials.Lockstep;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Plays scenarios, prints their figures and draws their charts. */
public final class ScenarioRun {
    private static final List<Integer> ROUND_TRIPS_MS = List.of(20, 50, 100, 150, 200, 250, 300);
    private static final List<Integer> LOSS_PERCENTS = List.of(0, 2, 5, 10);
    private static final List<Integer> SEATS = List.of(2, 4, 8, 16, 32);
    private static final int WINDOW = 24;
    private static final int FIGHTS = 20;
    private static final String DELAY = "mean input delay, in ticks at 60 Hz";

    private final PrintStream out;
    private final Path chartFolder;
    private final Map<String, Runnable> scenarios = new LinkedHashMap<>();

    public ScenarioRun(PrintStream out, Path chartFolder) {
        this.out = out;
        this.chartFolder = chartFolder;
        scenarios.put("loss", this::loss);
        scenarios.put("lan", this::lan);
        scenarios.put("far-third", this::farThird);
        scenarios.put("crowd", this::crowd);
        scenarios.put("armies", this::armies);
        scenarios.put("press", this::press);
        scenarios.put("corrections", this::corrections);
        scenarios.put("spectators", new FeedScenarios(out)::spectators);
        scenarios.put("referee", new FeedScenarios(out)::referee);
        scenarios.put("transfer", new TransferScenarios(out)::play);
        scenarios.put("latency-charts", this::latencyCharts);
        scenarios.put("crowd-chart", this::crowdChart);
    }

    public List<String> names() {
        return List.copyOf(scenarios.keySet());
    }

    /** Plays one of the {@link #names()}. */
    public void play(String name) {
        out.println(name);
        Objects.requireNonNull(scenarios.get(name)).run();
    }

    private void loss() {
        Duration length = Duration.ofMinutes(5);
        report("open, 5 ticks, 100 ms, 5 % loss", Trials.openDuel(5, length).playSeeds(20));
        report("open, 5 ticks, 100 ms, 10 % loss", Trials.openDuel(10, length).playSeeds(20));
        report("sealed, 100 ms, 10 % loss", Trials.sealedDuel(100, 10, length).playSeeds(20));
    }

    private void lan() {
        for (Duration poll : List.of(Duration.ofMillis(2), Trials.EVERY_TICK)) {
            String polled = ", polled every " + poll.toMillis() + " ms";
            report("2 open" + polled, Trials.lan(2, Protection.OPEN, poll).playSeeds(20));
            report("2 sealed" + polled, Trials.lan(2, Protection.SEALED, poll).playSeeds(20));
            report("4 signed" + polled, Trials.lan(4, Protection.SIGNED, poll).playSeeds(20));
        }
    }

    private void farThird() {
        for (Lockstep lockstep : Lockstep.values()) {
            List<Figures> seats =
                    Trials.farThird(lockstep, Duration.ofMinutes(1)).play(1);
            report(name(lockstep) + ", the near pair", Figures.of(seats.subList(0, 2)));
            report(name(lockstep) + ", the far seat", seats.get(2));
        }
    }

    private void crowd() {
        for (Lockstep lockstep : Lockstep.values()) {
            report(name(lockstep) + ", 32 seats", playCrowd(lockstep, 32));
        }
    }

    private void armies() {
        Duration length = Duration.ofMinutes(3);
        for (int squadSize : List.of(50, 10, 1)) {
            List<Figures> seats =
                    Trials.armies(Lockstep.ASYNCHRONOUS, squadSize, length).play(1);
            report("squads of " + squadSize, Figures.of(seats));
            out.println("    by seat, no delay for "
                    + seats.stream()
                            .map(seat -> Math.round(seat.undelayedPercent()) + " %")
                            .toList());
        }
        report("plain", Figures.of(Trials.armies(Lockstep.PLAIN, 1, length).play(1)));
    }

    private void press() {
        Rules duel = Trial.rules(2, Duration.ofMinutes(1));
        for (int roundTripMs : List.of(30, 100, 200)) {
            fight("sealed, delay", duel, roundTripMs, 10, 2);
            fight("sealed", duel.withPrediction(WINDOW), roundTripMs, 10, 2);
            fight("open", duel.withPrediction(WINDOW).withProtection(Protection.OPEN), roundTripMs, 10, 2);
        }
        fight("sealed, window of 8", duel.withPrediction(8), 200, 10, 2);
        fight("four signed", duel.withSeats(4).withPrediction(WINDOW), 160, 30, 12);
    }

    private void corrections() {
        Rules sealed = Trial.rules(2, Duration.ofMinutes(1)).withPrediction(WINDOW);
        for (int lossPercent : List.of(0, 5, 10)) {
            fight("open", sealed.withProtection(Protection.OPEN), 100, 0, lossPercent);
            fight("sealed", sealed, 100, 0, lossPercent);
        }
        fight("sealed, delay of 2", sealed.withInputDelay(2), 100, 0, 0);
    }

    private void fight(String what, Rules rules, int roundTripMs, int jitterMs, int lossPercent) {
        report(
                what + ", " + roundTripMs + " ms, " + lossPercent + " %",
                Trials.fight(rules, roundTripMs, jitterMs, lossPercent).feelSeeds(FIGHTS));
    }

    private void latencyCharts() {
        Chart delays = new Chart("Input delay of two sealed seats in lockstep", "round trip, in ms", DELAY);
        Chart stalls = new Chart("Stalls of two sealed seats in lockstep", "round trip, in ms", "ticks stalled, in %");
        for (int lossPercent : LOSS_PERCENTS) {
            String loss = lossPercent + " % loss";
            for (int roundTripMs : ROUND_TRIPS_MS) {
                Figures figures = Trials.sealedDuel(roundTripMs, lossPercent, Duration.ofMinutes(5))
                        .playSeeds(6);
                report(roundTripMs + " ms, " + loss, figures);
                delays.add(loss, roundTripMs, figures.meanDelay());
                stalls.add(loss, roundTripMs, figures.stalledPercent());
            }
        }
        save(delays, "delay.svg");
        save(stalls, "stalls.svg");
    }

    private void crowdChart() {
        Chart chart = new Chart("Input delay as one world fills up", "seats", DELAY);
        for (Lockstep lockstep : Lockstep.values()) {
            for (int seats : SEATS) {
                Figures figures = playCrowd(lockstep, seats);
                report(name(lockstep) + ", " + seats + " seats", figures);
                chart.add(name(lockstep), seats, figures.meanDelay());
            }
        }
        save(chart, "crowd.svg");
    }

    /** Few seats meet seldom and cost little, so they play more matches. */
    private static Figures playCrowd(Lockstep lockstep, int seats) {
        return Trials.crowd(lockstep, seats, Duration.ofMinutes(1)).playSeeds(128 / seats);
    }

    private void report(String what, Record figures) {
        out.printf("  %-34s %s%n", what, figures);
    }

    private void save(Chart chart, String fileName) {
        try {
            Path file = Files.createDirectories(chartFolder).resolve(fileName);
            Files.writeString(file, chart.toSvg());
            out.println("  drew " + file);
        } catch (IOException e) {
            throw new UncheckedIOException("can't write " + fileName + " in " + chartFolder, e);
        }
    }

    private static String name(Lockstep lockstep) {
        return lockstep.name().toLowerCase(Locale.ROOT);
    }
}
