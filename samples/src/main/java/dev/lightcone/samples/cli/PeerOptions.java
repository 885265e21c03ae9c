package dev.lightcone.samples.cli;

import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.net.Identity;
import dev.lightcone.net.Network;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.arena.ArenaMap;
import dev.lightcone.samples.misbehave.Misbehaviour;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What each peer chooses for itself: the options of {@code host}, {@code join} and {@code demo}. */
final class PeerOptions {
    @Option(names = "--headless", description = "Open no window; the default where there is no display.")
    boolean headless;

    @Option(
            names = "--bot",
            paramLabel = "STYLE",
            arity = "0..1",
            fallbackValue = "meet",
            converter = Choices.Bots.class,
            description =
                    "Let a bot play: apart (far from all others), together (by them) or meet (both in turn, the default).")
    @Nullable
    BotStyle bot;

    @Option(names = "--name", paramLabel = "NAME", description = "The player's name.")
    String name = "";

    @Option(names = "--team", paramLabel = "N", description = "The player's team, for archers; 0 is none.")
    int team;

    @Option(names = "--password", paramLabel = "P", description = "Needed to join.")
    @Nullable
    String password;

    @Option(
            names = "--identity",
            paramLabel = "FILE",
            description = "The key that owns a seat, created if missing. A restarted peer reclaims its seat with it.")
    @Nullable
    Path identity;

    @Option(names = "--unready", description = "Wait in the window's lobby until Ready is pressed.")
    boolean unready;

    @Option(
            names = "--lobby-timeout",
            paramLabel = "MS",
            description = "How long a silent player keeps a place in the lobby (default: 5000).")
    long lobbyTimeoutMs = Options.defaults().lobbyTimeout().toMillis();

    @Option(
            names = "--load-timeout",
            paramLabel = "MS",
            description = "How long to wait for the others to load (default: 120000).")
    long loadTimeoutMs = Options.defaults().loadTimeout().toMillis();

    @Option(names = "--record", paramLabel = "FILE", description = "Write a replay.")
    @Nullable
    Path recording;

    @Option(names = "--report", paramLabel = "FILE", description = "Write a JSON report on exit, also after a failure.")
    @Nullable
    Path report;

    @Option(names = "--latency", paramLabel = "MS", description = "Add this much to the round trip.")
    double latencyMs;

    @Option(names = "--jitter", paramLabel = "MS", description = "Delay each packet sent by up to this much more.")
    double jitterMs;

    @Option(names = "--loss", paramLabel = "PERCENT", description = "Drop this share of the packets sent.")
    double lossPercent;

    @Option(
            names = "--misbehave",
            paramLabel = "HOW",
            converter = Choices.Misbehaviours.class,
            description = "Cheat or break 2 s into the match: look-ahead, withhold, false-reveal, equivocate, desync.")
    @Nullable
    Misbehaviour misbehaviour;

    Options options() {
        Profile named = BadUsage.apply("--name", Profile::named, name);
        Profile profile = BadUsage.apply("--team", named::withTeam, team);
        Options options =
                Options.defaults().withProfile(bot == BotStyle.APART ? profile : ArenaMap.startingInTheMiddle(profile));
        // A misbehaviour is tied to the match that it began in.
        options = options.withReady(!unready).withRematch(misbehaviour == null);
        options = BadUsage.apply("--lobby-timeout", options::withLobbyTimeout, Duration.ofMillis(lobbyTimeoutMs));
        options = BadUsage.apply("--load-timeout", options::withLoadTimeout, Duration.ofMillis(loadTimeoutMs));
        return recording == null ? options : options.withRecording(recording);
    }

    void requireLinkInRange() {
        BadUsage.requireRange("--latency", latencyMs, 0, 5_000);
        BadUsage.requireRange("--jitter", jitterMs, 0, 5_000);
        BadUsage.requireRange("--loss", lossPercent, 0, 100);
    }

    Network network() {
        requireLinkInRange();
        Network network = Network.defaults()
                .withAddedLatency(Duration.ofNanos((long) (latencyMs * 1e6)))
                .withAddedJitter(Duration.ofNanos((long) (jitterMs * 1e6)))
                .withAddedLoss(lossPercent / 100);
        if (password != null) {
            network = BadUsage.apply("--password", network::withPassword, password);
        }
        return identity == null ? network : network.withIdentity(Identity.loadOrCreate(identity));
    }

    /** Refuses to write one of the files over another, which would lose a key or a replay. */
    void requireDistinctFiles() {
        OutputFiles.requireDistinct("--report", report, "--identity", identity);
        OutputFiles.requireDistinct("--report", report, "--record", recording);
        OutputFiles.requireDistinct("--record", recording, "--identity", identity);
    }

    /** Refuses likewise to let another option name one of them. */
    void requireDistinctFrom(String option, @Nullable Path file) {
        OutputFiles.requireDistinct(option, file, "--identity", identity);
        OutputFiles.requireDistinct(option, file, "--record", recording);
        OutputFiles.requireDistinct(option, file, "--report", report);
    }
}
