package dev.lightcone.samples.cli;

import dev.lightcone.net.Network;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --referee-key} of {@code host}, {@code join} and {@code watch}. */
final class RefereeKeyOption {
    @Option(
            names = "--referee-key",
            paramLabel = "KEY",
            description =
                    "Accept only the referee with this key (default: the invitation's, else the first to answer).")
    @Nullable
    String key;

    Network addTo(Network network) {
        return key == null ? network : BadUsage.apply("--referee-key", network::withRefereeKey, key);
    }
}
