package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.oracle.Terrain;
import dev.lightcone.testing.LinkConditions;
import java.time.Duration;
import java.util.List;

/**
 * The match that a seed draws, apart from its faults.
 *
 * @param players how many start; the other seats are for late joiners
 * @param storm for how long faults strike
 * @param longestDelayMs the most that a link takes one way, before jitter
 */
public record Scenario(Rules rules, int players, Terrain terrain, Plot plot, Duration storm, int longestDelayMs) {

    private static final int LONGEST_JITTER_MS = 30;
    private static final int LONGEST_POLL_MS = 34;
    private static final int CROWD = 16;
    /** A cheater may pause for all that the rules allow, which must not look like a match that stands for good. */
    private static final Duration CHEATERS_PAUSE_LIMIT = Duration.ofSeconds(5);

    /** What is done to the match. */
    public enum Plot {
        /** Nothing but a bad network: nobody has a reason to restore. */
        BAD_NETWORK,
        /** Faults of every kind, then calm. */
        STORM,
        /** The match reaches its length while faults strike, so the sides of a split may end differently. */
        ENDS_IN_STORM,
        /** A minority's state is corrupted, while the majority stays whole. */
        CORRUPTION
    }

    static Scenario draw(Dice dice, int seats, Plot plot) {
        int longestDelayMs = dice.oneOf(1, 15, 50, 50, 100, 150);
        Duration storm = Duration.ofMillis(dice.chance(0.06) ? dice.between(15_000, 30_000) : dice.between(3000, 8000));
        Rules rules = drawRules(dice, seats, longestDelayMs);
        if (plot == Plot.ENDS_IN_STORM) {
            rules = rules.withLength(1 + dice.below(storm.toMillis() * rules.tickRate() / 1000));
        }
        if (plot == Plot.STORM && dice.chance(0.05)) {
            rules = rules.withCheckpointInterval(Duration.ZERO);
        }
        if (plot == Plot.STORM && dice.chance(0.05)) {
            rules = rules.withRemovalLimit(dice.between(1, 2));
        }
        boolean hasLateJoiners = plot == Plot.STORM && dice.chance(0.25);
        int players = hasLateJoiners ? Math.max(1, seats - dice.between(1, 2)) : seats;
        return new Scenario(rules, players, drawTerrain(dice, seats), plot, storm, longestDelayMs);
    }

    /** Draws a seed's second match, with 0 seats for 2 to 8. Turns and a lack of checkpoints matter more to a feed. */
    static Scenario drawForAFeed(Dice dice, int seats) {
        int seatCount = seats == 0 ? dice.oneOf(2, 2, 3, 3, 4, 5, 8) : seats;
        Plot plot = drawPlot(dice, seatCount);
        boolean needsTurns = dice.chance(0.1);
        boolean needsNoCheckpoints = plot == Plot.STORM && dice.chance(0.1);
        Scenario drawn;
        do {
            drawn = draw(dice, seatCount, plot);
        } while ((needsTurns && drawn.rules.thinkTime().isEmpty())
                || (needsNoCheckpoints && !drawn.rules.checkpointInterval().isZero()));
        return drawn.drawPrediction(dice).drawSquads(dice);
    }

    /** Returns a copy that lets in more spectators than come, half of the time with a delay. */
    Scenario drawSpectators(Dice dice) {
        int delayMs = dice.chance(0.03) ? 12_000 : dice.oneOf(0, 0, 500, 2000);
        Rules watched = rules.withSpectators(100).withSpectatorDelay(Duration.ofMillis(delayMs));
        return new Scenario(watched, players, terrain, plot, storm, longestDelayMs);
    }

    static Plot drawPlot(Dice dice, int seats) {
        int roll = dice.between(0, 99);
        if (roll < 4) {
            return Plot.BAD_NETWORK;
        }
        if (roll < 12) {
            return Plot.ENDS_IN_STORM;
        }
        return roll < 22 && seats >= 3 ? Plot.CORRUPTION : Plot.STORM;
    }

    /** Returns, for a third of the real-time matches, a copy with a window from too short for the links to ample. */
    Scenario drawPrediction(Dice dice) {
        if (rules.thinkTime().isPresent() || !dice.chance(0.33)) {
            return this;
        }
        Rules predicted =
                rules.withPrediction(Math.max(1, dice.oneOf(30, 150, 400, 400, 1000) * rules.tickRate() / 1000));
        if (rules.inputDelay().isPresent() || dice.chance(0.2)) {
            predicted = predicted.withInputDelay(dice.between(0, 3));
        }
        return new Scenario(predicted, players, terrain, plot, storm, longestDelayMs);
    }

    /** Returns, for a quarter of the spatial games, a copy in which actors come and go. */
    Scenario drawSquads(Dice dice) {
        return terrain.isSpatial() && dice.chance(0.25)
                ? new Scenario(rules, players, terrain.withSquads(), plot, storm, longestDelayMs)
                : this;
    }

    /** Returns a copy with what it takes to withstand a cheater: signatures, checkpoints and all seats taken. */
    Scenario forCheating() {
        Rules signed = rules.withProtection(Protection.SIGNED)
                .withCheckpointInterval(Duration.ofSeconds(1))
                .withPauseLimit(CHEATERS_PAUSE_LIMIT);
        return new Scenario(signed, rules.seats(), terrain, plot, storm.plusSeconds(2), longestDelayMs);
    }

    /** Returns a link as it is when all is well. */
    LinkConditions drawCalmLink(Dice dice) {
        return LinkConditions.perfect()
                .withDelay(Duration.ofMillis(dice.between(longestDelayMs / 5, longestDelayMs)))
                .withJitter(Duration.ofMillis(dice.between(0, Math.min(LONGEST_JITTER_MS, longestDelayMs / 3))));
    }

    /** Returns the same link on a bad day. */
    static LinkConditions drawBadLink(Dice dice, LinkConditions calm) {
        return calm.withLoss(dice.oneOf(0, 0, 1, 2, 5, 10) / 100.0)
                .withBursts(Duration.ofMillis(dice.oneOf(0, 0, 0, 50, 150)), Duration.ofSeconds(3))
                .withDuplicates(dice.oneOf(0, 0, 2, 10) / 100.0)
                .withReordering(dice.oneOf(0, 0, 2, 10) / 100.0);
    }

    Duration drawPollInterval(Dice dice) {
        boolean isCostly = rules.seats() > CROWD || rules.tickRate() <= 20;
        int micros = isCostly ? dice.oneOf(16_667, 33_333, 33_333) : dice.oneOf(6944, 16_667, 16_667, 16_667, 33_333);
        return Duration.ofNanos(micros * 1000L);
    }

    @Override
    public String toString() {
        return String.join(
                ", ",
                List.of(
                        plot + " for " + storm.toMillis() + " ms",
                        rules.toString(),
                        players + " at the start",
                        terrain.toString(),
                        "horizon " + rules.horizonTicks() + " ticks",
                        "input delay "
                                + (rules.inputDelay().isPresent()
                                        ? Integer.toString(rules.inputDelay().getAsInt())
                                        : "adaptive"),
                        "reveal timeout " + rules.revealTimeout().toMillis() + " ms",
                        "checkpoints every " + rules.checkpointInterval().toMillis() + " ms",
                        "links up to " + longestDelayMs + " ms one way"));
    }

    private static Rules drawRules(Dice dice, int seats, int longestDelayMs) {
        int tickRate = seats > CROWD ? dice.oneOf(10, 10, 20, 30) : dice.oneOf(5, 10, 20, 20, 30, 30, 60, 60, 60, 120);
        boolean isTurnBased = dice.chance(0.06);
        Rules rules = isTurnBased
                ? Rules.turnBased("probe/1", Duration.ofMillis(dice.between(200, 1000)))
                : Rules.realTime("probe/1", tickRate);
        if (!isTurnBased && dice.chance(0.1)) {
            int roundTripMs = 2 * (longestDelayMs + LONGEST_JITTER_MS + LONGEST_POLL_MS);
            rules = rules.withInputDelay(roundTripMs * tickRate / 1000 + 2);
        }
        return rules.withSeats(seats)
                .withProtection(
                        dice.oneOf(List.of(Protection.OPEN, Protection.SEALED, Protection.SIGNED, Protection.SIGNED)))
                .withHorizon(Duration.ofSeconds(dice.oneOf(1, 2, 3, 3)))
                .withRevealTimeout(Duration.ofMillis(longestDelayMs <= 50 && dice.chance(0.3) ? 500 : 1000))
                .withCheckpointInterval(Duration.ofMillis(dice.oneOf(250, 1000, 1000, 2000)));
    }

    private static Terrain drawTerrain(Dice dice, int seats) {
        int ballastBytes = dice.chance(0.1) ? dice.between(2000, 100_000) : 0;
        if (dice.chance(0.3)) {
            return new Terrain(0, 0, ballastBytes);
        }
        int side = dice.oneOf(400, 1000, 2000, 6000) * (seats > CROWD ? 3 : 1);
        return new Terrain(side, dice.oneOf(0, 0, 2, 6), ballastBytes);
    }
}
