package dev.lightcone.samples.cli;

import dev.lightcone.net.Network;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How others find a peer of {@code host} or {@code join}. */
final class FindingOptions {
    @Option(
            names = "--public-address",
            paramLabel = "HOST",
            description = "Put this address, such as the router's, first in the invitation. It may have a :PORT.")
    @Nullable
    String publicAddress;

    @Option(names = "--unlisted", description = "Don't answer 'lightcone discover'.")
    boolean unlisted;

    Network addTo(Network network) {
        Network listed = network.withListed(!unlisted);
        return publicAddress == null
                ? listed
                : BadUsage.apply("--public-address", listed::withPublicAddress, publicAddress);
    }
}
