package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Perspective;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.replay.Replay;
import dev.lightcone.testing.LinkConditions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpectatorTest {
    private static final Rules RULES = Table.RULES.withLength(900).withSpectators(100);

    @TempDir
    Path folder;

    private static Table<Tally> table(Rules rules, boolean isRefereed) {
        Table<Tally> table = new Table<>(rules, Tally::new, 40);
        return isRefereed ? table.refereed() : table;
    }

    private static void assertSawTheEnd(Table<?> table, Node<?> spectator, int seat) {
        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
        assertThat(spectator.match().outcome().orElseThrow().finalHash())
                .isEqualTo(table.outcome(seat).finalHash());
        assertThat(spectator.events()).noneMatch(event -> event.type() == MatchEvent.Type.WARNING);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneThatComesBeforeTheStartSeesTheLobbyAndEveryTick(boolean isRefereed) throws IOException {
        Table<Tally> table = table(RULES.withSeats(3).withPrediction(8), isRefereed);
        table.sit(Options.defaults().withProfile(Profile.named("Host")));
        table.sit(Options.defaults());
        Node<Tally> spectator = table.spectator(Options.defaults().withRecording(folder.resolve("seen.lcr")))
                .watch(table.peer(1));
        Match<Tally> match = spectator.match();
        table.play(20_000);
        assertThat(match.phase()).isEqualTo(Match.Phase.LOBBY);
        assertThat(match.lobby().players()).first().extracting(Profile::name).isEqualTo("Host");

        table.start().play(3000);
        assertThat(match.isSpectator()).isTrue();
        assertThat(match.seat()).isEqualTo(-1);
        assertThat(match.referee()).isEqualTo(table.match(0).referee());
        assertThat(table.match(0).tick() - match.tick()).isBetween(10L, 40L);
        assertThat(match.submit(Tally.number(1))
                        || match.chat("psst")
                        || match.pause(ofSeconds(1))
                        || match.lobby().kick(1))
                .isFalse();
        match.setViewpoint(2);
        assertThat(Perspective.of(match).player(2)).isZero();
        assertThatThrownBy(() -> match.setViewpoint(3)).isInstanceOf(IllegalArgumentException.class);

        table.finishInAgreement();
        assertSawTheEnd(table, spectator, 0);
        assertThat(match.outcome().orElseThrow().isConfirmed()).isTrue();
        assertThat(match.stats().restores()).isZero();
        try (Replay<Tally> replay = Replay.open(folder.resolve("seen.lcr"), "test/1", Tally::new)) {
            assertThat(replay.verify(progress -> {})).isEqualTo(table.outcome(0).finalHash());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneFromTheLobbyMissesNothingThoughItsMachineIsSlowToStart(boolean isRefereed) {
        Table<Tally> table = new Table<>(RULES.withLength(4200), Ticking::new, 40);
        (isRefereed ? table.refereed() : table).sit(Options.defaults());
        Node<Tally> spectator = table.watch(table.peer(0));
        Match<Tally> match = spectator.match();
        List<Long> heard = new ArrayList<>();
        spectator.setListener(new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {}

            @Override
            public void onEffect(long tick, Object effect) {
                heard.add(tick);
            }
        });
        table.play(1000).sit(Options.defaults());

        table.await("the draw", () -> match.phase() != Match.Phase.LOBBY);
        spectator.freeze(ofMillis(900));
        table.await("a game", match::isPlaying);
        assertThat(match.tick()).isLessThan(3);
        spectator.freeze(ofMillis(500));
        for (int i = 0; i < 100; i++) {
            long tick = match.tick();
            table.play(50);
            assertThat(match.tick() - tick).isLessThan(10);
        }
        table.play(50_000);

        assertThat(table.match(0).tick() - match.tick()).isBetween(10L, 40L);
        assertThat(heard).isEqualTo(LongStream.range(0, match.tick()).boxed().toList());
    }

    @Test
    void itShufflesItsStepsIfItsEnvironmentAsks() {
        Table<Walkers> table = new Table<>(RULES.withSeats(3), Walkers.at(-Walkers.FAR, 0, Walkers.FAR), 40).start();
        List<List<Integer>> orders = Stream.of(false, false, true)
                .map(shuffles -> {
                    List<Integer> order = new ArrayList<>();
                    Program<Walkers> watching = Program.watching(
                            table.rules,
                            setup -> new Walkers(setup, -Walkers.FAR, 0, Walkers.FAR) {
                                @Override
                                public void step(Turn turn) {
                                    order.add(turn.actor(0));
                                    super.step(turn);
                                }
                            },
                            Options.defaults());
                    table.network
                            .<Walkers>add((it, isHost) -> watching.start(
                                    new Environment(
                                            it.transport(),
                                            it.signer(),
                                            it.clock(),
                                            it.entropy(),
                                            it.storage(),
                                            shuffles),
                                    isHost))
                            .watch(table.peer(0));
                    return order;
                })
                .toList();
        table.play(2000);

        assertThat(orders.get(1).subList(0, 100))
                .isEqualTo(orders.get(0).subList(0, 100))
                .isNotEqualTo(orders.get(2).subList(0, 100));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itsTicksComeAsSteadilyAsAPlayers(boolean isRefereed) {
        Table<Tally> table = table(RULES, isRefereed).start();
        Match<Tally> match = table.watch(table.peer(0)).match();
        table.play(3000);
        for (int i = 0; i < 100; i++) {
            long tick = match.tick();
            table.play(50);
            assertThat(match.tick() - tick).isBetween(2L, 4L);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aLateOneRestoresThroughAPlayerARefereeOrAnotherSpectator(int checkpointSeconds) {
        for (boolean isRefereed : new boolean[] {false, true}) {
            Table<Tally> table = table(
                            RULES.withLength(4800).withCheckpointInterval(ofSeconds(checkpointSeconds)), isRefereed)
                    .start()
                    .play(35_000);
            Node<Tally> first = isRefereed
                    ? table.spectator(Options.defaults()).watch(table.peer(0).room())
                    : table.watch(table.peer(0));
            Node<Tally> second = table.watch(table.peer(1));
            table.play(35_000);
            Node<Tally> third = table.watch(first);
            assertThat(table.await("a game", () -> third.match().isPlaying())).isLessThan(ofSeconds(3));
            table.finishInAgreement();
            for (Node<Tally> spectator : List.of(first, second, third)) {
                assertSawTheEnd(table, spectator, 0);
                assertThat(spectator.match().stats().restores()).isOne();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsKeptBehindByTheRulesAndStillSeesTheEnd(boolean isRefereed) {
        Table<Tally> table = table(RULES.withLength(6000).withSpectatorDelay(ofSeconds(20)), isRefereed)
                .start();
        Node<Tally> early = table.watch(table.peer(0));
        table.play(70_000);
        Node<Tally> late = table.watch(table.peer(1));
        Node<Tally> second = table.watch(early);
        table.play(3000);
        for (Node<Tally> spectator : List.of(early, late, second)) {
            assertThat(table.match(0).tick() - spectator.match().tick()).isBetween(1200L, 1260L);
        }
        table.finishInAgreement();
        assertThat(table.await("the end", () -> !early.isRunning())).isBetween(ofSeconds(19), ofSeconds(22));
        List.of(early, late, second).forEach(spectator -> assertSawTheEnd(table, spectator, 0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theRulesSayHowManyMayWatch(boolean isRefereed) {
        Table<Tally> none = table(Table.RULES, isRefereed).start();
        assertThat(none.awaitEnd(none.watch(none.peer(0)), Outcome.Kind.REFUSED))
                .contains("no spectators");

        Table<Tally> table = table(RULES.withSpectators(7), isRefereed).start();
        List<Node<Tally>> crowd =
                IntStream.range(0, 9).mapToObj(i -> table.watch(table.peer(0))).toList();
        table.play(4000);
        assertThat(crowd).filteredOn(Node::isRunning).hasSize(7);
        Node<Tally> inside = crowd.stream().filter(Node::isRunning).findFirst().orElseThrow();
        for (Node<Tally> contact : List.of(table.peer(1), inside)) {
            Node<Tally> extra = table.watch(contact);
            assertThat(table.await("a refusal", () -> !extra.isRunning())).isLessThan(ofMillis(200));
            assertThat(table.awaitEnd(extra, Outcome.Kind.REFUSED)).contains("allows 7");
        }
        inside.match().close();
        table.play(4000);
        Node<Tally> next = table.watch(table.peer(1));
        table.finishInAgreement();
        assertSawTheEnd(table, next, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneWhoseSourceGoesFindsAnother(boolean isRefereed) {
        Table<Tally> table =
                table(RULES.withLength(1800).withSeats(3), isRefereed).start();
        Node<Tally> first = isRefereed
                ? table.spectator(Options.defaults()).watch(table.peer(0).room())
                : table.watch(table.peer(0));
        table.play(1000);
        Node<Tally> second = table.watch(first);
        table.play(1000);
        Node<Tally> third = table.watch(second);
        table.play(2000);
        second.crash();
        table.play(5000);
        assertThat(table.match(1).tick() - third.match().tick()).isLessThan(60);
        assertThat(third.match().stats().restores()).isZero();
        table.peer(0).crash();
        table.finishInAgreement(1, 2);
        assertSawTheEnd(table, first, 1);
        assertSawTheEnd(table, third, 1);
        assertThat(third.events()).anyMatch(event -> event.type() == MatchEvent.Type.ABSENT && event.seat() == 0);
    }

    @Test
    void itFollowsItsContactToALateJoinerThatItHasNotHeardOf() {
        Table<Tally> table = table(RULES.withLength(1800), false).start(1);
        Node<Tally> first = table.watch(table.peer(0));
        table.play(1000);
        Node<Tally> second = table.watch(first);
        table.play(1000);
        second.freeze(ofSeconds(12));
        table.play(3000);
        table.peers.add(table.knock(0, Options.defaults()));
        table.play(3000).match(0).close();
        table.finishInAgreement(1);
        assertSawTheEnd(table, second, 1);
    }

    @Test
    void oneThatIsReferredAndThenTakenOnOutlivesItsContact() {
        Table<Tally> table = table(RULES.withLength(1800).withSeats(3), false).start();
        List<Node<Tally>> fed =
                Stream.generate(() -> table.watch(table.peer(0))).limit(4).toList();
        table.play(2000);
        Node<Tally> late = table.spectator(Options.defaults());
        table.network.setConditions(table.peer(0), late, LinkConditions.roundTrip(ofMillis(800)));
        late.watch(table.peer(0));
        table.await("the referral", () -> table.peer(0).packetsSentTo(late) > 0);
        fed.forEach(it -> it.match().close());
        table.play(1200).peer(0).crash();
        table.finishInAgreement(1, 2);
        assertSawTheEnd(table, late, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 50})
    void oneThatFallsBehindCatchesUpOrRestores(int seconds) {
        Table<Tally> table = table(RULES.withLength(4200), false).start();
        Node<Tally> spectator = table.watch(table.peer(0));
        table.play(2000);
        spectator.freeze(ofSeconds(seconds));
        table.play(seconds * 1000 + 4000);
        assertThat(table.match(0).tick() - spectator.match().tick()).isLessThan(60);
        assertThat(spectator.match().stats().restores()).isEqualTo(seconds > 30 ? 1 : 0);
        table.finishInAgreement();
        assertSawTheEnd(table, spectator, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeBacklogOfTheDelayArrivesThoughThePlayersGoOnToARematch(boolean isRefereed) {
        Table<Tally> table = new Table<>(RULES.withLength(600).withSpectatorDelay(ofSeconds(60)), Tally::new, 200);
        table = isRefereed ? table.refereed() : table;
        ByteBuffer command = ByteBuffer.allocate(400);
        for (int seat = 0; seat < 2; seat++) {
            table.sit(Options.defaults().withRematch(true))
                    .setPollInterval(ofMillis(16))
                    .setBot(match -> match.submit(command.putInt(4, (int) match.tick())));
        }
        Node<Tally> spectator = isRefereed
                ? table.spectator(Options.defaults()).watch(table.peer(0).room())
                : table.watch(table.peer(0));
        table.finishInAgreement();
        String hash = table.outcome(0).finalHash();
        table.peers.forEach(Node::rematch);
        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
        assertThat(spectator.match().outcome().orElseThrow().finalHash()).isEqualTo(hash);
    }

    @Test
    void itFollowsItsSourceThroughARestore() {
        Table<Tally> table = table(RULES.withSeats(3), false);
        IntStream.range(0, 3).forEach(seat -> table.sit(Options.defaults().withDesyncReports(folder)));
        Node<Tally> spectator = table.start().watch(table.peer(2));
        table.play(3000);
        table.isolate(1);
        table.play(3000);
        table.network.heal();
        table.match(2).game().glitchTick = table.match(2).tick() + 60;
        table.finishInAgreement();
        assertThat(table.match(2).stats().restores()).isPositive();
        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
        assertThat(spectator.match().outcome().orElseThrow().finalHash())
                .isEqualTo(table.outcome(0).finalHash());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itSeesTurnsAndPauses(boolean isRefereed) {
        Table<Tally> turns = table(
                        Rules.turnBased("test/1", ofSeconds(8)).withLength(3).withSpectators(1), isRefereed)
                .start();
        Node<Tally> patient = turns.watch(turns.peer(0));
        turns.play(9000);
        assertThat(patient.match().tick()).isOne();
        turns.finishInAgreement();
        assertSawTheEnd(turns, patient, 0);

        Table<Tally> table = table(RULES, isRefereed).start();
        Node<Tally> spectator = table.watch(table.peer(0));
        table.play(2000).match(1).pause(ofSeconds(30));
        table.play(20_000);
        assertThat(spectator.match().isPaused()).isTrue();
        assertThat(spectator.match().tick()).isEqualTo(table.match(0).tick());
        table.finishInAgreement();
        assertSawTheEnd(table, spectator, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsToldWhenThePlayersHaveGone(boolean isRefereed) {
        Table<Tally> table = table(Table.RULES.withSpectators(1), isRefereed).start();
        Node<Tally> spectator = table.watch(table.peer(0));
        table.play(3000).peers.forEach(peer -> peer.match().close());
        assertThat(table.await("the end", () -> !spectator.isRunning())).isLessThan(ofSeconds(17));
        table.awaitEnd(spectator, Outcome.Kind.UNREACHABLE);
        assertThat(spectator.match().outcome().orElseThrow().ticks()).isGreaterThan(150);
    }

    @Test
    void itIsToldAtOnceWhenItsRefereeShutsDownAndSeesWhatItHas() {
        Table<Tally> table = table(RULES, true).start();
        Node<Tally> spectator =
                table.spectator(Options.defaults()).watch(table.peer(0).room());
        table.play(3000).referee.close();
        assertThat(table.await("the end", () -> !spectator.isRunning())).isLessThan(ofSeconds(1));
        assertThat(table.awaitEnd(spectator, Outcome.Kind.UNREACHABLE)).contains("shut down");
        assertThat(spectator.match().tick()).isGreaterThan(table.match(0).tick() - 17);
    }

    @Test
    void aHundredInATreeCostThePlayersNothingEvenIfSomeFreeze() {
        Table<Tally> alone = table(RULES, false).start();
        alone.finishInAgreement();
        Table<Tally> table = table(RULES, false).start();
        List<Node<Tally>> crowd = IntStream.range(0, 100)
                .mapToObj(i -> table.watch(table.peer(0)).setPollInterval(ofMillis(16)))
                .toList();
        table.play(5000);
        assertThat(crowd).allMatch(it -> it.match().isPlaying());
        assertThat(crowd).filteredOn(it -> table.peer(0).packetsSentTo(it) > 20).hasSize(4);
        for (int i = 0; i < 100; i += 9) {
            crowd.get(i).freeze(ofSeconds(3));
            crowd.get(i == 99 ? 1 : i + 4).setPollInterval(ofMillis(250));
        }
        table.finishInAgreement();
        for (int seat = 0; seat < 2; seat++) {
            assertThat(table.match(seat).stats().stalledTicks()).isZero();
            assertThat(table.match(seat).stats().meanInputDelay())
                    .isEqualTo(alone.match(seat).stats().meanInputDelay());
        }
        crowd.forEach(spectator -> assertSawTheEnd(table, spectator, 0));
    }

    private static final class Ticking extends Tally {
        Ticking(Setup setup) {
            super(setup);
        }

        @Override
        public void step(Turn turn) {
            super.step(turn);
            turn.emit("tick");
        }
    }
}
