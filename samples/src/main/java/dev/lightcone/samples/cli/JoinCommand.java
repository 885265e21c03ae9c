package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.LightconeException;
import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.Options;
import dev.lightcone.net.LanSearch;
import dev.lightcone.net.Lightcone;
import dev.lightcone.net.Network;
import dev.lightcone.samples.Idle;
import dev.lightcone.samples.window.MatchList;
import dev.lightcone.samples.window.Screen;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "join",
        description = "Join a match, or rejoin a running one. The game and its rules come from the host.",
        footer = {
            "",
            "Examples:",
            "  lightcone join",
            "  lightcone join 203.0.113.7",
            "  lightcone join lc122j6wx0b...",
            "  lightcone join [2001:db8::7]:7777 --identity me.key",
            "  lightcone join relay.example.org:7777 --room friday"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class JoinCommand implements Runnable {
    /** Tells one from an address well enough to keep its secret out of the output. */
    private static final Pattern INVITATION = Pattern.compile("(\\p{Alnum}[^\\p{Alnum}.:]*){44}");

    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "HOST:PORT|INVITATION",
            arity = "0..*", // A chat program may have broken an invitation into several words.
            hideParamSyntax = true,
            description =
                    "The host, any peer of a running match, or a relay; the port is 7777 if left out. Or the"
                            + " code that a peer printed after 'invite:'. With neither, a window lists the local network's matches.")
    List<String> words = new ArrayList<>();

    @Option(names = "--room", paramLabel = "R", description = "The address is a relay's: join this room.")
    @Nullable
    String room;

    @Option(names = "--port", paramLabel = "PORT", description = "This peer's own UDP port (default: any).")
    int port;

    @Option(names = "--patience", paramLabel = "MS", description = "How long to keep trying (default: 15000).")
    long patienceMs = 15_000;

    @Option(names = "--stay", description = "Agree to every rematch, until no other player is left.")
    boolean stay;

    @Mixin
    SaveOption save = new SaveOption();

    @Mixin
    FindingOptions finding = new FindingOptions();

    @Mixin
    BindOption bind = new BindOption();

    @Mixin
    PlayerOptions peer = new PlayerOptions();

    @Override
    public void run() {
        Options options = BadUsage.apply("--patience", peer.options()::withPatience, Duration.ofMillis(patienceMs));
        Terminal terminal = new Terminal(spec);
        save.applyTo(peer);
        Session session = Session.ofPlayer(peer, terminal)
                .inviting(new Invitations(terminal, false))
                .saving(save)
                .stayingForRematches(stay);
        session.play(() -> {
            Network own = BadUsage.apply("--port", finding.addTo(bind.addTo(peer.network()))::withPort, port);
            Network network = room == null ? own : BadUsage.apply("--room", own::withRoom, room);
            Function<String, Match<Game>> join = address -> {
                Match<Game> match = open(address, network, options);
                terminal.say("joining " + (INVITATION.matcher(address).find() ? "by invitation" : address.strip()));
                return match;
            };
            if (!words.isEmpty()) {
                return BadUsage.apply("HOST:PORT|INVITATION", join, String.join(" ", words));
            }
            Screen screen = session.screen()
                    .orElseThrow(() -> new BadUsage("HOST:PORT|INVITATION is missing, and there is no window in"
                            + " which to pick a match; 'lightcone discover' lists them"));
            return pick(screen, join);
        });
    }

    private Match<Game> pick(Screen screen, Function<String, Match<Game>> join) {
        MatchList list = new MatchList(screen, Samples.gameIds(), peer.password != null);
        try (LanSearch search = LanSearch.open()) {
            while (!screen.isDismissed() && !Shutdown.isRequested()) {
                search.poll();
                Optional<String> choice = list.update(search.matches());
                try {
                    if (choice.isPresent()) {
                        return join.apply(choice.get());
                    }
                } catch (IllegalArgumentException | LightconeException refusal) {
                    list.complain(String.valueOf(refusal.getMessage()));
                }
                Idle.briefly();
            }
        }
        throw new MatchException("no match was picked");
    }

    private Match<Game> open(String contact, Network network, Options options) {
        return peer.misbehaviour == null
                ? Lightcone.join(contact, network, Samples.gameIds(), Samples::create, options)
                : peer.misbehaviour.join(contact, Samples.gameIds(), Samples::create, options, network);
    }
}
