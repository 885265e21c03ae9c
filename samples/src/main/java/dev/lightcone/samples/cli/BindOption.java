package dev.lightcone.samples.cli;

import dev.lightcone.net.Network;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --bind} of every command that opens a port. */
final class BindOption {
    @Option(names = "--bind", paramLabel = "IP", description = "Use only this address of the machine (default: all).")
    @Nullable
    String address;

    Network addTo(Network network) {
        return address == null ? network : BadUsage.apply("--bind", network::withBindAddress, address);
    }
}
