package dev.lightcone.samples.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.Listing;
import dev.lightcone.Rules;
import dev.lightcone.net.LanSearch;
import dev.lightcone.samples.Idle;
import dev.lightcone.samples.Wording;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "discover",
        description = "List the matches on the local network.",
        footer = {"", "Example:", "  lightcone discover"})
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class DiscoverCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Option(names = "--patience", paramLabel = "MS", description = "How long to listen for answers (default: 2500).")
    long patienceMs = 2500;

    @Override
    public void run() {
        BadUsage.requireRange("--patience", (double) patienceMs, 100, 600_000);
        Terminal terminal = new Terminal(spec);
        try (LanSearch search = LanSearch.open()) {
            search.poll(); // The first takes long, and the wait begins with its broadcast.
            long startNs = System.nanoTime();
            while (!Shutdown.isRequested() && System.nanoTime() - startNs < MILLISECONDS.toNanos(patienceMs)) {
                Idle.briefly();
                search.poll();
            }
            List<Listing> matches = search.matches();
            matches.forEach(match -> terminal.say(describe(match)));
            if (matches.isEmpty()) {
                terminal.say("no match answered on the local network");
            }
        }
    }

    private static String describe(Listing match) {
        Rules rules = match.rules();
        return String.join(
                "  ",
                match.address(),
                rules.gameId(),
                Wording.pace(rules),
                (match.isRunning() ? "running" : "in its lobby") + (match.isPrivate() ? ", private" : ""),
                match.openSeats() + " of " + rules.seats() + " seats open",
                "players: " + match.players().stream().map(Wording::listed).collect(Collectors.joining(", ")));
    }
}
