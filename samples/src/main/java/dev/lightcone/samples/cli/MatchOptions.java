package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Options;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.Sample;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the host chooses for everyone: the options of {@code host} and {@code demo}. */
final class MatchOptions {
    @Option(names = "--game", paramLabel = "GAME", description = "arena (the default), brawler, raid, archers or rps.")
    @Nullable
    String game;

    @Option(names = "--ticks", paramLabel = "N", description = "End after N ticks, unless the game is won sooner.")
    @Nullable
    Long ticks;

    @Option(names = "--seats", paramLabel = "N", description = "More seats than players leave room for late joiners.")
    @Nullable
    Integer seats;

    @Option(
            names = "--reveal-timeout",
            paramLabel = "MS",
            description = "How long a seat may keep others waiting before it is absent (default: 1000).")
    @Nullable
    Long revealTimeoutMs;

    @Option(
            names = "--protection",
            paramLabel = "LEVEL",
            converter = Choices.Protections.class,
            description =
                    "open, sealed or signed (default: the game's, else sealed for two seats and signed for more).")
    @Nullable
    Protection protection;

    @Option(
            names = "--prediction",
            paramLabel = "TICKS",
            description =
                    "Predict up to this many ticks, at most 120; 0 is off (default: 24 for arena, brawler and raid, else 0).")
    @Nullable
    Integer prediction;

    @Option(
            names = "--plain-lockstep",
            description = "Let nobody run free, nor predict without --prediction, to feel the difference.")
    boolean plainLockstep;

    @Option(names = "--spectators", paramLabel = "N", description = "Let this many watch, up to 10000 (default: 0).")
    @Nullable
    Integer spectators;

    @Option(
            names = "--spectator-delay",
            paramLabel = "MS",
            description = "Keep them so far behind, up to 600000 (default: 0).")
    @Nullable
    Long spectatorDelayMs;

    Sample<Game> sample() {
        return Samples.named(game == null ? "arena" : game);
    }

    Rules rules(int players) {
        BadUsage.requireRange("--players", players, 1, 64);
        Rules rules =
                BadUsage.apply("--seats", sample().rules()::withSeats, seats == null ? Math.max(2, players) : seats);
        if (rules.seats() < players) {
            throw new BadUsage("--seats " + seats + " can't hold " + players + " players");
        }
        if (rules.seats() > sample().mostSeats()) {
            String option = seats == null ? "--players" : "--seats";
            throw new BadUsage(
                    option + ": " + sample().name() + " has " + sample().mostSeats() + " seats, not " + rules.seats());
        }
        if (prediction != null) {
            if (prediction != 0 && rules.thinkTime().isPresent()) {
                throw new BadUsage(
                        "--prediction: " + sample().name() + " is turn-based, so there is nothing to predict");
            }
            rules = BadUsage.apply("--prediction", rules::withPrediction, prediction);
        } else if (plainLockstep) {
            rules = rules.withPrediction(0);
        }
        if (ticks != null) {
            rules = BadUsage.apply("--ticks", rules::withLength, ticks);
        }
        if (revealTimeoutMs != null) {
            rules = BadUsage.apply("--reveal-timeout", rules::withRevealTimeout, Duration.ofMillis(revealTimeoutMs));
        }
        return withSpectators(protection == null ? rules : rules.withProtection(protection));
    }

    private Rules withSpectators(Rules rules) {
        Rules watched = spectators == null ? rules : BadUsage.apply("--spectators", rules::withSpectators, spectators);
        if (spectatorDelayMs == null) {
            return watched;
        }
        if (spectators == null) {
            throw new BadUsage("--spectator-delay needs --spectators, since by default nobody may watch");
        }
        return BadUsage.apply("--spectator-delay", watched::withSpectatorDelay, Duration.ofMillis(spectatorDelayMs));
    }

    /** Refuses an option that asks for other rules than a saved match has. */
    void requireAgreeing(Setup saved) {
        Rules rules = saved.rules();
        Sample<Game> sample = Samples.playedBy(rules);
        requireAgreeing("--game", game, sample.name());
        requireAgreeing(
                "--ticks", ticks, rules.length().isPresent() ? rules.length().getAsLong() : "no limit");
        requireAgreeing("--seats", seats, rules.seats());
        requireAgreeing(
                "--reveal-timeout", revealTimeoutMs, rules.revealTimeout().toMillis());
        requireAgreeing("--protection", protection, rules.protection());
        requireAgreeing("--prediction", prediction, rules.prediction());
        requireAgreeing("--spectators", spectators, rules.spectators());
        requireAgreeing(
                "--spectator-delay", spectatorDelayMs, rules.spectatorDelay().toMillis());
        if (plainLockstep) {
            throw new BadUsage("--plain-lockstep: a saved match keeps its own settings; leave the option out");
        }
    }

    private static void requireAgreeing(String option, @Nullable Object given, Object saved) {
        if (given != null && !given.equals(saved)) {
            throw new BadUsage(option + ": a saved match keeps its own rules, and this one has "
                    + saved.toString().toLowerCase(Locale.ROOT) + "; leave the option out");
        }
    }

    Options addTo(Options options, int players) {
        Options hosting = options.withPlayers(players);
        return plainLockstep
                ? sample().plainLockstep().map(hosting::withSettings).orElse(hosting)
                : hosting;
    }
}
