package dev.lightcone.samples.cli;

import dev.lightcone.Options;
import dev.lightcone.net.Network;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How {@code join} and {@code watch} reach a match. */
final class ContactOptions {
    static final String LABEL = "HOST:PORT|INVITATION";

    /** Tells one from an address well enough to keep its secret out of the output. */
    private static final Pattern INVITATION = Pattern.compile("(\\p{Alnum}[^\\p{Alnum}.:]*){44}");

    @Option(
            names = "--room",
            paramLabel = "R",
            description = "The address is a relay's or a referee's: enter this room.")
    @Nullable
    String room;

    @Mixin
    RefereeKeyOption refereeKey = new RefereeKeyOption();

    @Option(names = "--port", paramLabel = "PORT", description = "This peer's own UDP port (default: any).")
    int port;

    @Option(names = "--patience", paramLabel = "MS", description = "How long to keep trying (default: 15000).")
    long patienceMs = 15_000;

    @Mixin
    BindOption bind = new BindOption();

    /** Returns an address as it is, and for an invitation only "by invitation". */
    static String printable(String contact) {
        return INVITATION.matcher(contact).find() ? "by invitation" : contact.strip();
    }

    Options addTo(Options options) {
        return BadUsage.apply("--patience", options::withPatience, Duration.ofMillis(patienceMs));
    }

    Network addTo(Network network) {
        Network own = BadUsage.apply("--port", refereeKey.addTo(bind.addTo(network))::withPort, port);
        return room == null ? own : BadUsage.apply("--room", own::withRoom, room);
    }
}
