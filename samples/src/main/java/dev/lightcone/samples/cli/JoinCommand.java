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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = ContactOptions.LABEL,
            arity = "0..*", // A chat program may have broken an invitation into several words.
            hideParamSyntax = true,
            description =
                    "The host, any peer of a running match, a relay or a referee; the port is 7777 if left out. Or the"
                            + " code that a peer printed after 'invite:'. With neither, a window lists the local network's matches.")
    List<String> words = new ArrayList<>();

    @Mixin
    ContactOptions contact = new ContactOptions();

    @Option(names = "--stay", description = "Agree to every rematch, until no other player is left.")
    boolean stay;

    @Mixin
    SaveOption save = new SaveOption();

    @Mixin
    FindingOptions finding = new FindingOptions();

    @Mixin
    PlayerOptions peer = new PlayerOptions();

    @Override
    public void run() {
        Options options = contact.addTo(peer.options());
        Terminal terminal = new Terminal(spec);
        save.applyTo(peer);
        Session session = Session.ofPlayer(peer, terminal)
                .inviting(new Invitations(terminal, false))
                .saving(save)
                .stayingForRematches(stay);
        session.play(() -> {
            Network network = contact.addTo(finding.addTo(peer.network()));
            Function<String, Match<Game>> join = address -> {
                Match<Game> match = open(address, network, options);
                terminal.say("joining " + ContactOptions.printable(address));
                return match;
            };
            if (!words.isEmpty()) {
                return BadUsage.apply(ContactOptions.LABEL, join, String.join(" ", words));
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

    private Match<Game> open(String address, Network network, Options options) {
        return peer.misbehaviour == null
                ? Lightcone.join(address, network, Samples.gameIds(), Samples::create, options)
                : peer.misbehaviour.join(address, Samples.gameIds(), Samples::create, options, network);
    }
}
