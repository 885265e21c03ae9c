package dev.lightcone.samples.cli;

import dev.lightcone.Options;
import dev.lightcone.net.Identity;
import dev.lightcone.net.Network;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What each peer chooses for itself, whether it plays or watches. */
class PeerOptions {
    @Option(names = "--headless", description = "Open no window; the default where there is no display.")
    boolean headless;

    @Option(names = "--password", paramLabel = "P", description = "Needed to join or watch.")
    @Nullable
    String password;

    @Option(
            names = "--identity",
            paramLabel = "FILE",
            description = "The key that owns a seat, created if missing. A restarted peer reclaims its seat with it.")
    @Nullable
    Path identity;

    @Option(names = "--record", paramLabel = "FILE", description = "Write a replay.")
    @Nullable
    Path recording;

    @Option(names = "--report", paramLabel = "FILE", description = "Write a JSON report on exit, also after a failure.")
    @Nullable
    Path report;

    @Option(names = "--latency", paramLabel = "MS", description = "Add this much to the round trip.")
    double latencyMs;

    @Option(names = "--jitter", paramLabel = "MS", description = "Delay each packet sent by up to this much more.")
    double jitterMs;

    @Option(names = "--loss", paramLabel = "PERCENT", description = "Drop this share of the packets sent.")
    double lossPercent;

    Options options() {
        return recording == null ? Options.defaults() : Options.defaults().withRecording(recording);
    }

    void requireLinkInRange() {
        BadUsage.requireRange("--latency", latencyMs, 0, 5_000);
        BadUsage.requireRange("--jitter", jitterMs, 0, 5_000);
        BadUsage.requireRange("--loss", lossPercent, 0, 100);
    }

    Network network() {
        requireLinkInRange();
        Network network = Network.defaults()
                .withAddedLatency(Duration.ofNanos((long) (latencyMs * 1e6)))
                .withAddedJitter(Duration.ofNanos((long) (jitterMs * 1e6)))
                .withAddedLoss(lossPercent / 100);
        if (password != null) {
            network = BadUsage.apply("--password", network::withPassword, password);
        }
        return identity == null ? network : network.withIdentity(Identity.loadOrCreate(identity));
    }

    /** Refuses to write one of the files over another, which would lose a key or a replay. */
    void requireDistinctFiles() {
        OutputFiles.requireDistinct("--report", report, "--identity", identity);
        OutputFiles.requireDistinct("--report", report, "--record", recording);
        OutputFiles.requireDistinct("--record", recording, "--identity", identity);
    }

    /** Refuses likewise to let another option name one of them. */
    void requireDistinctFrom(String option, @Nullable Path file) {
        OutputFiles.requireDistinct(option, file, "--identity", identity);
        OutputFiles.requireDistinct(option, file, "--record", recording);
        OutputFiles.requireDistinct(option, file, "--report", report);
    }
}
