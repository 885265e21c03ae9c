package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.net.Lightcone;
import dev.lightcone.samples.BotStyle;
import java.net.DatagramSocket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = {
            "Play against a bot in a second process, over UDP on loopback.",
            "Without a window, two bots meet and part for 12 s, and their final hashes are compared. "
                    + "The files are seat 0's; it is seat 1 that misbehaves."
        },
        footer = {
            "",
            "Examples:",
            "  lightcone demo --latency 150 --jitter 10 --loss 2",
            "  lightcone demo --latency 150 --plain-lockstep",
            "  lightcone demo --game brawler --latency 150",
            "  lightcone demo --headless --misbehave false-reveal",
            "  lightcone demo --game archers"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class DemoCommand implements Runnable {
    private static final int HEADLESS_SECONDS = 12;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--opponent",
            paramLabel = "STYLE",
            converter = Choices.Bots.class,
            description = "The second process's bot (default: as --bot, or else meet).")
    @Nullable
    BotStyle opponent;

    @Mixin
    MatchOptions match = new MatchOptions();

    @Mixin
    PlayerOptions peer = new PlayerOptions();

    @Override
    public void run() {
        Rules chosen = match.rules(2);
        peer.requireLinkInRange();
        peer.latencyMs /= 2; // Each peer delays what it sends.
        boolean isTerminalGame = chosen.thinkTime().isPresent();
        boolean isTyped = isTerminalGame && !peer.headless && Terminal.isInteractive();
        peer.headless |= isTerminalGame;

        Terminal terminal = new Terminal(spec);
        Session session = Session.ofPlayer(peer, terminal.labelled("seat 0"));
        boolean isWatched = session.screen().isPresent() || isTyped;
        if (!isWatched && peer.bot == null) {
            peer.bot = BotStyle.MEET;
        }
        Rules rules = isWatched || chosen.length().isPresent()
                ? chosen
                : chosen.withLength((long) HEADLESS_SECONDS * chosen.tickRate());
        Options options = match.addTo(peer.options(), 2);

        try (DemoGuest guest = new DemoGuest(isTyped ? line -> {} : terminal.labelled("seat 1")::say)) {
            Outcome outcome = session.play(() -> open(rules, options, guest), guest::requireJoining);
            if (outcome.kind() == Outcome.Kind.FINISHED) {
                compare(outcome.finalHash(), guest.awaitFinalHash(), terminal);
            }
        }
    }

    private Match<Game> open(Rules rules, Options options, DemoGuest guest) {
        int port = freePort();
        guest.start(guestArguments(port));
        return Lightcone.host(peer.network().withPort(port), rules, Samples::create, options);
    }

    private List<String> guestArguments(int port) {
        BotStyle style = opponent != null ? opponent : Objects.requireNonNullElse(peer.bot, BotStyle.MEET);
        List<String> arguments = new ArrayList<>(List.of(
                "join",
                "127.0.0.1:" + port,
                "--headless",
                "--name=bot",
                "--bot=" + Choices.typed(style),
                "--latency=" + peer.latencyMs,
                "--jitter=" + peer.jitterMs,
                "--loss=" + peer.lossPercent));
        if (!peer.headless && peer.bot == null) {
            arguments.add("--stay");
        }
        if (peer.password != null) {
            arguments.add("--password=" + peer.password);
        }
        if (peer.misbehaviour != null) {
            arguments.add("--misbehave=" + Choices.typed(peer.misbehaviour));
        }
        return arguments;
    }

    private void compare(String own, Optional<String> guests, Terminal terminal) {
        if (guests.equals(Optional.of(own))) {
            terminal.say("both peers ended with equal hashes");
        } else if (peer.misbehaviour != null) {
            terminal.say("seat 0 finished the match without the misbehaving peer");
        } else if (guests.isEmpty()) {
            throw new MatchException("the second peer didn't finish the match; its lines above say why");
        } else {
            throw new MatchException("the peers ended with different hashes, which is a bug: please report it");
        }
    }

    private static int freePort() {
        try (DatagramSocket socket = new DatagramSocket(0)) {
            return socket.getLocalPort();
        } catch (SocketException failure) {
            throw new MatchException("can't open a UDP port: " + failure.getMessage(), failure);
        }
    }
}
