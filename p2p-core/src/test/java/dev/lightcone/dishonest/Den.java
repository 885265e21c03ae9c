package dev.lightcone.dishonest;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.simulation.oracle.Ledger;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.SerialRun;
import dev.lightcone.internal.simulation.oracle.Terrain;
import dev.lightcone.samples.misbehave.Accomplice;
import dev.lightcone.samples.misbehave.Daydream;
import dev.lightcone.samples.misbehave.Trick;
import dev.lightcone.testing.LinkConditions;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** A signed match on the simulated network, in which one seat cheats. */
final class Den {
    static final int TICKS = 900;
    static final Rules RULES = Rules.realTime("probe/1", 60).withLength(TICKS);
    static final LinkConditions LINK = LinkConditions.roundTrip(ofMillis(40));

    final Cluster network = new Cluster(1, file -> OutputStream.nullOutputStream());
    final List<Node<ProbeGame>> peers = new ArrayList<>();
    final Ledger ledger;

    private final int cheater;
    private final Terrain terrain;

    /** Starts the cheater's peer, given its environment, the game, and a way to start an honest one. */
    interface Villain {
        Match<ProbeGame> start(
                Environment environment,
                GameFactory<ProbeGame> game,
                BiFunction<Environment, GameFactory<Game>, Match<Game>> peer);
    }

    Den(Rules rules, Terrain terrain, int cheater, Villain villain) {
        this.cheater = cheater;
        this.terrain = terrain;
        ledger = new Ledger(rules.seats());
        network.setConditions(LINK);
        GameFactory<ProbeGame> game = setup -> terrain.create(setup, ledger);
        Program<ProbeGame> dishonest = (environment, isHost) -> villain.start(
                environment,
                setup -> terrain.create(setup, new Ledger(0)),
                (lying, any) -> PeerProgram.of(rules, any, Options.defaults()).start(lying, isHost));
        for (int seat = 0; seat < rules.seats(); seat++) {
            Node<ProbeGame> peer =
                    network.add(seat == cheater ? dishonest : PeerProgram.of(rules, game, Options.defaults()));
            peers.add(seat == 0 ? peer.host() : peer.join(peers.get(0)));
            peer.setBot(fidget());
            await(() -> peer.match().seat() >= 0);
        }
    }

    @SuppressWarnings("unchecked") // The factory makes probe games.
    static Villain playing(Trick trick) {
        return (environment, game, peer) -> (Match<ProbeGame>)
                (Match<?>) Accomplice.start(trick, environment, lying -> peer.apply(lying, game::create));
    }

    @SuppressWarnings("unchecked") // The match hands out what the factory made.
    static Villain daydreaming() {
        return (environment, game, peer) ->
                (Match<ProbeGame>) Daydream.start(game, dreaming -> peer.apply(environment, dreaming));
    }

    void await(BooleanSupplier condition) {
        assertThat(network.runUntil(condition, ofMinutes(2))).isTrue();
    }

    List<Node<ProbeGame>> honest() {
        return peers.stream().filter(peer -> peer != peers.get(cheater)).toList();
    }

    static List<MatchEvent> events(Node<?> peer, MatchEvent.Type type) {
        return peer.events().stream().filter(event -> event.type() == type).toList();
    }

    /** Plays to the end, at which the honest must all hold the serial run's state, none evicted or called a cheat. */
    void finishWithTheHonestInAgreement() {
        await(() -> honest().stream().noneMatch(Node::isRunning));
        assertNoHonestPeerRanIntoABug();
        Match<ProbeGame> first = honest().get(0).match();
        for (Node<ProbeGame> peer : honest()) {
            Outcome outcome = peer.match().outcome().orElseThrow();
            assertThat(outcome.kind()).as(this::story).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(outcome.finalHash())
                    .isEqualTo(first.outcome().orElseThrow().finalHash());
            assertThat(events(peer, MatchEvent.Type.EVICTED)).allMatch(event -> event.seat() == cheater);
            assertThat(events(peer, MatchEvent.Type.CHEAT)).allMatch(event -> event.seat() == cheater);
        }
        int ticks = (int) first.outcome().orElseThrow().ticks();
        assertThat(first.game().state())
                .isEqualTo(new SerialRun(first.setup(), terrain, ledger.history(first.game(), ticks))
                        .game()
                        .state());
    }

    void assertNoHonestSeatWasAbsent() {
        honest().forEach(peer -> assertThat(events(peer, MatchEvent.Type.ABSENT))
                .as(this::story)
                .allMatch(event -> event.seat() == cheater));
    }

    void assertNoHonestPeerRanIntoABug() {
        honest().forEach(peer ->
                assertThat(Peer.counters(peer.match()).firstBug()).isNull());
    }

    String story() {
        return peers.stream().map(peer -> peer + ": " + peer.events()).collect(Collectors.joining("\n"));
    }

    private static Bot<ProbeGame> fidget() {
        ByteBuffer input = ByteBuffer.allocate(Integer.BYTES);
        return match -> match.input(input.putInt(0, input.getInt(0) + 1));
    }
}
