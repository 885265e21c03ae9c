package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.benchmarks.games.Waypoints;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A match to be played on the simulated network. */
record Trial(Rules rules, GameFactory<Game> factory, Duration pollInterval, Links links) {
    static final int TICK_RATE = 60;

    private static final Duration LOBBY_LIMIT = Duration.ofMinutes(1);

    /** The network between the seats. */
    @FunctionalInterface
    interface Links {
        /** Returns the conditions of both directions between two seats, of which the lower is given first. */
        LinkConditions between(int seat, int otherSeat);
    }

    static Rules rules(int seats, Duration length) {
        return Rules.realTime("scenario/1", TICK_RATE).withSeats(seats).withLength(length.toSeconds() * TICK_RATE);
    }

    /** Plays the match once for each seed from 1 on, and sums up all seats. */
    Figures playSeeds(int seeds) {
        return Figures.of(LongStream.rangeClosed(1, seeds)
                .parallel()
                .mapToObj(seed -> Figures.of(play(seed)))
                .toList());
    }

    /** The same for a {@link dev.lightcone.benchmarks.games.Mirror}, with players who press. */
    Feel feelSeeds(int seeds) {
        return Feel.of(LongStream.rangeClosed(1, seeds)
                .parallel()
                .mapToObj(seed -> Feel.of(play(seed, seat -> new Presser())))
                .toList());
    }

    List<Figures> play(long seed) {
        return play(seed, seat -> new Probe(seed * rules.seats() + seat));
    }

    /** Returns the figures by seat, or throws if the match didn't run its course with everyone present. */
    private <F> List<F> play(long seed, IntFunction<Player<F>> newPlayer) {
        try (SimulatedNetwork network = new SimulatedNetwork(seed)) {
            List<SimulatedPeer<Game>> peers = new ArrayList<>();
            List<Player<F>> players = new ArrayList<>();
            for (int seat = 0; seat < rules.seats(); seat++) {
                Player<F> player = newPlayer.apply(seat);
                peers.add(takeSeat(network, peers, seed).setBot(player::play));
                players.add(player);
            }
            long seconds = rules.length().orElseThrow() / TICK_RATE;
            network.runToEnd(LOBBY_LIMIT.plusSeconds(2 * seconds));
            peers.forEach(peer -> requireSound(peer, seed));
            return IntStream.range(0, rules.seats())
                    .mapToObj(seat -> players.get(seat).figures(peers.get(seat).match()))
                    .toList();
        }
    }

    /** Peers join one by one, so that each gets the seat for which its links are meant. */
    private SimulatedPeer<Game> takeSeat(SimulatedNetwork network, List<SimulatedPeer<Game>> seated, long seed) {
        SimulatedPeer<Game> peer = seated.isEmpty()
                ? network.host(rules, factory, Waypoints.walks(seed))
                : network.join(seated.get(0), rules, factory);
        for (int seat = 0; seat < seated.size(); seat++) {
            LinkConditions conditions = links.between(seat, seated.size());
            network.setConditions(seated.get(seat), peer, conditions);
            network.setConditions(peer, seated.get(seat), conditions);
        }
        peer.setPollInterval(pollInterval);
        network.runUntil(() -> peer.match().seat() >= 0, LOBBY_LIMIT);
        return peer;
    }

    private void requireSound(SimulatedPeer<Game> peer, long seed) {
        boolean isFinished = peer.match()
                .outcome()
                .filter(outcome -> outcome.kind() == Outcome.Kind.FINISHED)
                .isPresent();
        boolean lostASeat = peer.events().stream()
                .anyMatch(event -> event.type() == MatchEvent.Type.ABSENT
                        && event.tick() < rules.length().orElseThrow());
        if (!isFinished || lostASeat) {
            throw new IllegalStateException(rules + ", seed " + seed + ": " + peer + " saw " + peer.events());
        }
    }
}
