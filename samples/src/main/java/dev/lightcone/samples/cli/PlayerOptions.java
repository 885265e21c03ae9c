package dev.lightcone.samples.cli;

import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.arena.ArenaMap;
import dev.lightcone.samples.misbehave.Misbehaviour;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a peer with a seat chooses for itself: the options of {@code host}, {@code join} and {@code demo}. */
final class PlayerOptions extends PeerOptions {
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

    @Option(
            names = "--misbehave",
            paramLabel = "HOW",
            converter = Choices.Misbehaviours.class,
            description = "Cheat or break 2 s into the match: look-ahead, withhold, false-reveal, equivocate, desync.")
    @Nullable
    Misbehaviour misbehaviour;

    @Override
    Options options() {
        Profile named = BadUsage.apply("--name", Profile::named, name);
        Profile profile = BadUsage.apply("--team", named::withTeam, team);
        Options options =
                super.options().withProfile(bot == BotStyle.APART ? profile : ArenaMap.startingInTheMiddle(profile));
        // A misbehaviour is tied to the match that it began in.
        options = options.withReady(!unready).withRematch(misbehaviour == null);
        options = BadUsage.apply("--lobby-timeout", options::withLobbyTimeout, Duration.ofMillis(lobbyTimeoutMs));
        return BadUsage.apply("--load-timeout", options::withLoadTimeout, Duration.ofMillis(loadTimeoutMs));
    }
}
