package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.benchmarks.games.Ballast;
import dev.lightcone.benchmarks.games.RandomInput;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import dev.lightcone.testing.SimulatedReferee;
import java.io.PrintStream;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;

/** Large states on their way through running matches. Every peer polls once a frame. */
final class TransferScenarios {
    private static final int MB = 1_000_000;
    private static final int MBIT = 125_000;

    /** The simulated network counts no headers. Encryption, Aeron, UDP and IPv4 add up to 100 bytes to a fragment's 1,016. */
    private static final double PACKETS_SHARE = 1016.0 / 1116;

    private static final Duration FRAME = Duration.ofSeconds(1).dividedBy(Trial.TICK_RATE);
    private static final Duration LIMIT = Duration.ofMinutes(3);

    private final PrintStream out;

    TransferScenarios(PrintStream out) {
        this.out = out;
    }

    void play() {
        lateJoiner("64 MB of noise, 100 Mbit/s", Ballast.noise(64 * MB), 100 * MBIT, 5);
        lateJoiner("64 MB of units, 100 Mbit/s", Ballast.units(64 * MB), 100 * MBIT, 1);
        spectator("1 MB of noise, 1 Mbit/s", Ballast.noise(MB), MBIT, 10);
        spectator("8 MB of noise, 10 Mbit/s", Ballast.noise(8 * MB), 10 * MBIT, 10);
    }

    /** The time runs from the joiner's request for the state to its last byte. */
    private void lateJoiner(String what, byte[] state, long bytesPerSecond, int matches) {
        Rules rules = rules(3);
        GameFactory<Game> game = setup -> new Ballast(state);
        DoubleSummaryStatistics seconds = new DoubleSummaryStatistics();
        double stalledTicks = 0;
        for (int seed = 1; seed <= matches; seed++) {
            try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
                network.setConditions(line(100, bytesPerSecond).withLoss(0.02));
                SimulatedPeer<Game> host =
                        playing(network.host(rules, game, Options.defaults().withPlayers(2)));
                playing(network.join(host, rules, game));
                await(network, () -> host.match().tick() > 5 * Trial.TICK_RATE);
                SimulatedPeer<Game> joiner = playing(network.join(host, rules, game));
                await(network, () -> hasHeard(joiner, MatchEvent.Type.RESTORING));
                Duration start = network.elapsed();
                stalledTicks -= host.match().stats().stalledTicks();
                await(network, () -> joiner.events().stream().anyMatch(event -> event.progress() == 1));
                seconds.accept(network.elapsed().minus(start).toMillis() / 1e3);
                stalledTicks += host.match().stats().stalledTicks();
                await(network, () -> hasHeard(joiner, MatchEvent.Type.RESTORED));
            }
        }
        double rate = state.length / seconds.getAverage();
        out.printf(
                Locale.ROOT,
                "  %-34s a late joiner at 100 ms, 2 %% loss: %.2f s (at most %.2f), %.1f MB/s, %.0f %% of the line;"
                        + " the host stalled for %.1f ticks%n",
                what,
                seconds.getAverage(),
                seconds.getMax(),
                rate / MB,
                100 * rate / bytesPerSecond,
                stalledTicks / matches);
    }

    /** The referee fetches the state from a player, whose moves share the line with it. */
    private void spectator(String what, byte[] state, long bytesPerSecond, int matches) {
        Rules rules = rules(2).withSpectators(1);
        GameFactory<Game> game = setup -> new Ballast(state);
        DoubleSummaryStatistics seconds = new DoubleSummaryStatistics();
        DoubleSummaryStatistics before = new DoubleSummaryStatistics();
        DoubleSummaryStatistics during = new DoubleSummaryStatistics();
        double stalledTicks = 0;
        for (int seed = 1; seed <= matches; seed++) {
            try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
                SimulatedReferee referee = network.referee();
                SimulatedPeer<Game> host = playing(referee.host(rules, game, Options.defaults()));
                List<SimulatedPeer<Game>> players = List.of(host, playing(network.join(host, rules, game)));
                players.forEach(player -> referee.setConditions(player, line(40, bytesPerSecond)));
                await(network, () -> host.match().tick() > 40 * Trial.TICK_RATE);
                Match<?> supplier = host.match();
                before.accept(supplier.status(0).inputDelay());
                stalledTicks -= supplier.stats().stalledTicks();
                Duration start = network.elapsed();
                SimulatedPeer<Game> spectator = referee.watch(host, rules, game, Options.defaults());
                await(network, () -> {
                    during.accept(supplier.status(0).inputDelay());
                    return spectator.events().stream().anyMatch(event -> event.progress() > 0);
                });
                seconds.accept(network.elapsed().minus(start).toMillis() / 1e3);
                stalledTicks += supplier.stats().stalledTicks();
                if (referee.bytesSentBy(host) < state.length) {
                    throw new IllegalStateException("the state didn't come from the host");
                }
            }
        }
        out.printf(
                Locale.ROOT,
                "  %-34s a refereed player at 40 ms: %.2f s; its delay of %.1f ticks was %.1f (at most %.0f);"
                        + " it stalled for %.1f ticks%n",
                what,
                seconds.getAverage(),
                before.getAverage(),
                during.getAverage(),
                during.getMax(),
                stalledTicks / matches);
    }

    /** No checkpoints but those asked for, since hashing them would be most of the run. */
    private static Rules rules(int seats) {
        return Trial.rules(seats, LIMIT.multipliedBy(2)).withCheckpointInterval(Duration.ZERO);
    }

    private static LinkConditions line(int roundTripMs, long bytesPerSecond) {
        return LinkConditions.roundTrip(Duration.ofMillis(roundTripMs))
                .withBandwidth((long) (bytesPerSecond * PACKETS_SHARE));
    }

    private static SimulatedPeer<Game> playing(SimulatedPeer<Game> peer) {
        return peer.setPollInterval(FRAME).setBot(new RandomInput(1)::play);
    }

    private static boolean hasHeard(SimulatedPeer<?> peer, MatchEvent.Type type) {
        return peer.events().stream().anyMatch(event -> event.type() == type);
    }

    private static void await(SimulatedNetwork network, BooleanSupplier condition) {
        if (!network.runUntil(condition, LIMIT)) {
            throw new IllegalStateException("a transfer got nowhere in " + LIMIT.toSeconds() + " s");
        }
    }
}
