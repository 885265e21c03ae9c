package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.GameFactory;
import dev.lightcone.KickPolicy;
import dev.lightcone.LightconeException;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SavedMatch;
import dev.lightcone.SeatStatus;
import dev.lightcone.Turn;
import dev.lightcone.internal.save.Saved;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.replay.Replay;
import dev.lightcone.testing.LinkConditions;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Saving a match, and going on with it another day. */
class ResumeTest {
    private static final Rules RULES = Table.RULES.withSeats(3).withLength(900);

    @TempDir
    Path folder;

    static Stream<Arguments> matches() {
        GameFactory<Tally> plain = Tally::new;
        GameFactory<Walkers> spatial = Walkers.at(0, 50, Walkers.FAR);
        return Stream.of(
                Arguments.of(RULES, plain),
                Arguments.of(RULES.withPrediction(12), plain),
                Arguments.of(RULES, spatial),
                Arguments.of(RULES.withPrediction(12), spatial),
                Arguments.of(
                        Rules.turnBased("test/1", ofMillis(300)).withSeats(3).withLength(40), plain));
    }

    @ParameterizedTest
    @MethodSource("matches")
    void anyPlayerHostsWhatAnotherSavedAndAllGetTheirSeatsBack(Rules rules, GameFactory<? extends Tally> game)
            throws IOException {
        Table<? extends Tally> table = new Table<>(rules, game, 60);
        for (int seat = 0; seat < 3; seat++) {
            table.sit(Options.defaults()
                    .withProfile(Profile.named("P" + seat))
                    .withRecording(folder.resolve(seat + ".lcr")));
        }
        table.start().match(1).submit(Tally.number(7));
        long seed = table.play(6150).match(0).setup().seed();
        table.match(1).save().orElseThrow().write(folder.resolve("evening.lcs"));
        table.peers.forEach(Node::crash);

        SavedMatch saved = SavedMatch.read(folder.resolve("evening.lcs"));
        table.peer(2).resume(saved);
        table.peer(1).restart(table.peer(2));
        table.play(3000);
        assertThat(table.match(1).phase()).isEqualTo(Match.Phase.LOBBY);
        assertThat(table.lobby(1).isAwaited(0)).isTrue();
        assertThat(table.lobby(1).resumedTick()).hasValue(saved.ticks());
        table.peer(0).restart(table.peer(2));
        table.finishInAgreement();

        table.assertNobodyWasAbsent();
        assertThat(saved.ticks()).isPositive();
        for (int seat = 0; seat < 3; seat++) {
            Match<? extends Tally> match = table.match(seat);
            assertThat(match.seat()).isEqualTo(seat);
            assertThat(match.setup().seed()).isEqualTo(seed);
            assertThat(match.lobby().knowsResumedState()).isTrue();
            assertThat(match.game().commands.get(1)).containsExactly(7);
            assertThat(match.game().presentTicks).containsOnly(rules.length().orElseThrow());
            assertThat(table.events(seat, MatchEvent.Type.STARTED))
                    .extracting(MatchEvent::tick)
                    .containsExactly(0L, saved.ticks());
            try (Replay<? extends Tally> replay = Replay.open(folder.resolve(seat + ".lcr"), rules.gameId(), game)) {
                assertThat(replay.verify(share -> {}))
                        .isEqualTo(table.outcome(0).finalHash());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("matches")
    void aMissingPlayerStartsAbsentAndNobodyElseGetsTheSeat(Rules rules, GameFactory<? extends Tally> game) {
        Table<? extends Tally> table = new Table<>(rules, game, 60).start().play(3000);
        SavedMatch saved = stop(table, 0);
        table.peer(0).resume(saved);
        table.peer(2).restart(table.peer(0));
        assertThat(table.awaitEnd(table.knock(0, Options.defaults()), Outcome.Kind.REFUSED))
                .contains("full");

        table.play(500).lobby(0).start();
        table.await("the start", () -> table.match(2).isPlaying());
        assertThat(table.match(2).status(1).presence()).isEqualTo(SeatStatus.Presence.ABSENT);
        table.play(2000).peer(1).restart(table.peer(2));

        table.finishInAgreement();
        assertThat(table.match(1).seat()).isOne();
        assertThat(table.match(1).game().presentTicks[1])
                .isBetween(saved.ticks() + 1, rules.length().orElseThrow() - 1);
        assertThat(table.outcome(0).isContested()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPlayerWhoMissedTheStartGetsInDuringTheFirstTurnEvenIfTheHostDies(boolean dies) {
        Rules turns = Rules.turnBased("test/1", Duration.ofSeconds(4)).withLength(4);
        Table<Tally> table = new Table<>(turns, Tally::new, 200).start().play(9000);
        table.peer(0).resume(stop(table, 0));
        table.play(500).lobby(0).start();
        table.await("the start", () -> table.match(0).isPlaying());
        table.peer(1).restart(table.peer(0));
        table.await("a state", () -> table.match(1).stats().restores() > 0);

        if (dies) {
            table.peer(0).crash();
        }

        table.finishInAgreement(1);
        assertThat(table.events(1, MatchEvent.Type.STARTED))
                .extracting(MatchEvent::tick)
                .containsExactly(0L, 3L);
    }

    @Test
    void aResumedMatchIsSavedAndResumedAgainAfterItWasLeft() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 60).start();
        long ticks = 0;
        for (int day = 0; day < 3; day++) {
            table.play(4000).match(day).close();
            SavedMatch saved = stop(table, day);
            assertThat(saved.ticks()).isGreaterThan(ticks);
            ticks = saved.ticks();
            resume(table, saved);
        }

        table.finishInAgreement();
        assertThat(table.match(0).game().presentTicks).containsOnly(900);
        assertThat(table.match(0).save()).as("of a game that has ended").isEmpty();
    }

    @Test
    void aGuestCanTellAStateThatItNeverHad() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 60).start().play(4000);
        Saved saved = (Saved) stop(table, 0);
        byte[] state = saved.state().clone();
        state[state.length - 5] ^= 1;

        resume(table, new Saved(saved.setup(), saved.ticks(), 0, saved.owners(), saved.bans(), state));
        table.await("the lobby", () -> table.lobby(1).resumedTick().isPresent());

        assertThat(table.lobby(1).knowsResumedState()).isFalse();
    }

    @Test
    void aLargeStateReachesTheGuestsOverALossyLine() {
        GameFactory<Tally> heavy = setup -> {
            Tally tally = new Tally(setup);
            IntStream.range(0, 100_000).forEach(tally.commands.get(0)::add);
            return tally;
        };
        Table<Tally> table = new Table<>(
                        1,
                        RULES.withLength(300),
                        heavy,
                        LinkConditions.roundTrip(ofMillis(80)).withLoss(0.05))
                .start()
                .play(3000);

        resume(table, stop(table, 0));

        table.finishInAgreement();
        assertThat(table.match(2).game().presentTicks).containsOnly(300);
    }

    @Test
    void aSaveOfAnotherGameOrOfOtherPlayersIsRefused() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 60).start().play(2000);
        Options resuming = Options.defaults().withResume(stop(table, 0));

        assertThatThrownBy(() -> table.network
                        .add(PeerProgram.of(Rules.realTime("chess/1", 60), Tally::new, resuming))
                        .host())
                .isInstanceOf(LightconeException.class)
                .hasMessageContainingAll("test/1", "chess/1");
        assertThatThrownBy(() -> table.network
                        .add(PeerProgram.of(RULES, Tally::new, resuming))
                        .host())
                .isInstanceOf(LightconeException.class)
                .hasMessageContaining("has no seat");
    }

    @Test
    void aKickOutlastsTheSaveAndItsSeatIsForAnyone() {
        Table<Tally> table = new Table<>(RULES.withKicks(KickPolicy.HOST), Tally::new, 60)
                .start()
                .play(500);
        table.lobby(0).kick(2);
        table.play(4000);

        resume(table, stop(table, 0));

        assertThat(table.awaitEnd(table.peer(2), Outcome.Kind.REFUSED)).contains("kicked");
        assertThat(table.sit(Options.defaults()).match().seat()).isEqualTo(2);
        table.finishInAgreement(0, 1, 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 10})
    void aStepThatThrewHalfWayIsInNoSave(int checkpointSeconds) {
        GameFactory<Tally> brittle = setup -> new Tally(setup) {
            @Override
            public void step(Turn turn) {
                super.step(turn);
                if (turn.tick() == 200) {
                    throw new IllegalStateException("half way");
                }
            }
        };
        Rules rules = RULES.withCheckpointInterval(Duration.ofSeconds(checkpointSeconds));
        Table<Tally> table = new Table<>(rules, brittle, 60).start();

        table.awaitEnd(table.peer(0), Outcome.Kind.GAME_FAULT);

        assertThat(table.match(0).save().map(SavedMatch::ticks).orElse(-1L))
                .isEqualTo(checkpointSeconds == 0 ? -1 : checkpointSeconds == 1 ? 180 : 0);
    }

    @Test
    void aGameThatCannotSaveIsNamedByAPublicException() {
        GameFactory<Tally> unsaveable = setup -> new Tally(setup) {
            @Override
            public void save(DataOutput out) {
                throw new UnsupportedOperationException();
            }
        };
        Table<Tally> table = new Table<>(RULES.withCheckpointInterval(Duration.ZERO), unsaveable, 60).start();

        assertThatThrownBy(table.play(500).match(0)::save)
                .isInstanceOf(LightconeException.class)
                .hasCauseInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void nothingIsDrawnFromBeforeTheSavedTick() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 60).start().play(2000);
        SavedMatch saved = stop(table, 0);

        resume(table, saved);
        table.await("the start", () -> table.match(0).isPlaying());

        assertThat(table.match(0).renderTime(0)).isEqualTo((double) saved.ticks());
    }

    private static SavedMatch stop(Table<?> table, int saver) {
        table.peers.forEach(Node::crash);
        return table.match(saver).save().orElseThrow();
    }

    private static void resume(Table<?> table, SavedMatch saved) {
        table.peer(0).resume(saved);
        table.peers.stream().skip(1).forEach(peer -> peer.restart(table.peer(0)));
    }
}
