package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.simulation.RefereeNode;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** One match on a simulated network, whose peers sit down in order and give a fresh input in every poll. */
final class Table<G extends Game> {
    static final Rules RULES = Rules.realTime("test/1", 60);

    private static final Duration LONG_ENOUGH = ofMinutes(5);

    final Cluster network;
    final Rules rules;
    final List<Node<G>> peers = new ArrayList<>();

    private final GameFactory<G> factory;
    RefereeNode referee;

    Table(Rules rules, GameFactory<G> factory, int roundTripMs) {
        this(1, rules, factory, LinkConditions.roundTrip(ofMillis(roundTripMs)));
    }

    Table(long seed, Rules rules, GameFactory<G> factory, LinkConditions conditions) {
        this.rules = rules;
        this.factory = factory;
        network = new Cluster(seed);
        network.setConditions(conditions);
    }

    static <G extends Game> Bot<G> fidget() {
        ByteBuffer input = Tally.number(0);
        return match -> match.input(input.putInt(0, input.getInt(0) + 1));
    }

    /** Adds the host or the next guest, and waits until it has its seat. */
    Node<G> sit(Options options) {
        return sit(PeerProgram.of(rules, factory, options));
    }

    Node<G> sit(Program<G> program) {
        Node<G> peer = network.add(program).setBot(fidget());
        peers.add(!peers.isEmpty() ? peer.join(peer(0)) : referee == null ? peer.host() : peer.host(referee.newRoom()));
        await("a seat", () -> peer.match().seat() >= 0);
        return peer;
    }

    /** Sends a newcomer to a peer, without waiting. */
    Node<G> knock(int contact, Options options) {
        return network.add(PeerProgram.of(rules, factory, options))
                .setBot(fidget())
                .join(peer(contact));
    }

    /** Fills the remaining seats, and waits until everyone plays. */
    Table<G> start() {
        return start(rules.seats());
    }

    Table<G> start(int players) {
        while (peers.size() < players) {
            sit(Options.defaults().withPlayers(players));
        }
        await("the start", () -> peers.stream().allMatch(peer -> peer.match().isPlaying()));
        return this;
    }

    /** Has the match played before a referee. */
    Table<G> refereed() {
        referee = network.addReferee().start();
        return this;
    }

    Node<G> watch(Node<?> contact) {
        return spectator(Options.defaults()).watch(contact);
    }

    Node<G> spectator(Options options) {
        return network.add(Program.watching(rules, factory, options));
    }

    Node<G> peer(int seat) {
        return peers.get(seat);
    }

    Match<G> match(int seat) {
        return peer(seat).match();
    }

    void link(int a, int b, LinkConditions conditions) {
        network.setConditions(peer(a), peer(b), conditions);
        network.setConditions(peer(b), peer(a), conditions);
    }

    void isolate(int... seats) {
        network.partition(Arrays.stream(seats).mapToObj(this::peer).toList());
    }

    Table<G> play(int ms) {
        network.run(ofMillis(ms));
        return this;
    }

    /** Returns the virtual time that it took. */
    Duration await(String what, BooleanSupplier condition) {
        long startNs = network.nowNs();
        assertThat(network.runUntil(condition, LONG_ENOUGH))
                .as(() -> "waiting for " + what + " after "
                        + peers.stream().map(Node::events).toList())
                .isTrue();
        return ofNanos(network.nowNs() - startNs);
    }

    Duration awaitEvent(int viewer, MatchEvent.Type type) {
        return await(type.name(), () -> !events(viewer, type).isEmpty());
    }

    Duration awaitPresence(int viewer, int seat, SeatStatus.Presence presence) {
        return await(
                "seat " + seat + " to be " + presence,
                () -> match(viewer).isPlaying() && match(viewer).status(seat).presence() == presence);
    }

    List<MatchEvent> events(int viewer, MatchEvent.Type type) {
        return peer(viewer).events().stream()
                .filter(event -> event.type() == type)
                .toList();
    }

    Outcome outcome(int seat) {
        return match(seat).outcome().orElseThrow();
    }

    /** Waits for a peer's end, which must be of this kind, and returns its message. */
    String awaitEnd(Node<?> peer, Outcome.Kind kind) {
        await(peer + " to end", () -> !peer.isRunning());
        Outcome outcome = peer.match().outcome().orElseThrow();
        assertThat(outcome.kind()).as(outcome.message()).isEqualTo(kind);
        return outcome.message();
    }

    Lobby lobby(int seat) {
        return match(seat).lobby();
    }

    void playToEnd() {
        await("the end", () -> peers.stream().noneMatch(Node::isRunning));
    }

    /** Plays to the end, at which these seats, or else all, must have finished with one confirmed hash. */
    void finishInAgreement(int... seats) {
        playToEnd();
        int[] finishers =
                seats.length > 0 ? seats : IntStream.range(0, peers.size()).toArray();
        for (int seat : finishers) {
            assertThat(outcome(seat).kind()).as(outcome(seat).message()).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(outcome(seat).finalHash())
                    .hasSize(64)
                    .isEqualTo(outcome(finishers[0]).finalHash());
            assertThat(outcome(seat).isConfirmed())
                    .as("confirmed for seat " + seat)
                    .isTrue();
        }
    }

    void assertNobodyWasAbsent() {
        for (int seat = 0; seat < peers.size(); seat++) {
            assertThat(events(seat, MatchEvent.Type.ABSENT)).isEmpty();
        }
    }
}
