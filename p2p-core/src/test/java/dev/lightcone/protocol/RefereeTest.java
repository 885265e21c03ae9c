package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.KickPolicy;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.SeatStatus.Presence;
import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.replay.Replay;
import dev.lightcone.testing.LinkConditions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefereeTest {
    private static final Rules RULES = Table.RULES.withLength(600);

    @TempDir
    Path folder;

    private static Table<Tally> table(Rules rules, int roundTripMs) {
        return new Table<>(rules, Tally::new, roundTripMs).refereed();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 12})
    void playersFinishInAgreementWithoutAStall(int prediction) {
        Table<Tally> table =
                table(RULES.withSeats(3).withPrediction(prediction), 60).start();
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
        for (int seat = 0; seat < 3; seat++) {
            assertThat(table.match(seat).stats().stalledTicks()).isZero();
            assertThat(table.match(seat).stats().rejectedPackets()).isZero();
            assertThat(table.match(seat).stats().meanInputDelay())
                    .isBetween(prediction == 0 ? 4.0 : 0, prediction == 0 ? 5.0 : 0);
            assertThat(table.match(seat).referee())
                    .contains(table.network
                            .fabric()
                            .signer(table.referee.address())
                            .key()
                            .fingerprint());
        }
        assertThat(table.peer(0).bytesSentTo(table.peer(1))).isZero();
        table.play(1000);
        assertThat(table.referee.server().rooms()).isZero();
        assertThat(table.referee.server().droppedPackets()).isZero();
    }

    @Test
    void aFarPlayerDelaysOnlyItself() {
        Table<Tally> near = table(RULES.withSeats(3), 40).start();
        near.finishInAgreement();
        Table<Tally> table = table(RULES.withSeats(3), 40);
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        Node<Tally> far = table.knock(0, Options.defaults());
        table.referee.setConditions(far, LinkConditions.roundTrip(ofMillis(400)));
        table.peers.add(far);
        table.finishInAgreement();
        for (int seat = 0; seat < 2; seat++) {
            assertThat(table.match(seat).stats().stalledTicks()).isZero();
            assertThat(table.match(seat).stats().meanInputDelay())
                    .isBetween(2.0, near.match(seat).stats().meanInputDelay() + 0.5);
        }
        assertThat(far.match().stats().meanInputDelay()).isBetween(24.0, 27.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 230, 245, 480})
    void theSpectatorsSheetNeverKeepsAReturningPlayerFromItsOwn(int roundTripMs) {
        Table<Tally> table = table(RULES.withSpectators(1).withLength(6000), roundTripMs)
                .start()
                .play(1000);
        for (int i = 0; i < 5; i++) {
            table.match(1).close();
            table.play(1000 + 20 * i).peer(1).restart(table.peer(0));

            assertThat(table.await("the sheet", () -> table.match(1).seat() >= 0))
                    .isLessThan(ofMillis(5L * roundTripMs));
            table.awaitPresence(1, 1, Presence.PRESENT);
        }
    }

    @Test
    void aFrozenPlayerStallsNobodyAndComesBackWithItsStateAndItsCommands() {
        Table<Tally> table = table(RULES, 40).start().play(1000);
        table.match(1).submit(Tally.number(1));
        table.peer(1).freeze(ofSeconds(3));
        table.play(2000);
        assertThat(table.match(0).status(1).presence()).isEqualTo(Presence.ABSENT);
        assertThat(table.match(0).status(1).health()).isEqualTo(SeatStatus.Health.SILENT);
        table.match(1).submit(Tally.number(2));
        table.finishInAgreement();
        assertThat(table.events(0, MatchEvent.Type.ABSENT))
                .singleElement()
                .extracting(MatchEvent::reason)
                .isEqualTo(MatchEvent.Reason.SILENT);
        assertThat(table.events(1, MatchEvent.Type.PRESENT)).hasSize(1);
        assertThat(table.match(0).stats().stalledTicks()).isZero();
        assertThat(table.match(1).stats().restores()).isZero();
        assertThat(table.match(0).game().commands.get(1)).containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyCommandRunsOnceAndInOrderOnABadLine(long seed) {
        LinkConditions bad = LinkConditions.roundTrip(ofMillis(120))
                .withJitter(ofMillis(40))
                .withLoss(0.15)
                .withDuplicates(0.05)
                .withReordering(0.05);
        Table<Tally> table = new Table<>(seed, Table.RULES.withLength(1800).withPrediction(8), Tally::new, bad)
                .refereed()
                .start();
        for (int i = 0; i < 200; i++) {
            ByteBuffer command =
                    ByteBuffer.allocate(i % 50 == 7 ? 32 * 1024 : 4).putInt(0, i);
            assertThat(table.match(1).submit(command)).isTrue();
            assertThat(table.match(1).pendingCommands()).contains(command);
            if (i == 100) {
                table.isolate(1);
            } else if (i == 140) {
                table.network.heal();
            }
            table.play(50);
        }
        table.finishInAgreement();
        assertThat(table.match(0).game().commands.get(1))
                .isEqualTo(IntStream.range(0, 200).boxed().toList());
        assertThat(table.match(1).pendingCommands()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 20})
    void aLateJoinerAndARestartedPlayerLoadWhatThePlayersHave(int checkpointSeconds) {
        Rules rules = Table.RULES.withLength(6000).withSeats(3).withCheckpointInterval(ofSeconds(checkpointSeconds));
        Table<Tally> table = table(rules, 40).start(2).play(85_000);
        table.peers.add(table.knock(0, Options.defaults().withProfile(Profile.named("Late"))));
        assertThat(table.awaitPresence(0, 2, Presence.PRESENT)).isLessThan(ofSeconds(3));
        assertThat(table.match(0).status(2).profile().name()).isEqualTo("Late");
        table.peer(1).restart(table.peer(0));
        table.awaitPresence(0, 1, Presence.ABSENT);
        assertThat(table.awaitPresence(0, 1, Presence.PRESENT)).isLessThan(ofSeconds(3));
        table.finishInAgreement();
        assertThat(table.match(2).stats().restores()).isOne();
        assertThat(table.match(0).stats().stalledTicks()).isZero();
    }

    @Test
    void ticksOfSeveralPacketsAreRepeatedAgainstLossToo() {
        LinkConditions lossy = LinkConditions.roundTrip(ofMillis(100)).withLoss(0.05);
        Table<Tally> table = new Table<>(1, RULES.withSeats(10), Tally::new, lossy)
                .refereed()
                .start();
        ByteBuffer input = ByteBuffer.allocate(128);
        table.peers.forEach(peer -> peer.setBot(match -> match.input(input.putInt(0, input.getInt(0) + 1))));
        table.finishInAgreement();
        assertThat(table.peers.stream()
                        .mapToDouble(it -> it.match().stats().stalledTicks())
                        .average()
                        .orElseThrow())
                .isLessThan(12);
    }

    @Test
    void anEarlyRestartPlaysTheMatchFromItsStart() {
        Table<Tally> table = table(RULES, 40).start().play(3000);
        table.peer(0).restart(table.peer(1));
        table.finishInAgreement();
        assertThat(table.match(0).stats().restores()).isZero();
        assertThat(table.events(1, MatchEvent.Type.ABSENT))
                .singleElement()
                .extracting(MatchEvent::reason)
                .isEqualTo(MatchEvent.Reason.RESTARTED);
    }

    @Test
    void theGameEndsTheMatchWithItsResult() {
        Table<Tally> table = table(Table.RULES, 80).start().play(2300);
        table.match(1).submit(Tally.number(Tally.END));
        table.finishInAgreement();
        assertThat(table.outcome(0).result()).isEqualTo(Tally.number(1));
        assertThat(table.outcome(0).isContested()).isFalse();
    }

    @Test
    void aTurnClosesOnceAllHaveEndedItOrTheirTimeIsUp() {
        Table<Tally> table = table(Rules.turnBased("test/1", ofSeconds(5)).withLength(3), 40)
                .start()
                .play(200);
        assertThat(table.match(0).isThinking()).isTrue();
        table.match(0).submit(Tally.number(5));
        table.match(0).endTurn();
        table.match(0).submit(Tally.number(6));
        table.play(1000);
        assertThat(table.match(0).isThinking()).isFalse();
        assertThat(table.match(0).tick()).isZero();
        assertThat(table.match(0).status(1).waitingFor()).isEqualTo(SeatStatus.Wait.COMMITMENT);
        table.match(1).endTurn();
        table.play(100);
        assertThat(table.match(1).game().commands.get(0)).containsExactly(5);
        assertThat(table.await("the next turn", () -> table.match(0).tick() == 2))
                .isBetween(ofMillis(4900), ofMillis(5100));
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
        assertThat(table.match(1).game().commands.get(0)).containsExactly(5, 6);
    }

    @Test
    void aPlayerThatRestartsInATurnGetsToPlayIt() {
        Table<Tally> table = table(Rules.turnBased("test/1", ofSeconds(20)).withLength(4), 40)
                .start()
                .play(45_000);
        table.peer(1).restart(table.peer(0));
        table.await("its turn", () -> table.match(1).isThinking());
        assertThat(table.match(1).tick()).isEqualTo(2);
        table.match(1).submit(Tally.number(9));
        table.finishInAgreement();
        assertThat(table.match(0).game().commands.get(1)).containsExactly(9);
    }

    @Test
    void aGameMayTakeLongToLoad() {
        AtomicReference<Table<Tally>> self = new AtomicReference<>();
        Table<Tally> table = new Table<>(
                        RULES.withLength(60),
                        setup -> {
                            self.get().peers.forEach(peer -> peer.freeze(ofSeconds(20)));
                            return new Tally(setup);
                        },
                        40)
                .refereed();
        self.set(table);
        table.start().finishInAgreement();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void oneThatRestoresInAnOpenTurnGetsToPlayIt(int checkpointSeconds) {
        Rules rules = Rules.turnBased("test/1", ofSeconds(600))
                .withLength(7)
                .withCheckpointInterval(ofSeconds(checkpointSeconds));
        Table<Tally> table = table(rules, 40).start();
        for (int turn = 0; turn < 6; turn++) {
            table.play(turn == 5 ? 35_000 : 200)
                    .peers
                    .forEach(peer -> peer.match().endTurn());
        }
        table.play(200).peer(1).restart(table.peer(0));
        assertThat(table.await("its turn", () -> table.match(1).isThinking())).isLessThan(ofSeconds(2));
        assertThat(table.match(1).stats().restores()).isOne();
        table.peers.forEach(peer -> peer.match().endTurn());
        table.finishInAgreement();
    }

    @Test
    void withoutCheckpointsOneMayStillComeBackInAPause() {
        Table<Tally> table = table(RULES.withLength(2100).withCheckpointInterval(Duration.ZERO), 40)
                .start()
                .play(32_100);
        table.match(0).pause(ofSeconds(5));
        table.play(200).peer(1).restart(table.peer(0));
        table.await("its return", () -> table.events(0, MatchEvent.Type.PRESENT).size() == 1);
        assertThat(table.match(1).isPaused()).isTrue();
        table.finishInAgreement();
    }

    @Test
    void aPartyThatLooksAtTheResultForAWhilePlaysOnAtOnceWithoutItsHost() {
        Table<Tally> table = table(Table.RULES.withLength(30).withSeats(3), 40);
        IntStream.range(0, 3).forEach(seat -> table.sit(Options.defaults().withRematch(true)));
        table.finishInAgreement();
        table.match(0).close();
        table.play(12_000);
        assertThat(table.peer(1).rematch() && table.peer(2).rematch()).isTrue();
        assertThat(table.await("the start", () -> table.match(1).isPlaying())).isLessThan(ofSeconds(3));
        table.finishInAgreement(1, 2);

        table.referee.start();
        assertThat(table.peer(1).rematch()).isTrue();
        assertThat(table.awaitEnd(table.peer(1), Outcome.Kind.UNREACHABLE)).contains("referee");
    }

    @Test
    void aPauseStopsEverybodyWithinItsBudget() {
        Table<Tally> table =
                table(RULES.withPauseLimit(ofSeconds(3)), 40).start().play(1000);
        assertThat(table.match(1).pause(ofSeconds(10))).isTrue();
        table.play(500);
        long tick = table.match(0).tick();
        table.play(2000);
        assertThat(table.match(0).isPaused()).isTrue();
        assertThat(table.match(0).tick())
                .isEqualTo(tick)
                .isEqualTo(table.match(1).tick());
        table.play(1000);
        assertThat(table.match(0).isPaused()).isFalse();
        assertThat(table.match(1).pause(ofSeconds(1))).isFalse();
        table.finishInAgreement();
        assertThat(table.events(0, MatchEvent.Type.PAUSED))
                .singleElement()
                .extracting(MatchEvent::seat)
                .isEqualTo(1);
        assertThat(table.events(0, MatchEvent.Type.RESUMED)).hasSize(1);
        assertThat(table.match(0).stats().stalledTicks()).isLessThan(1);
    }

    @Test
    void chatReachesAllInTheLobbyAndInTheMatch() {
        Table<Tally> table = table(RULES.withSeats(3), 40);
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        assertThat(table.match(1).chat("before")).isTrue();
        table.start().play(500);
        assertThat(table.match(2).chat("during")).isTrue();
        table.play(500);
        assertThat(table.events(0, MatchEvent.Type.CHAT))
                .map(it -> it.seat() + it.text())
                .containsExactly("1before", "2during");
    }

    @Test
    void aKickedPlayerIsToldAndCantComeBackButASubstituteCan() {
        Table<Tally> table =
                table(RULES.withSeats(3).withKicks(KickPolicy.VOTE), 40).start().play(500);
        assertThat(table.lobby(0).kick(2)).isTrue();
        table.play(500);
        assertThat(table.events(1, MatchEvent.Type.MOTION))
                .singleElement()
                .extracting(MatchEvent::text)
                .asString()
                .contains("1 more must");
        table.lobby(1).kick(2);
        assertThat(table.awaitEnd(table.peer(2), Outcome.Kind.EVICTED)).contains("kicked");
        assertThat(table.events(0, MatchEvent.Type.ABSENT))
                .map(MatchEvent::text)
                .containsExactly("kicked");
        assertThat(table.events(0, MatchEvent.Type.FREED))
                .singleElement()
                .extracting(MatchEvent::reason)
                .isEqualTo(MatchEvent.Reason.KICKED);
        table.peer(2).restart(table.peer(0));
        assertThat(table.awaitEnd(table.peer(2), Outcome.Kind.REFUSED)).contains("kicked");
        table.peers.set(2, table.knock(0, Options.defaults()));
        table.finishInAgreement();
    }

    @Test
    void theRemovalLimitEvicts() {
        Table<Tally> table = table(RULES.withRemovalLimit(1), 40).start().play(500);
        table.peer(1).freeze(ofSeconds(2));
        assertThat(table.awaitEnd(table.peer(1), Outcome.Kind.EVICTED)).contains("lateness");
        assertThat(table.match(0).status(1).presence()).isEqualTo(Presence.EVICTED);
        table.finishInAgreement(0);
    }

    @Test
    void aPartyPlaysAgainEvenWithoutItsHost() {
        Table<Tally> table = table(Table.RULES.withLength(120).withSeats(3), 40);
        IntStream.range(0, 3).forEach(seat -> table.sit(Options.defaults().withRematch(true)));
        table.finishInAgreement();
        String first = table.outcome(0).finalHash();
        table.peers.forEach(peer -> assertThat(peer.rematch()).isTrue());
        table.finishInAgreement();
        assertThat(table.outcome(0).finalHash()).isNotEqualTo(first);
        table.match(0).close();
        assertThat(table.peer(1).rematch() && table.peer(2).rematch()).isTrue();
        table.finishInAgreement(1, 2);
        assertThat(table.referee.log())
                .filteredOn(line -> line.contains("finished"))
                .hasSize(3);
    }

    @Test
    void aBotTakesASeatThroughTheReferee() {
        Table<Tally> table = table(RULES, 40);
        table.sit(Options.defaults());
        assertThat(table.match(0).addBot(Profile.named("Bot"), Table.fidget())).isTrue();
        table.finishInAgreement();
        assertThat(table.match(0).game().presentTicks).containsOnly(600);
    }

    @Test
    void aMinorityThatDiffersGetsAReportAndRestores() throws IOException {
        Table<Tally> table = table(RULES.withSeats(3), 40);
        IntStream.range(0, 3).forEach(seat -> table.sit(Options.defaults().withDesyncReports(folder)));
        table.start().match(2).game().glitchTick = 100;
        table.finishInAgreement();
        for (int seat = 0; seat < 3; seat++) {
            assertThat(table.events(seat, MatchEvent.Type.DESYNC))
                    .map(MatchEvent::seat)
                    .containsExactly(2);
        }
        String text = table.events(2, MatchEvent.Type.DESYNC).get(0).text();
        assertThat(Files.readString(Path.of(text.substring(text.indexOf("see ") + 4))))
                .contains("hash1");
        assertThat(table.match(2).stats().restores()).isOne();
        assertThat(table.match(0).stats().restores()).isZero();
    }

    @Test
    void aDifferenceIsNamedOnceThoughAnAbsentSeatHasYetToReport() {
        Table<Tally> table = table(RULES.withSeats(4), 40);
        IntStream.range(0, 4).forEach(seat -> table.sit(Options.defaults().withDesyncReports(folder)));
        table.start().match(2).game().glitchTick = 200;
        table.isolate(3);
        table.finishInAgreement(0, 1, 2);
        assertThat(table.events(2, MatchEvent.Type.DESYNC)).hasSize(1);
        assertThat(table.match(2).stats().restores()).isOne();
    }

    @Test
    void aDuelThatDiffersStopsWithAReport() {
        Table<Tally> table = table(RULES, 40);
        IntStream.range(0, 2).forEach(seat -> table.sit(Options.defaults().withDesyncReports(folder)));
        table.start().match(1).game().glitchTick = 100;
        assertThat(table.awaitEnd(table.peer(0), Outcome.Kind.OUT_OF_SYNC)).contains("report.txt");
        assertThat(table.awaitEnd(table.peer(1), Outcome.Kind.OUT_OF_SYNC)).contains("report.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"crashes", "closes", "restarts"})
    void whenTheRefereeGoesAllEndWithAReplayAndASaveThatResumes(String how) throws IOException {
        Table<Tally> table = table(RULES, 40);
        IntStream.range(0, 2)
                .forEach(seat -> table.sit(Options.defaults().withRecording(folder.resolve(seat + ".lcr"))));
        table.start().play(3500);
        switch (how) {
            case "crashes" -> table.referee.crash();
            case "closes" -> table.referee.close();
            default -> table.referee.start();
        }
        Duration waited = table.await("the end", () -> table.peers.stream().noneMatch(Node::isRunning));
        assertThat(waited).isLessThan(how.equals("crashes") ? ofSeconds(16) : ofMillis(500));
        for (int seat = 0; seat < 2; seat++) {
            assertThat(table.awaitEnd(table.peer(seat), Outcome.Kind.UNREACHABLE))
                    .contains("referee");
            try (Replay<Tally> replay = Replay.open(folder.resolve(seat + ".lcr"), "test/1", Tally::new)) {
                assertThat(replay.verify(progress -> {}))
                        .isEqualTo(table.outcome(seat).finalHash());
            }
        }

        table.referee.start();
        table.peer(1).resume(table.match(1).save().orElseThrow());
        table.peer(0).restart(table.peer(1));
        table.await("the lobby", () -> table.match(0).seat() >= 0);
        assertThat(table.lobby(0).knowsResumedState()).isTrue();
        table.finishInAgreement();
        assertThat(table.match(0).game().presentTicks).containsOnly(600);
    }

    @Test
    void aRefereeThatFreezesRemovesNobody() {
        Table<Tally> table = table(RULES.withPrediction(6), 40).start().play(2000);
        table.referee.freeze(ofSeconds(3));
        table.play(4000);
        table.match(0).submit(Tally.number(1));
        assertThat(table.await(
                        "the command",
                        () -> !table.match(0).game().commands.get(0).isEmpty()))
                .isLessThan(ofMillis(120));
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @Test
    void theClockWaitsWhileAllAreCutOff() {
        Table<Tally> table = table(RULES, 40).start().play(2000);
        table.isolate(0, 1);
        table.play(10_000);
        table.network.heal();
        table.finishInAgreement();
        assertThat(table.match(0).game().presentTicks[0]).isGreaterThan(550);
    }

    @Test
    void aGuestWaitsForItsRoomToOpenAndIsToldIfItNeverDoes() {
        Table<Tally> table = table(RULES, 40);
        Program<Tally> program =
                PeerProgram.of(RULES, Tally::new, Options.defaults().withPatience(ofSeconds(3)));
        Node.Room room = table.referee.newRoom();
        Node<Tally> early = table.network.add(program).join(room);
        Node<Tally> lost = table.network.add(program).join(table.referee.newRoom());
        table.play(2000).network.add(program).host(room);
        assertThat(table.awaitEnd(lost, Outcome.Kind.UNREACHABLE)).contains("no such room");
        table.await("the start", () -> early.match().isPlaying());
    }

    @Test
    void roomsAreApartAndLimited() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 40);
        table.referee = table.network
                .addReferee()
                .configure(new RefereeServer.Limits(2, 2, 1 << 24), null, it -> it)
                .start();
        table.start();
        Node.Room taken = table.peer(0).room();
        Program<Tally> program = PeerProgram.of(RULES, Tally::new, Options.defaults());
        Node<Tally> second = table.network.add(program).host(table.referee.newRoom());
        Node<Tally> guest = table.network.add(program).join(second);
        table.play(100);
        Node<Tally> third = table.network.add(program).host(table.referee.newRoom());
        Node<Tally> squatter = table.network.add(program).host(taken);
        Node<Tally> stranger =
                table.network.add(program).join(new Node.Room(taken.referee(), taken.name(), new byte[] {1}));
        Node<Tally> oneTooMany = table.network.add(program).join(taken);
        table.play(400);
        assertThat(List.of(third, squatter, stranger, oneTooMany)).noneMatch(Node::isRunning);
        assertThat(table.awaitEnd(third, Outcome.Kind.REFUSED)).contains("keeps 2 rooms");
        assertThat(table.awaitEnd(squatter, Outcome.Kind.REFUSED)).contains("taken");
        assertThat(table.awaitEnd(stranger, Outcome.Kind.REFUSED)).contains("password");
        assertThat(table.awaitEnd(oneTooMany, Outcome.Kind.REFUSED)).contains("full");
        table.finishInAgreement();
        table.awaitEnd(guest, Outcome.Kind.FINISHED);
        assertThat(guest.match().outcome().orElseThrow().finalHash())
                .isNotEqualTo(table.outcome(0).finalHash());
        assertThat(table.match(0).stats().stalledTicks()).isZero();
    }
}
