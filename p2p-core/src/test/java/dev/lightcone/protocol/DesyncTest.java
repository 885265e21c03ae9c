package dev.lightcone.protocol;

import static dev.lightcone.MatchEvent.Type.DESYNC;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.testing.LinkConditions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesyncTest {
    private static final int BAD_TICK = 137;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"0, true", "2, true", "1, false"})
    void aCorruptedMinorityIsNamedAndRepaired(int corrupted, boolean isSpatial) throws IOException {
        Table<Tally> table = table(3, corrupted, isSpatial);

        table.finishInAgreement();

        for (int seat = 0; seat < 3; seat++) {
            assertThat(table.events(seat, DESYNC)).extracting(MatchEvent::seat).containsExactly(corrupted);
            assertThat(table.match(seat).stats().restores()).isEqualTo(seat == corrupted ? 1 : 0);
        }
        assertThat(table.match(0).game().lastPresentTick).containsOnly(599);
        assertThat(reportOf(corrupted)).contains("hash1").doesNotContain("hash0");
    }

    @Test
    void withNoMajorityTheMatchStopsAndEachReportNamesTickActorPeerAndField() throws IOException {
        Table<Tally> table = table(2, 1, true);

        table.playToEnd();

        for (int seat = 0; seat < 2; seat++) {
            assertThat(table.outcome(seat).kind()).isEqualTo(Outcome.Kind.OUT_OF_SYNC);
            assertThat(table.outcome(seat).message()).contains("out of sync");
            assertThat(table.events(seat, DESYNC).get(0).text())
                    .contains(reports(seat).toString());
            assertThat(reportOf(seat).toLowerCase(Locale.ROOT))
                    .contains(Integer.toString(BAD_TICK), "actor: 1", "seat " + (1 - seat), "hash1")
                    .doesNotContain("hash0");
            assertThat(filesOf(seat))
                    .as("the report, both states and the replay")
                    .hasSizeGreaterThanOrEqualTo(4);
        }
    }

    @Test
    void peersAtVeryDifferentTicksRaiseNoFalseAlarm() {
        Rules rules = Table.RULES.withSeats(3).withLength(1800).withCheckpointInterval(ofMillis(50));
        LinkConditions link =
                LinkConditions.roundTrip(ofMillis(200)).withLoss(0.1).withReordering(0.3);
        Table<Walkers> table = new Table<>(1, rules, Walkers.at(0, Walkers.FAR, -Walkers.FAR), link).start();

        for (int round = 0; round < 8; round++) {
            table.peer(round % 3).freeze(ofSeconds(2));
            assertThat(table.play(1900).match((round + 1) % 3).tick()
                            - table.match(round % 3).tick())
                    .isGreaterThan(60);
            table.play(1600);
        }

        table.finishInAgreement();
        IntStream.range(0, 3)
                .forEach(seat -> assertThat(table.events(seat, DESYNC)).isEmpty());
    }

    @Test
    void withDetectionOffADifferentEndIsStillNotConfirmed() {
        Table<Tally> table =
                new Table<>(Table.RULES.withLength(300).withCheckpointInterval(Duration.ZERO), Tally::new, 40);
        table.sit(options(0));
        table.sit(PeerProgram.of(table.rules, new Faulty(false), options(1)));

        table.playToEnd();

        assertThat(table.outcome(0).isConfirmed()).isFalse();
        assertThat(table.outcome(1).isConfirmed()).isFalse();
    }

    private Table<Tally> table(int seats, int corrupted, boolean isSpatial) {
        GameFactory<Tally> sound = setup -> isSpatial ? new Walkers(setup, places(setup)) : new Tally(setup);
        Table<Tally> table = new Table<>(Table.RULES.withSeats(seats).withLength(600), sound, 60);
        for (int seat = 0; seat < seats; seat++) {
            table.sit(PeerProgram.of(table.rules, seat == corrupted ? new Faulty(isSpatial) : sound, options(seat)));
        }
        return table;
    }

    private static int[] places(Setup setup) {
        return IntStream.range(0, setup.seats()).map(seat -> seat * 1000).toArray();
    }

    private Options options(int seat) {
        return Options.defaults().withDesyncReports(reports(seat));
    }

    private Path reports(int seat) {
        return folder.resolve("seat" + seat);
    }

    private List<Path> filesOf(int seat) throws IOException {
        try (Stream<Path> files = Files.walk(reports(seat))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private String reportOf(int seat) throws IOException {
        return Files.readString(filesOf(seat).stream()
                .filter(file -> file.endsWith("report.txt"))
                .findFirst()
                .orElseThrow());
    }

    /** Makes games in which one field of actor 1 goes wrong in one tick, until the peer loads another state. */
    private record Faulty(boolean isSpatial) implements GameFactory<Tally> {
        @Override
        public Tally create(Setup setup) {
            Tally game = isSpatial ? new Walkers(setup, places(setup)) : new Tally(setup);
            game.glitchTick = BAD_TICK;
            return game;
        }
    }
}
