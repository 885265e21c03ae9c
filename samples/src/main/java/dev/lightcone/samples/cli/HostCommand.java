package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.net.Lightcone;
import dev.lightcone.net.Network;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "host",
        description = "Open a match, and start it when enough players have joined.",
        footer = {
            "",
            "Examples:",
            "  lightcone host",
            "  lightcone host --players 3 --seats 4 --password secret --record match.lcr",
            "  lightcone host --invited-only --public-address 203.0.113.7",
            "  lightcone host --relay relay.example.org:7777 --room friday"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class HostCommand implements Runnable {
    static final int DEFAULT_PORT = 7777;

    @Spec
    CommandSpec spec;

    @Option(names = "--port", paramLabel = "PORT", description = "The UDP port (default: 7777; with --relay, any).")
    @Nullable
    Integer port;

    @Option(
            names = "--players",
            paramLabel = "N",
            description = "Start with this many, the host included (default: 2).")
    int players = 2;

    @Option(names = "--relay", paramLabel = "HOST:PORT", description = "Meet the guests at this relay.")
    @Nullable
    String relay;

    @Option(names = "--room", paramLabel = "R", description = "The room to open at the relay.")
    @Nullable
    String room;

    @Option(names = "--invited-only", description = "Admit only those who join with the invitation.")
    boolean invitedOnly;

    @Mixin
    FindingOptions finding = new FindingOptions();

    @Mixin
    BindOption bind = new BindOption();

    @Mixin
    MatchOptions match = new MatchOptions();

    @Mixin
    PeerOptions peer = new PeerOptions();

    @Override
    public void run() {
        if ((relay == null) != (room == null)) {
            throw new BadUsage("--relay and --room go together: give both");
        }
        if (invitedOnly && peer.password != null) {
            throw new BadUsage("--invited-only and --password exclude each other: the invitation admits with either");
        }
        Rules rules = match.rules(players);
        Options options = match.addTo(peer.options(), players);
        Terminal terminal = new Terminal(spec);
        new Session(peer, terminal)
                .inviting(new Invitations(terminal, true))
                .play(() -> open(rules, options, terminal));
    }

    private Match<Game> open(Rules rules, Options options, Terminal terminal) {
        Network network = finding.addTo(bind.addTo(peer.network())).withInvitedOnly(invitedOnly);
        String place = "UDP port " + (port == null ? DEFAULT_PORT : port);
        if (port != null || relay == null) {
            BadUsage.requireRange("--port", port == null ? DEFAULT_PORT : port, 1, 65_535);
            network = network.withPort(port == null ? DEFAULT_PORT : port);
        }
        if (relay != null && room != null) {
            network = BadUsage.apply("--relay", network::withRelay, relay);
            network = BadUsage.apply("--room", network::withRoom, room);
            place = "room '" + room + "' of the relay " + relay;
        }
        Match<Game> opened = peer.misbehaviour == null
                ? Lightcone.host(network, rules, Samples::create, options)
                : peer.misbehaviour.host(rules, Samples::create, options, network);
        terminal.say("hosting " + match.game + " on " + place + ", to start with " + players + " of " + rules.seats()
                + " seats taken");
        return opened;
    }
}
