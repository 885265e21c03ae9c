package dev.lightcone.samples.cli;

import dev.lightcone.net.Network;
import dev.lightcone.net.Relay;
import dev.lightcone.samples.Idle;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "relay",
        description = "Forward for peers that can't reach each other, until Ctrl-C.",
        footer = {
            "",
            "Example, on three machines:",
            "  lightcone relay",
            "  lightcone host --relay relay.example.org:7777 --room friday",
            "  lightcone join relay.example.org:7777 --room friday"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
final class RelayCommand implements Runnable {
    private static final long CENSUS_NS = TimeUnit.SECONDS.toNanos(1);

    @Spec
    CommandSpec spec;

    @Option(names = "--port", paramLabel = "PORT", description = "The UDP port (default: 7777).")
    int port = HostCommand.DEFAULT_PORT;

    @Mixin
    BindOption bind = new BindOption();

    @Override
    public void run() {
        Terminal terminal = new Terminal(spec);
        try (Relay relay = BadUsage.apply("--port", opener(), port)) {
            terminal.say("relaying on UDP port " + relay.port());
            String lastCensus = census(relay);
            boolean hasWarned = false;
            long censusNs = System.nanoTime();
            while (!Shutdown.isRequested()) {
                if (relay.poll() == 0) {
                    Idle.briefly();
                }
                if (!hasWarned && relay.warning().isPresent()) {
                    hasWarned = true;
                    terminal.say("warning: " + relay.warning().orElseThrow());
                }
                if (System.nanoTime() - censusNs > CENSUS_NS) {
                    censusNs = System.nanoTime();
                    if (!census(relay).equals(lastCensus)) {
                        lastCensus = census(relay);
                        terminal.say(lastCensus);
                    }
                }
            }
            terminal.say("forwarded " + relay.forwardedPackets() + " packets of " + relay.forwardedBytes()
                    + " bytes, and dropped " + relay.droppedPackets());
        }
    }

    private Function<Integer, Relay> opener() {
        String address = bind.addTo(Network.defaults()).bindAddress().orElse(null);
        return number -> address == null ? Relay.open(number) : Relay.open(address, number);
    }

    private static String census(Relay relay) {
        return "rooms: " + relay.rooms() + ", peers: " + relay.peers();
    }
}
