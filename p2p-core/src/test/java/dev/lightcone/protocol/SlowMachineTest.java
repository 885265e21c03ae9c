package dev.lightcone.protocol;

import static dev.lightcone.SeatStatus.Presence.PRESENT;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import org.agrona.concurrent.NanoClock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlowMachineTest {
    private Table<Tally> table = new Table<>(Table.RULES.withSeats(3), Tally::new, 60);

    private Duration loading = Duration.ZERO;
    private long stepNs;
    private int loads;
    private int stepsInPoll;
    private int mostStepsInPoll;

    @ParameterizedTest
    @ValueSource(ints = {15, 120})
    void aMachineThatLoadsSlowlyLoadsOnceAndComesBack(int seconds) {
        start();

        loading = ofSeconds(seconds);
        table.peer(2).restart(table.peer(0));

        assertThat(table.awaitPresence(2, 2, PRESENT)).isLessThan(loading.plusSeconds(5));
        assertThat(loads).isOne();
        table.match(2).submit(Tally.number(Tally.END));
        table.finishInAgreement();
    }

    @Test
    void aLoadThatOutlastsAllThatIsKeptEndsWithAMessage() {
        table.peers.add(table.network
                .add(PeerProgram.of(
                        Rules.realTime("test/1", 5).withSeats(3),
                        Tally::new,
                        Options.defaults().withPlayers(2)))
                .host());
        table.sit(Options.defaults());
        table.start(2).peers.forEach(peer -> peer.setPollInterval(ofMillis(100)));
        loading = ofSeconds(700);
        table.peers.add(table.network.add(slowProgram()).join(table.peer(0)));

        assertThat(table.network.runUntil(() -> !table.peer(2).isRunning(), Duration.ofHours(1)))
                .isTrue();
        assertThat(table.outcome(2).message()).contains("load faster");
    }

    @Test
    void catchingUpTakesAFrameOrTwoOfEachPoll() {
        start();
        mostStepsInPoll = 0;
        stepNs = ofMillis(5).toNanos();
        table.peer(2).freeze(ofSeconds(3));
        table.awaitPresence(0, 2, SeatStatus.Presence.ABSENT);
        table.awaitPresence(0, 2, PRESENT);

        assertThat(Duration.ofNanos(mostStepsInPoll * stepNs)).isBetween(ofMillis(20), ofMillis(34));
        assertThat(table.events(2, MatchEvent.Type.WARNING)).isEmpty();
    }

    @Test
    void aMachineTooSlowToPredictKeepsItsSeatAndItsPollsShort() {
        table = new Table<>(table.rules.withPrediction(24), Tally::new, 200);
        start();
        mostStepsInPoll = 0;
        stepNs = ofMillis(5).toNanos();
        table.play(10_000);

        assertThat(Duration.ofNanos(mostStepsInPoll * stepNs)).isBetween(ofMillis(50), ofMillis(100));
        table.assertNobodyWasAbsent();
    }

    @Test
    void aMachineTooSlowForTheTickRateIsToldSoAndEnds() {
        start();
        stepNs = ofMillis(25).toNanos();
        table.awaitEvent(2, MatchEvent.Type.ENDED);

        assertThat(mostStepsInPoll).isLessThanOrEqualTo(2);
        assertThat(table.events(2, MatchEvent.Type.WARNING))
                .extracting(MatchEvent::reason)
                .containsOnlyOnce(MatchEvent.Reason.SLOW_MACHINE);
        assertThat(table.outcome(2).message()).contains("too slowly");
    }

    private void start() {
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        table.sit(slowProgram()).setBot(match -> stepsInPoll = 0);
        table.start().play(2000);
    }

    /** Its clock runs on while it steps, and its next poll comes that much later. */
    private Program<Tally> slowProgram() {
        return (real, isHost) -> {
            NanoClock clock = () -> real.clock().nanoTime() + stepsInPoll * stepNs;
            Environment slow =
                    new Environment(real.transport(), real.signer(), clock, real.entropy(), real.storage(), false);
            return PeerProgram.<Tally>of(table.rules, SlowTally::new, Options.defaults())
                    .start(slow, isHost);
        };
    }

    private final class SlowTally extends Tally {
        SlowTally(Setup setup) {
            super(setup);
        }

        @Override
        public void step(Turn turn) {
            super.step(turn);
            mostStepsInPoll = Math.max(mostStepsInPoll, ++stepsInPoll);
            if (stepNs > 0) {
                table.peer(2).freeze(Duration.ofNanos(stepsInPoll * stepNs));
            }
        }

        @Override
        public void load(DataInput in) throws IOException {
            super.load(in);
            loads++;
            table.peer(2).freeze(loading);
        }
    }
}
