package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.net.Lightcone;
import dev.lightcone.net.Network;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "watch",
        description = "Follow a match without a seat, if its host has allowed --spectators.",
        footer = {
            "",
            "Examples:",
            "  lightcone watch 203.0.113.7 --seat 1",
            "  lightcone watch lc122j6wx0b... --headless --record match.lcr",
            "  lightcone watch referee.example.org:7777 --room friday"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class WatchCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = ContactOptions.LABEL,
            arity = "1..*", // A chat program may have broken an invitation into several words.
            hideParamSyntax = true,
            description = "A player, another spectator, a relay or a referee; the port is 7777 if left out. Or the"
                    + " code that a peer printed after 'invite:'.")
    List<String> words = new ArrayList<>();

    @Option(names = "--seat", paramLabel = "N", description = "See the match as this seat does (default: 0).")
    int seat;

    @Mixin
    ContactOptions contact = new ContactOptions();

    @Mixin
    PeerOptions peer = new PeerOptions();

    @Override
    public void run() {
        BadUsage.requireRange("--seat", seat, 0, 63);
        Options options = contact.addTo(peer.options());
        Terminal terminal = new Terminal(spec);
        Session.ofSpectator(peer, seat, terminal).play(() -> {
            Network network = contact.addTo(peer.network());
            String address = String.join(" ", words);
            Match<Game> match = BadUsage.apply(
                    ContactOptions.LABEL,
                    it -> Lightcone.watch(it, network, Samples.gameIds(), Samples::create, options),
                    address);
            terminal.say("watching " + ContactOptions.printable(address));
            return match;
        });
    }
}
