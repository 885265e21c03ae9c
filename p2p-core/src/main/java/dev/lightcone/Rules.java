package dev.lightcone;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.PlainText;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What all peers of a match share. The game ids must match; in everything else the host's rules apply.
 *
 * <p>Immutable: each {@code with} method returns a copy, or throws {@link IllegalArgumentException} with the allowed
 * range. Durations count in whole milliseconds.
 */
public final class Rules {
    private static final Duration HOUR = Duration.ofHours(1);

    private final String gameId;
    private final int tickRate;
    private final @Nullable Duration thinkTime;
    private int seats = 2;
    private @Nullable Protection protection;
    private OptionalInt inputDelay = OptionalInt.empty();
    private int prediction;
    private OptionalLong length = OptionalLong.empty();
    private Duration horizon = Duration.ofSeconds(3);
    private Duration revealTimeout = Duration.ofSeconds(1);
    private Duration checkpointInterval = Duration.ofSeconds(1);
    private Duration rewindLimit = Duration.ofSeconds(1);
    private Duration pauseLimit = Duration.ofMinutes(1);
    private int removalLimit = Integer.MAX_VALUE;
    private KickPolicy kicks = KickPolicy.NOBODY;
    private int spectators;
    private Duration spectatorDelay = Duration.ZERO;

    private Rules(String gameId, int tickRate, @Nullable Duration thinkTime) {
        Check.range("a game id's length", gameId.length(), 1, 64);
        this.gameId = PlainText.of(gameId);
        this.tickRate = tickRate;
        this.thinkTime = thinkTime;
    }

    /**
     * Returns the rules of a two-seat match that runs on a clock.
     *
     * @param gameId the game and its build, such as {@code "arena/1"}; change it whenever the simulation changes
     * @param tickRate ticks per second, from 1 to 240
     */
    public static Rules realTime(String gameId, int tickRate) {
        return new Rules(gameId, Check.range("tickRate", tickRate, 1, 240), null);
    }

    /**
     * Returns the rules of a two-seat match in which a tick runs once every player has called {@link Match#endTurn}.
     * For the horizon and the checkpoint interval, a turn counts as one second.
     *
     * @param thinkTime after this long, from 100 ms to a day, a player's turn ends by itself
     */
    public static Rules turnBased(String gameId, Duration thinkTime) {
        return new Rules(gameId, 1, Check.range("thinkTime", thinkTime, Duration.ofMillis(100), Duration.ofDays(1)));
    }

    /** Sets the number of seats, from 2 (the default) to 64. */
    public Rules withSeats(int seats) {
        return with(copy -> copy.seats = Check.range("seats", seats, 2, Limits.SEATS));
    }

    /** Sets the protection. The default is sealed for two seats and signed for more. */
    public Rules withProtection(Protection protection) {
        return with(copy -> copy.protection = requireNonNull(protection));
    }

    /**
     * Fixes the input delay, from 0 to 240 ticks. By default it adapts to distance and to the network. With
     * {@linkplain #withPrediction prediction} this is the least delay, and corrections are shallower by as much.
     */
    public Rules withInputDelay(int ticks) {
        return with(copy -> copy.inputDelay = OptionalInt.of(Check.range("inputDelay", ticks, 0, 240)));
    }

    /**
     * Lets {@link Match#predicted()} run up to this many ticks ahead of the confirmed game, so that input shows at
     * once: up to 120, and by default 0, which is off. Input delay takes up what a longer round trip needs.
     *
     * @throws IllegalArgumentException also if these rules are turn-based, and {@code ticks} isn't 0
     */
    public Rules withPrediction(int ticks) {
        if (thinkTime != null && ticks != 0) {
            throw new IllegalArgumentException(
                    "a turn-based match can't be predicted, since no clock runs ahead of its turns; use Rules.realTime");
        }
        return with(copy -> copy.prediction = Check.range("prediction", ticks, 0, 120));
    }

    /** Ends the match after this many ticks, unless the game ends it first. By default there is no limit. */
    public Rules withLength(long ticks) {
        return with(copy -> copy.length = OptionalLong.of(Check.range("length", ticks, 1, 1L << 40)));
    }

    /** Sets how long a broadcast or a relocation takes, and a far peer may lag: 1 to 30 s, by default 3 s. */
    public Rules withHorizon(Duration horizon) {
        return with(
                copy -> copy.horizon = Check.range("horizon", horizon, Duration.ofSeconds(1), Duration.ofSeconds(30)));
    }

    /** Sets how long a seat may keep others waiting before it becomes absent: 100 ms to 1 min, by default 1 s. */
    public Rules withRevealTimeout(Duration timeout) {
        return with(copy -> copy.revealTimeout =
                Check.range("revealTimeout", timeout, Duration.ofMillis(100), Duration.ofMinutes(1)));
    }

    /**
     * Sets how often peers save and compare their states: up to a minute, by default every second. Zero turns desync
     * detection off, and lets a returning peer take its state on trust.
     */
    public Rules withCheckpointInterval(Duration interval) {
        return with(copy -> copy.checkpointInterval =
                Check.range("checkpointInterval", interval, Duration.ZERO, Duration.ofMinutes(1)));
    }

    /** Sets how far back {@link Turn#rewind} goes: up to 10 s, by default 1 s. At most 255 ticks are kept. */
    public Rules withRewindLimit(Duration limit) {
        return with(
                copy -> copy.rewindLimit = Check.range("rewindLimit", limit, Duration.ZERO, Duration.ofSeconds(10)));
    }

    /** Sets for how long in all each seat may {@linkplain Match#pause pause}: up to an hour, by default a minute. */
    public Rules withPauseLimit(Duration limit) {
        return with(copy -> copy.pauseLimit = Check.range("pauseLimit", limit, Duration.ZERO, HOUR));
    }

    /**
     * Evicts a seat for good when it is removed so often, other than for leaving: 1 to 1,000, or
     * {@link Integer#MAX_VALUE} (the default) for no limit. Seats that are often late then wait longer to return
     * instead.
     */
    public Rules withRemovalLimit(int removals) {
        int limit = removals == Integer.MAX_VALUE ? removals : Check.range("removalLimit", removals, 1, 1000);
        return with(copy -> copy.removalLimit = limit);
    }

    /** Sets who may take a seat from its player once the match runs. By default nobody may. */
    public Rules withKicks(KickPolicy policy) {
        return with(copy -> copy.kicks = requireNonNull(policy));
    }

    /** Sets how many may watch the match without a seat: up to 10,000, and by default none. */
    public Rules withSpectators(int spectators) {
        return with(copy -> copy.spectators = Check.range("spectators", spectators, 0, 10_000));
    }

    /**
     * Keeps spectators so far behind the players, so that they can't coach: up to 10 min, and by default not at all. It
     * counts in real time, in a turn-based match too.
     */
    public Rules withSpectatorDelay(Duration delay) {
        return with(copy ->
                copy.spectatorDelay = Check.range("spectatorDelay", delay, Duration.ZERO, Duration.ofMinutes(10)));
    }

    public String gameId() {
        return gameId;
    }

    /** Returns the ticks per second; 1 in a turn-based match. */
    public int tickRate() {
        return tickRate;
    }

    /** Returns the time for a turn, or nothing in a real-time match. */
    public Optional<Duration> thinkTime() {
        return Optional.ofNullable(thinkTime);
    }

    public int seats() {
        return seats;
    }

    public Protection protection() {
        if (protection != null) {
            return protection;
        }
        return seats == 2 ? Protection.SEALED : Protection.SIGNED;
    }

    /** Returns the fixed input delay in ticks, or nothing if it adapts. */
    public OptionalInt inputDelay() {
        return inputDelay;
    }

    /** Returns the most ticks that may be predicted; 0 if none are. */
    public int prediction() {
        return prediction;
    }

    /** Returns the most ticks that the match lasts, or nothing if only the game ends it. */
    public OptionalLong length() {
        return length;
    }

    public Duration horizon() {
        return horizon;
    }

    /** Returns the horizon in ticks: rounded up, and at least two more than a fixed delay and the prediction. */
    public int horizonTicks() {
        return Math.max((int) ((horizon.toMillis() * tickRate + 999) / 1000), inputDelay.orElse(0) + prediction + 2);
    }

    public Duration revealTimeout() {
        return revealTimeout;
    }

    public Duration checkpointInterval() {
        return checkpointInterval;
    }

    public Duration rewindLimit() {
        return rewindLimit;
    }

    public Duration pauseLimit() {
        return pauseLimit;
    }

    /** Returns how many removals evict a seat, or {@link Integer#MAX_VALUE} if there is no limit. */
    public int removalLimit() {
        return removalLimit;
    }

    public KickPolicy kicks() {
        return kicks;
    }

    /** Returns how many may watch. */
    public int spectators() {
        return spectators;
    }

    public Duration spectatorDelay() {
        return spectatorDelay;
    }

    @Override
    public String toString() {
        String pace = thinkTime == null ? tickRate + " Hz" : "turn-based";
        return gameId + ", " + pace + ", " + seats + " seats, " + protection()
                + (prediction == 0 ? "" : ", " + prediction + " ticks of prediction");
    }

    private Rules with(Consumer<Rules> change) {
        Rules copy = new Rules(gameId, tickRate, thinkTime);
        copy.seats = seats;
        copy.protection = protection;
        copy.inputDelay = inputDelay;
        copy.prediction = prediction;
        copy.length = length;
        copy.horizon = horizon;
        copy.revealTimeout = revealTimeout;
        copy.checkpointInterval = checkpointInterval;
        copy.rewindLimit = rewindLimit;
        copy.pauseLimit = pauseLimit;
        copy.removalLimit = removalLimit;
        copy.kicks = kicks;
        copy.spectators = spectators;
        copy.spectatorDelay = spectatorDelay;
        change.accept(copy);
        return copy;
    }
}
