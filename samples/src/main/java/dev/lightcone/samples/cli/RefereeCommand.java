package dev.lightcone.samples.cli;

import dev.lightcone.net.Identity;
import dev.lightcone.net.Network;
import dev.lightcone.net.Referee;
import dev.lightcone.net.RefereeSettings;
import dev.lightcone.samples.Idle;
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
        name = "referee",
        description = "Keep the clock of many matches, of any game, and sign their replays, until Ctrl-C.",
        footer = {
            "",
            "Example, on three machines:",
            "  lightcone referee",
            "  lightcone host --referee referee.example.org:7777 --room friday",
            "  lightcone join referee.example.org:7777 --room friday"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class RefereeCommand implements Runnable {
    private static final long MIB = 1 << 20;

    @Spec
    CommandSpec spec;

    @Option(names = "--port", paramLabel = "PORT", description = "The UDP port (default: 7777).")
    int port = HostCommand.DEFAULT_PORT;

    @Mixin
    BindOption bind = new BindOption();

    @Option(
            names = "--identity",
            paramLabel = "FILE",
            description = "The secret of the key that players pin, created if missing (default: referee.key).")
    Path identity = Path.of("referee.key");

    @Option(
            names = "--replays",
            paramLabel = "FOLDER",
            description = "Where each match's signed replay goes, created if missing (default: replays).")
    @Nullable
    Path replays;

    @Option(names = "--no-replays", description = "Write none.")
    boolean noReplays;

    @Option(names = "--max-rooms", paramLabel = "N", description = "Refuse further rooms (default: 200).")
    int maxRooms = RefereeSettings.defaults().maxRooms();

    @Option(
            names = "--max-rooms-per-address",
            paramLabel = "N",
            description = "The same for the rooms opened from one address (default: 16).")
    int maxRoomsPerAddress = RefereeSettings.defaults().maxRoomsPerAddress();

    @Option(
            names = "--max-memory",
            paramLabel = "MIB",
            description = "For all matches together (default: 512, or half of Java's heap if that is less).")
    @Nullable
    Long maxMemoryMib;

    @Override
    public void run() {
        BadUsage.requireRange("--port", port, 0, 65_535);
        String address = bind.addTo(Network.defaults()).bindAddress().orElse(null);
        RefereeSettings chosen = withReplays(limits());
        boolean isKeyNew = !Files.exists(identity);
        RefereeSettings settings = chosen.withIdentity(Identity.loadOrCreate(identity));
        try (Backlog log = new Backlog(new Terminal(spec))) {
            Referee referee = address == null
                    ? Referee.open(port, settings.withLog(log::say))
                    : Referee.open(address, port, settings.withLog(log::say));
            try (referee) {
                log.say(Commentary.REFEREE_KEY + referee.fingerprint());
                log.say((isKeyNew ? "its secret is new, and kept in " : "its secret is in ")
                        + identity.toAbsolutePath());
                log.say(settings.replayFolder()
                        .map(folder -> "signed replays go to " + folder.toAbsolutePath())
                        .orElse("no replays are written"));
                log.say("refereeing on UDP port " + referee.port());
                while (!Shutdown.isRequested()) {
                    if (referee.poll() == 0) {
                        Idle.briefly();
                    }
                }
            }
            log.say("ticks closed: " + referee.closedTicks() + ", late: " + referee.lateTicks() + ", rooms refused: "
                    + referee.refusedRooms() + ", packets dropped: " + referee.droppedPackets());
        }
    }

    private RefereeSettings limits() {
        RefereeSettings settings = RefereeSettings.defaults();
        settings = BadUsage.apply("--max-rooms", settings::withMaxRooms, maxRooms);
        settings = BadUsage.apply("--max-rooms-per-address", settings::withMaxRoomsPerAddress, maxRoomsPerAddress);
        long halfTheHeapMib = Runtime.getRuntime().maxMemory() / 2 / MIB;
        long mib = Objects.requireNonNullElse(maxMemoryMib, Math.min(settings.memoryBytes() / MIB, halfTheHeapMib));
        if (mib < 1 || mib > halfTheHeapMib) {
            throw new BadUsage("--max-memory must be from 1 to " + halfTheHeapMib + ", half of Java's heap, but is "
                    + mib + "; JAVA_OPTS=-Xmx4g gives a larger heap");
        }
        return settings.withMemoryBytes(mib * MIB);
    }

    private RefereeSettings withReplays(RefereeSettings settings) {
        if (noReplays && replays != null) {
            throw new BadUsage("--replays and --no-replays exclude each other");
        }
        return noReplays
                ? settings
                : settings.withReplayFolder(Objects.requireNonNullElse(replays, Path.of("replays")));
    }
}
