package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.SavedMatch;
import dev.lightcone.net.Lightcone;
import dev.lightcone.net.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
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
            "  lightcone host --game brawler --matches 3",
            "  lightcone host --save friday.lcs",
            "  lightcone host --resume friday.lcs --save friday.lcs",
            "  lightcone host --invited-only --public-address 203.0.113.7",
            "  lightcone host --relay relay.example.org:7777 --room friday",
            "  lightcone host --referee referee.example.org:7777 --room friday --spectators 100"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class HostCommand implements Runnable {
    static final int DEFAULT_PORT = 7777;

    @Spec
    CommandSpec spec;

    @Option(names = "--port", paramLabel = "PORT", description = "The UDP port (default: 7777; with --room, any).")
    @Nullable
    Integer port;

    @Option(
            names = "--players",
            paramLabel = "N",
            description = "Start with this many, the host included (default: 2; with --resume, all).")
    @Nullable
    Integer players;

    @Option(names = "--matches", paramLabel = "N", description = "Play N matches with the same party (default: 1).")
    @Nullable
    Integer matches;

    @Option(
            names = "--resume",
            paramLabel = "FILE",
            description = "Continue a saved match once its players are back. Without --identity, the key is FILE.key.")
    @Nullable
    Path resume;

    @Option(names = "--relay", paramLabel = "HOST:PORT", description = "Meet the guests at this relay.")
    @Nullable
    String relay;

    @Option(names = "--referee", paramLabel = "HOST:PORT", description = "Let this referee keep the match's clock.")
    @Nullable
    String referee;

    @Option(names = "--room", paramLabel = "R", description = "The room to open at the relay or the referee.")
    @Nullable
    String room;

    @Mixin
    RefereeKeyOption refereeKey = new RefereeKeyOption();

    @Option(names = "--invited-only", description = "Admit only those who join with the invitation.")
    boolean invitedOnly;

    @Mixin
    SaveOption save = new SaveOption();

    @Mixin
    FindingOptions finding = new FindingOptions();

    @Mixin
    BindOption bind = new BindOption();

    @Mixin
    MatchOptions match = new MatchOptions();

    @Mixin
    PlayerOptions peer = new PlayerOptions();

    @Override
    public void run() {
        requireOneServer();
        if (invitedOnly && peer.password != null) {
            throw new BadUsage("--invited-only and --password exclude each other: the invitation admits with either");
        }
        Terminal terminal = new Terminal(spec);
        if (resume == null) {
            hostNew(terminal);
        } else {
            hostSaved(resume, terminal);
        }
    }

    private void requireOneServer() {
        if (relay != null && referee != null) {
            throw new BadUsage("--relay and --referee exclude each other: everyone reaches a referee without a relay");
        }
        if (referee != null && room == null) {
            throw new BadUsage("--referee and --room go together: give both");
        }
        if (referee == null && (relay == null) != (room == null)) {
            throw new BadUsage("--relay and --room go together, as do --referee and --room: give both");
        }
        if (referee == null && refereeKey.key != null) {
            throw new BadUsage("--referee-key needs --referee");
        }
    }

    private void hostNew(Terminal terminal) {
        int starters = Objects.requireNonNullElse(players, 2);
        int count = Objects.requireNonNullElse(matches, 1);
        BadUsage.requireRange("--matches", count, 1, Series.MOST_MATCHES);
        if (count > 1 && peer.misbehaviour != null) {
            throw new BadUsage("--matches and --misbehave exclude each other: a peer that misbehaves plays one match");
        }
        Rules rules = match.rules(starters);
        Series series = Series.of(count);
        Options chosen = match.addTo(peer.options(), starters);
        Options options = chosen.withProfile(series.announcedIn(chosen.profile()));
        String start = "to start with " + starters + " of " + rules.seats() + " seats taken";
        session(terminal).counting(series).play(() -> open(rules, options, start, terminal));
    }

    private void hostSaved(Path file, Terminal terminal) {
        if (matches != null && matches != 1) {
            throw new BadUsage("--matches and --resume exclude each other: a saved match knows how many follow it");
        }
        boolean isKeyNamed = peer.identity != null;
        Path key = Objects.requireNonNullElse(peer.identity, SaveOption.keyBeside(file));
        peer.identity = key;
        peer.requireDistinctFrom("--resume", file);
        Options own = peer.options();
        session(terminal).play(() -> {
            SavedMatch saved = read(file);
            Rules rules = saved.setup().rules();
            match.requireAgreeing(saved.setup());
            if (!Files.exists(key)) {
                throw new MatchException("there is no " + key + ", and only a player of " + file
                        + " can resume it; give --identity the key with which you played");
            }
            Options options = own.withResume(saved);
            if (players != null) {
                BadUsage.requireRange("--players", players, 1, rules.seats());
                options = options.withPlayers(players);
            }
            if (!isKeyNamed) {
                save.adopt(key);
            }
            String start = players == null ? "its players" : players + " of its players";
            return open(rules, options, "to go on once " + start + " are back", terminal);
        });
    }

    private Session session(Terminal terminal) {
        save.applyTo(peer);
        return Session.ofPlayer(peer, terminal)
                .inviting(new Invitations(terminal, true))
                .saving(save);
    }

    private static SavedMatch read(Path file) {
        try {
            return SavedMatch.read(file);
        } catch (IOException failure) {
            throw new MatchException("can't resume: " + failure.getMessage(), failure);
        }
    }

    private Match<Game> open(Rules rules, Options options, String start, Terminal terminal) {
        Network network = finding.addTo(bind.addTo(peer.network())).withInvitedOnly(invitedOnly);
        String place = "UDP port " + (port == null ? DEFAULT_PORT : port);
        if (port != null || room == null) {
            BadUsage.requireRange("--port", port == null ? DEFAULT_PORT : port, 1, 65_535);
            network = network.withPort(port == null ? DEFAULT_PORT : port);
        }
        if (relay != null) {
            network = BadUsage.apply("--relay", network::withRelay, relay);
        }
        if (referee != null) {
            network = refereeKey.addTo(BadUsage.apply("--referee", network::withReferee, referee));
        }
        if (room != null) {
            network = BadUsage.apply("--room", network::withRoom, room);
            place = "room '" + room + "' of the " + (referee == null ? "relay " + relay : "referee " + referee);
        }
        Match<Game> opened = peer.misbehaviour == null
                ? Lightcone.host(network, rules, Samples::create, options)
                : peer.misbehaviour.host(rules, Samples::create, options, network);
        terminal.say("hosting " + Samples.playedBy(rules).name() + " on " + place + ", " + start);
        if (save.file != null || resume != null) {
            terminal.say("a guest gets its seat in a saved match back only if it joins with the same --save or"
                    + " --identity both times");
        }
        return opened;
    }
}
