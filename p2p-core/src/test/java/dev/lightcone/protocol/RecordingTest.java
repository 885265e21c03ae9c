package dev.lightcone.protocol;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.replay.Replay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RecordingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Protection.class)
    void survivorsAndTheirReplaysAgreeOnTheLastTickOfAPeerThatOnlyOneOfThemHeard(Protection protection) {
        Rules rules = Table.RULES.withSeats(3).withProtection(protection).withLength(600);
        GameFactory<Walkers> game = Walkers.at(0, 50, Walkers.FAR);
        Table<Walkers> table = recorded(rules, game).play(2000);
        table.network.cut(table.peer(2), table.peer(0));
        table.play(600).peer(2).crash();
        table.play(100);
        long heardByOne = table.match(1).frontier(2);
        assertThat(table.match(0).frontier(2)).isLessThan(heardByOne);

        table.finishInAgreement(0, 1);

        for (int seat = 0; seat < 2; seat++) {
            assertThat(table.match(seat).stats().restores()).isZero();
            try (Replay<Walkers> replay = Replay.open(file(seat), rules.gameId(), game)) {
                assertThat(replay.verify(progress -> {}))
                        .isEqualTo(table.outcome(0).finalHash());
                assertThat(replay.game().lastPresentTick[2] + 1)
                        .isGreaterThanOrEqualTo(heardByOne)
                        .isEqualTo(table.events(1 - seat, MatchEvent.Type.ABSENT)
                                .get(0)
                                .tick());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.lightcone.protocol.ReturnTest#games")
    void everyPeersReplayOfAMatchWithDropsAndReturnsReachesTheFinalHash(GameFactory<? extends Tally> game) {
        Rules rules = Table.RULES.withSeats(4).withLength(1800);
        Table<? extends Tally> table = recorded(rules, game).play(2000);
        table.peer(1).freeze(ofSeconds(3));
        table.play(6000).isolate(2, 3);
        table.play(7000).network.heal();
        table.play(5000).match(1).close();
        table.play(1000).peer(1).restart(table.peer(3));

        table.finishInAgreement();

        for (int seat = 0; seat < 4; seat++) {
            try (Replay<? extends Tally> replay = Replay.open(file(seat), rules.gameId(), game)) {
                assertThat(replay.isCutShort()).isFalse();
                assertThat(replay.verify(progress -> {}))
                        .isEqualTo(table.outcome(0).finalHash());
            }
        }
        try (Replay<? extends Tally> replay = Replay.open(file(0), rules.gameId(), game)) {
            assertThat(replay.verdicts().stream().map(Replay.Verdict::seat))
                    .containsExactlyInAnyOrder(1, 1, 1, 1, 2, 2, 3, 3);
        }
    }

    @Test
    void aRestartKeepsTheReplayOfEachEarlierLife() {
        Rules rules = Table.RULES.withLength(900);
        Table<Tally> table = recorded(rules, Tally::new);
        for (int restarts = 0; restarts < 2; restarts++) {
            table.play(4000).peer(1).restart(table.peer(0));
        }

        table.finishInAgreement();

        List<String> hashes = new ArrayList<>();
        for (String name : List.of("seat1.1.replay", "seat1.2.replay", "seat1.replay")) {
            try (Replay<Tally> replay = Replay.open(folder.resolve(name), rules.gameId(), Tally::new)) {
                hashes.add(replay.verify(progress -> {}));
            }
        }
        assertThat(hashes).doesNotHaveDuplicates().endsWith(table.outcome(0).finalHash());
        assertThat(table.events(1, MatchEvent.Type.WARNING))
                .extracting(MatchEvent::text)
                .satisfiesExactly(
                        first -> assertThat(first).endsWith("seat1.1.replay"),
                        second -> assertThat(second).endsWith("seat1.2.replay"));
    }

    @Test
    void aReplayThatCannotBeWrittenIsAWarningAndTheMatchGoesOn() {
        Table<Tally> table = new Table<>(Table.RULES.withLength(120), Tally::new, 40);
        table.sit(Options.defaults().withRecording(folder));

        table.start().finishInAgreement();

        assertThat(table.events(0, MatchEvent.Type.WARNING))
                .singleElement()
                .satisfies(warning -> assertThat(warning.text()).contains(folder.toString()));
    }

    private <G extends Game> Table<G> recorded(Rules rules, GameFactory<G> game) {
        Table<G> table = new Table<>(rules, game, 60);
        for (int seat = 0; seat < rules.seats(); seat++) {
            table.sit(Options.defaults().withRecording(file(seat)));
        }
        return table.start();
    }

    private Path file(int seat) {
        return folder.resolve("seat" + seat + ".replay");
    }
}
