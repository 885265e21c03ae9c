package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.benchmarks.games.RandomInput;
import dev.lightcone.benchmarks.games.Tally;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import dev.lightcone.testing.SimulatedReferee;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Matches with spectators, and before a referee. Every player has fresh input in every frame, and polls once in each. */
final class FeedScenarios {
    private static final int SECONDS = 60;
    private static final int MATCHES = 20;
    private static final Duration FRAME = Duration.ofSeconds(1).dividedBy(Trial.TICK_RATE);
    private static final Duration LIMIT = Duration.ofSeconds(3 * SECONDS);
    private static final GameFactory<Game> GAME = setup -> new Tally();

    private final PrintStream out;

    FeedScenarios(PrintStream out) {
        this.out = out;
    }

    void spectators() {
        watchedDuel(0);
        watchedDuel(100);
    }

    void referee() {
        threeSeats("all 40 ms away", (referee, third) -> {}, false);
        threeSeats("the third 400 ms away", (referee, third) -> referee.setConditions(third, link(400, 0)), false);
        threeSeats("the third freezes for 3 s, 5 times", (referee, third) -> {}, true);
        crowd(0);
        crowd(5);
    }

    /** All knock at the host at once. A tenth poll four times a second, and every ten seconds another tenth freezes for three. */
    private void watchedDuel(int count) {
        Rules rules = rules(2).withSpectators(count);
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(link(100, 0));
            SimulatedPeer<Game> host = playing(network.host(rules, GAME));
            List<SimulatedPeer<Game>> players = List.of(host, playing(network.join(host, rules, GAME)));
            List<SimulatedPeer<Game>> crowd = IntStream.range(0, count)
                    .mapToObj(i -> network.watch(host, rules, GAME)
                            .setPollInterval(i % 10 == 9 ? Duration.ofMillis(250) : FRAME))
                    .toList();
            long mostFed = 0;
            for (int second = 0; second < SECONDS; second++) {
                for (int i = second / 10; second % 10 == 5 && i < count; i += 10) {
                    crowd.get(i).freeze(Duration.ofSeconds(3));
                }
                List<List<Long>> before = players.stream()
                        .map(player -> crowd.stream().map(player::bytesSentTo).toList())
                        .toList();
                network.run(Duration.ofSeconds(1));
                for (int seat = 0; seat < 2; seat++) {
                    mostFed = Math.max(mostFed, fed(players.get(seat), crowd, before.get(seat)));
                }
            }
            network.runToEnd(LIMIT);
            players.forEach(player ->
                    print(count + " spectators, seat " + player.match().seat(), felt(List.of(player.match()))));
            String hash = host.match().outcome().orElseThrow().finalHash();
            long served = crowd.stream()
                    .flatMap(it -> it.match().outcome().stream())
                    .filter(it -> it.finalHash().equals(hash))
                    .count();
            if (count > 0) {
                print(
                        "",
                        served + " saw the end; a player fed at most " + mostFed + " in a second; the host sent them "
                                + crowd.stream().mapToLong(host::bytesSentTo).sum() / SECONDS + " B/s");
            }
        }
    }

    /** Many matches, since it depends on chance where in a frame the ticks arrive, and that is worth up to a tick. */
    private void threeSeats(
            String what, BiConsumer<SimulatedReferee, SimulatedPeer<Game>> placeThird, boolean freezes) {
        List<Match<?>> near = new ArrayList<>();
        List<Match<?>> third = new ArrayList<>();
        for (int seed = 1; seed <= MATCHES; seed++) {
            try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
                network.setConditions(link(40, 0));
                SimulatedReferee referee = network.referee();
                List<SimulatedPeer<Game>> peers = seat(network, referee, rules(3));
                placeThird.accept(referee, peers.get(2));
                for (int i = 0; freezes && i < 5; i++) {
                    network.run(Duration.ofSeconds(10));
                    peers.get(2).freeze(Duration.ofSeconds(3));
                }
                network.runToEnd(LIMIT);
                peers.forEach(peer -> (peer == peers.get(2) ? third : near).add(peer.match()));
            }
        }
        print(what, "the two others: " + felt(near) + "; the third: " + felt(third));
    }

    private void crowd(int lossPercent) {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(link(100, lossPercent));
            SimulatedReferee referee = network.referee();
            List<SimulatedPeer<Game>> peers = seat(network, referee, rules(64));
            network.runUntil(() -> peers.get(0).match().tick() > 0, LIMIT);
            List<List<Long>> before =
                    peers.stream().map(it -> traffic(referee, it)).toList();
            network.run(Duration.ofSeconds(SECONDS - 1));
            long[] most = IntStream.range(0, 3)
                    .mapToLong(kind -> IntStream.range(0, peers.size())
                                    .mapToLong(
                                            i -> traffic(referee, peers.get(i)).get(kind)
                                                    - before.get(i).get(kind))
                                    .max()
                                    .orElseThrow()
                            / (SECONDS - 1))
                    .toArray();
            network.runToEnd(LIMIT);
            print(
                    "64 seats, 100 ms, " + lossPercent + " % loss",
                    "at most " + most[0] + " B/s up in " + most[1] + " packets, " + most[2] + " B/s down");
            print("", felt(peers.stream().map(SimulatedPeer::match).toList()));
        }
    }

    private static List<Long> traffic(SimulatedReferee referee, SimulatedPeer<?> peer) {
        return List.of(referee.bytesSentBy(peer), referee.packetsSentBy(peer), referee.bytesSentTo(peer));
    }

    /** Counts those who got more than a referral or a lobby's notices. */
    private static long fed(SimulatedPeer<?> player, List<SimulatedPeer<Game>> crowd, List<Long> before) {
        return IntStream.range(0, crowd.size())
                .filter(i -> player.bytesSentTo(crowd.get(i)) - before.get(i) > 1500)
                .count();
    }

    private static List<SimulatedPeer<Game>> seat(SimulatedNetwork network, SimulatedReferee referee, Rules rules) {
        List<SimulatedPeer<Game>> peers =
                new ArrayList<>(List.of(playing(referee.host(rules, GAME, Options.defaults()))));
        while (peers.size() < rules.seats()) {
            peers.add(playing(network.join(peers.get(0), rules, GAME)));
        }
        return peers;
    }

    private static SimulatedPeer<Game> playing(SimulatedPeer<Game> peer) {
        return peer.setPollInterval(FRAME).setBot(new RandomInput(1)::play);
    }

    private static String felt(List<? extends Match<?>> seats) {
        for (Match<?> match : seats) {
            Outcome outcome = match.outcome().orElseThrow();
            if (!outcome.isConfirmed()) {
                throw new IllegalStateException("seat " + match.seat() + ": " + outcome);
            }
        }
        return String.format(
                Locale.ROOT,
                "delay %5.2f ticks, stalled %.3f %%",
                Figures.mean(seats, it -> it.stats().meanInputDelay()),
                Figures.mean(seats, it -> 100 * it.stats().stalledTicks() / it.tick()));
    }

    private static Rules rules(int seats) {
        return Trial.rules(seats, Duration.ofSeconds(SECONDS));
    }

    private static LinkConditions link(int roundTripMs, int lossPercent) {
        return LinkConditions.roundTrip(Duration.ofMillis(roundTripMs)).withLoss(lossPercent / 100.0);
    }

    private void print(String what, String figures) {
        out.printf("  %-34s %s%n", what, figures);
    }
}
