package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.Route;
import dev.lightcone.internal.time.Time;
import dev.lightcone.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded faults and whims before tick 0, in a first lobby, a rematch's and a resumed match's. Then all is calm, and
 * everyone must either play to one end, or have been told a true reason.
 */
class LobbySeedsTest {
    private static final Options OPTIONS =
            Options.defaults().withReady(false).withRematch(true).withLoadTimeout(ofSeconds(10));

    private enum Occasion {
        FIRST,
        REMATCH,
        RESUMED
    }

    private final Set<Node<Tally>> kicked = new HashSet<>();
    private final Set<Node<Tally>> freed = new HashSet<>();
    private final Set<Node<Tally>> troubled = new HashSet<>();
    private final List<String> strikes = new ArrayList<>();
    private final Map<Node<Tally>, Duration> outages = new HashMap<>();
    private Table<Tally> table;
    private Occasion occasion;
    private Dice dice;

    static LongStream seeds() {
        return LongStream.iterate(Long.getLong("lightcone.lobbySeed", 1), seed -> seed + 1)
                .limit(Long.getLong("lightcone.lobbySeeds", 24));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyonePlaysOrIsToldWhyNot(long seed) {
        dice = new Dice(seed);
        occasion = Occasion.values()[(int) (seed % 3)];
        gather(seed);
        for (int faults = dice.between(1, 12); faults > 0 && isGathering(); faults--) {
            strike(dice.oneOf(table.peers.subList(1, table.peers.size())));
            table.play(dice.oneOf(0, 20, 100, 400, 3000));
        }

        table.play(15_000);
        for (int second = 0; second < 120; second++) {
            table.peers.stream().filter(Node::isRunning).map(Node::match).forEach(this::hurry);
            table.play(1000);
        }

        table.peers.forEach(this::judge);
    }

    private void gather(long seed) {
        int players = dice.between(2, 5);
        LinkConditions line =
                LinkConditions.roundTrip(ofMillis(dice.oneOf(10, 80, 250))).withLoss(dice.oneOf(0, 5, 20) / 100.0);
        table = new Table<>(
                seed,
                Rules.realTime("test/1", 20)
                        .withRevealTimeout(ofSeconds(3))
                        .withSeats(players)
                        .withLength(600),
                Tally::new,
                line);
        IntStream.range(0, players).forEach(unused -> table.sit(OPTIONS.withPlayers(players)));
        if (occasion != Occasion.FIRST) {
            table.peers.forEach(peer -> peer.match().lobby().setReady(true));
            table.start();
        }
        if (occasion == Occasion.REMATCH) {
            table.match(0).submit(Tally.number(Tally.END));
            table.playToEnd();
            assertThat(table.peers).allMatch(Node::rematch);
        } else if (occasion == Occasion.RESUMED) {
            table.play(3000).peers.forEach(Node::crash);
            table.peer(0).resume(table.match(players - 1).save().orElseThrow());
            table.peers.stream().skip(1).forEach(peer -> peer.restart(table.peer(0)));
        }
        table.peers.forEach(peer -> peer.match().lobby().setReady(dice.chance(0.9)));
    }

    private boolean isGathering() {
        return table.match(0).isOpen() && !table.match(0).isPlaying();
    }

    private void strike(Node<Tally> guest) {
        Duration length = ofMillis(dice.oneOf(200, 2000, 6000, 12_000));
        Lobby room = table.lobby(0);
        int seat = IntStream.range(0, table.rules.seats())
                .filter(it -> guest.match().seat() >= 0
                        && table.match(0).status(it).fingerprint().equals(fingerprint(guest)))
                .findFirst()
                .orElse(-1);
        int kind = dice.between(0, 10);
        strikes.add(table.network.nowNs() / Time.MS + " ms: " + kind + " for " + length + " on " + guest);
        if (kind <= 2) {
            outages.merge(guest, length, Duration::plus);
        }
        if (kind <= 4) {
            troubled.add(guest);
        }
        switch (kind) {
            case 0 -> {
                List<Route> cut = table.network.partition(List.of(guest));
                table.network.after(length, () -> cut.forEach(Route::mend));
            }
            case 1 -> guest.freeze(length);
            case 2 -> guest.sleep(length);
            case 3 -> guest.crash();
            case 4 -> guest.restart(table.peer(0));
            case 5 -> guest.match().close();
            case 6 -> {
                troubled.add(guest);
                guest.match().lobby().setProfile(Profile.named("Take " + dice.below(100)));
            }
            case 7 -> {
                if (room.kick(seat)) {
                    kicked.add(guest);
                }
            }
            case 8 -> {
                if (room.free(seat)) {
                    freed.add(guest);
                }
            }
            case 9 -> {
                if (occasion != Occasion.RESUMED) {
                    room.swap(0, table.rules.seats() - 1);
                }
            }
            default -> room.start();
        }
    }

    private String fingerprint(Node<?> peer) {
        return table.network.fabric().signer(peer.address()).key().fingerprint();
    }

    private void hurry(Match<?> match) {
        Lobby lobby = match.lobby();
        if (match.phase() == Match.Phase.LOBBY && !lobby.isReady(match.seat())) {
            lobby.setReady(true);
        }
        if (match.phase() == Match.Phase.LOBBY && match.seat() == lobby.hostSeat()) {
            lobby.start();
        }
    }

    private void judge(Node<Tally> peer) {
        assertThat(Peer.counters(peer.match()).firstBug()).isNull();
        String story = peer + ", " + occasion + ", " + strikes + ": " + peer.events();
        assertThat(peer.isRunning()).as(story).isFalse();
        Outcome outcome = peer.match().outcome().orElse(null);
        if (outcome == null || outcome.kind() == Outcome.Kind.LEFT) {
            return;
        }
        if (outcome.kind() == Outcome.Kind.FINISHED) {
            assertThat(kicked).as(story).doesNotContain(peer);
            assertThat(outcome.finalHash()).as(story).isEqualTo(table.outcome(0).finalHash());
        } else if (outcome.message().contains("kicked")) {
            assertThat(kicked).as(story).contains(peer);
        } else if (outcome.message().contains("seat away")) {
            assertThat(freed).as(story).contains(peer);
        } else if (outcome.kind() == Outcome.Kind.UNREACHABLE) {
            assertThat(outages.get(peer)).as(story).isGreaterThanOrEqualTo(OPTIONS.patience());
        } else {
            assertThat(troubled).as(story).contains(peer);
            assertThat(outcome.message())
                    .as(story)
                    .containsPattern("called off 3 draws|stopped waiting for this peer|has finished");
        }
    }
}
