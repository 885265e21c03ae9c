package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.replay.Replay;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** States that are too large to be hashed in the poll that saves them. */
class LargeStateTest {
    /** It ends while the last regular checkpoint is being hashed. */
    private static final Rules RULES = Table.RULES.withSeats(3).withLength(483);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCorruptedPeerIsNamedAndRepaired(boolean isRefereed) {
        Table<Ballast> table = table(RULES, isRefereed);
        for (int seat = 0; seat < 3; seat++) {
            table.sit(Options.defaults().withDesyncReports(folder));
        }
        table.start().match(2).game().glitchTick = 70;

        table.finishInAgreement();

        assertThat(table.events(0, MatchEvent.Type.DESYNC))
                .extracting(MatchEvent::seat)
                .containsExactly(2);
        assertThat(table.match(2).stats().restores()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLateSpectatorGetsAStateAndSeesTheEndConfirmed(boolean isRefereed) {
        Table<Ballast> table =
                table(RULES.withSpectators(1), isRefereed).start().play(1500);
        Node<Ballast> spectator = table.watch(table.peer(0));

        table.finishInAgreement();

        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
        Outcome outcome = spectator.match().outcome().orElseThrow();
        assertThat(outcome.finalHash()).isEqualTo(table.outcome(0).finalHash());
        assertThat(outcome.isConfirmed()).isTrue();
        assertThat(spectator.events()).extracting(MatchEvent::type).doesNotContain(MatchEvent.Type.WARNING);
    }

    @Test
    void aStateThatTakesTheRefereeLongToFetchForDelayedSpectatorsIsFetchedOnce() {
        Rules rules = Table.RULES.withSpectators(1).withSpectatorDelay(ofSeconds(2));
        Table<Ballast> table = table(rules, true).start().play(28_000);

        long uploaded =
                table.peers.stream().mapToLong(table.referee::bytesSentBy).sum();

        assertThat(uploaded).isBetween((long) Ballast.BYTES, 2L * Ballast.BYTES);
    }

    @Test
    void theReplayHasEachHashUnderItsOwnTick() throws IOException {
        Path file = folder.resolve("large.lcr");
        Table<Ballast> table = table(RULES, false);
        table.sit(Options.defaults().withRecording(file)).setPollInterval(ofMillis(16));
        table.start().finishInAgreement();

        try (Replay<Ballast> replay = Replay.open(file, RULES.gameId(), Ballast::new)) {
            assertThat(replay.verify(progress -> {})).isEqualTo(table.outcome(0).finalHash());
        }
        try (Replay<Ballast> replay = Replay.open(file, RULES.gameId(), Ballast::new)) {
            replay.game().glitchTick = 130;
            assertThatThrownBy(() -> replay.seek(200)).hasMessageContaining("tick 180");
        }
    }

    private static Table<Ballast> table(Rules rules, boolean isRefereed) {
        Table<Ballast> table = new Table<>(rules, Ballast::new, 40);
        return isRefereed ? table.refereed() : table;
    }

    /** What differs comes last, in the last piece to be hashed. */
    private static final class Ballast extends Tally {
        static final int BYTES = 400_000;

        private final byte[] ballast = new byte[BYTES];

        Ballast(Setup setup) {
            super(setup);
            new Random(1).nextBytes(ballast);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            out.write(ballast);
            super.save(out);
        }

        @Override
        public void load(DataInput in) throws IOException {
            in.readFully(ballast);
            super.load(in);
        }
    }
}
