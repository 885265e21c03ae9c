package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.lightcone.Copyable;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Guesser;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.testing.LinkConditions;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PredictionTest {
    private static final int WINDOW = 20;
    private static final Rules RULES = Table.RULES.withPrediction(WINDOW);

    @Test
    void turnBasedRulesAndAWindowOutOfRangeAreRefused() {
        Rules turns = Rules.turnBased("cards/1", ofSeconds(1));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> turns.withPrediction(1))
                .withMessageContaining("turn-based");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RULES.withPrediction(121))
                .withMessageContaining("120");
        assertThat(turns.withPrediction(0).prediction()).isZero();
    }

    @Test
    void withoutPredictionThereIsOneGame() {
        Table<Runners> table = quiet(Table.RULES, Runners::new, 100);

        assertThat(table.match(1).predicted()).isSameAs(table.match(1).game());
        assertThat(table.match(1).predictedTick()).isEqualTo(table.match(1).tick());
    }

    @ParameterizedTest
    @EnumSource
    void inputShowsInTheNextTickAndIsConfirmedLater(Protection protection) {
        Table<Runners> table = quiet(RULES.withProtection(protection).withLength(300), Runners::new, 150);
        Match<Runners> guest = table.match(1);
        long tick = guest.predictedTick();

        guest.input(Tally.number(3));
        table.await("a tick", () -> guest.predictedTick() > tick);

        assertThat(guest.predicted().places[1]).isEqualTo(3);
        assertThat(guest.game().places[1]).isZero();
        assertThat(table.match(0).predicted().places[1]).isZero();
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
        assertThat(guest.predicted().places).containsExactly(0, 3 * (300 - tick));
        assertThat(guest.stats().stalledTicks()).isZero();
        assertThat(guest.stats().meanInputDelay()).isZero();
    }

    @Test
    void onlyAWrongGuessCostsACopyAndIsCounted() {
        Table<Runners> table = quiet(RULES, Runners::new, 100);
        Match<Runners> host = table.match(0);
        long loads = host.predicted().loads;

        host.input(Tally.number(1));
        table.play(1000);
        assertThat(host.predicted().loads).isEqualTo(loads);
        assertThat(host.stats().corrections()).isZero();

        table.match(1).input(Tally.number(2));
        table.play(1000);
        assertThat(host.predicted().loads).isEqualTo(loads + 1);
        assertThat(host.predicted().speeds).containsExactly(1, 2);
        assertThat(host.stats().corrections()).isOne();
        assertThat(host.stats().meanCorrectionTicks())
                .isBetween(6.0, 8.0)
                .isEqualTo(host.stats().deepestCorrectionTicks());
    }

    @Test
    void aFixedDelayIsTheLeastAndMakesCorrectionsShallower() {
        Table<Tally> table =
                new Table<>(RULES.withInputDelay(3), Tally::new, 100).start().play(3000);

        assertThat(table.match(0).stats().meanInputDelay()).isBetween(2.9, 3.1);
        assertThat(table.match(0).stats().meanCorrectionTicks()).isBetween(3.0, 5.0);
    }

    @Test
    void inputDelayTakesUpWhatTheWindowCannot() {
        Table<Tally> table = new Table<>(Table.RULES.withPrediction(8).withInputDelay(1), Tally::new, 300)
                .start()
                .play(5000);

        assertThat(table.match(0).status(0).inputDelay()).isBetween(10, 13);
        assertThat(table.match(0).stats().deepestCorrectionTicks()).isBetween(5, 8);
        assertThat(table.match(0).stats().stalledTicks()).isZero();
    }

    @Test
    void thePictureStopsAtTheWindowAndGoesOnOnceTheLateSeatIsAbsent() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 60).start().play(1000);
        Match<Tally> host = table.match(0);

        table.peer(1).crash();
        table.play(250);
        assertThat(host.stats().stalledTicks()).isZero();
        table.play(500);
        assertThat(host.predictedTick()).isEqualTo(host.tick() + WINDOW);
        assertThat(host.stats().stalledTicks()).isPositive();

        table.awaitPresence(0, 1, SeatStatus.Presence.ABSENT);
        table.play(2000);
        assertThat(host.predicted()).isSameAs(host.game());
        assertThat(host.tick()).isGreaterThan(host.game().lastPresentTick[1] + 100);
    }

    @Test
    void theConfirmedGameCatchesUpDuringAPause() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 150).start().play(1000);

        table.match(0).pause(ofSeconds(5));
        table.play(3000);

        assertThat(table.match(1).predictedTick())
                .isEqualTo(table.match(1).tick())
                .isEqualTo(table.match(0).tick());
        assertThat(table.match(1).predicted().hashes).isEqualTo(table.match(0).game().hashes);
        table.assertNobodyWasAbsent();
    }

    @Test
    void aLateJoinerAndARestartedPeerPredictToo() {
        Table<Tally> table = new Table<>(RULES.withSeats(3).withLength(900), Tally::new, 100)
                .start(2)
                .play(1000);
        table.sit(Options.defaults());
        table.awaitPresence(2, 2, SeatStatus.Presence.PRESENT);
        table.peer(1).restart(table.peer(0));
        table.awaitPresence(1, 1, SeatStatus.Presence.PRESENT);
        table.play(2000);

        assertThat(table.peers)
                .allSatisfy(peer -> assertThat(
                                peer.match().predictedTick() - peer.match().tick())
                        .isBetween(5L, 10L));
        table.finishInAgreement();
    }

    @Test
    void aSeatThatRunsFreePredictsNothingAndAFarSeatIsNeverGuessed() {
        Table<Walkers> table = new Table<>(RULES.withSeats(3), Walkers.at(0, 50, Walkers.FAR), 100)
                .start()
                .play(3000);
        Match<Walkers> near = table.match(0);
        Match<Walkers> far = table.match(2);

        assertThat(far.predicted()).isSameAs(far.game());
        assertThat(far.stats().corrections()).isZero();
        assertThat(near.predicted().lastPresentTick[1]).isGreaterThan(near.game().lastPresentTick[1] + 4);
        assertThat(near.predicted().lastPresentTick[2]).isEqualTo(near.game().lastPresentTick[2]);
    }

    @Test
    void seatsMeetAndPartWithNoDelayAndNoStall() {
        Table<Walkers> table = new Table<>(RULES, Walkers.at(0, 3000), 150).start();
        table.peer(1).setBot(match -> match.input(Walkers.towards(match.tick() < 700 ? 0 : Walkers.FAR)));
        table.play(25_000);

        assertThat(table.peers).allSatisfy(peer -> {
            assertThat(peer.match().stats().lockstepTicks()).isGreaterThan(100);
            assertThat(peer.match().stats().meanInputDelay()).isZero();
            assertThat(peer.match().stats().stalledTicks()).isZero();
            assertThat(peer.match().predicted()).isSameAs(peer.match().game());
        });
    }

    @Test
    void noActorIsDrawnGoingBackInTimeAsSeatsComeAndGo() {
        Table<Walkers> table = new Table<>(RULES.withSeats(3), Walkers.at(0, 400, -400), 300).start();
        double[] moments = new double[3];
        table.peer(0).setBot(match -> {
            for (int actor = 0; actor < moments.length; actor++) {
                assertThat(match.renderTime(actor)).isGreaterThanOrEqualTo(moments[actor]);
                moments[actor] = match.renderTime(actor);
            }
        });
        for (int seat = 1; seat < 3; seat++) {
            Random random = new Random(seat);
            int side = seat == 1 ? 1 : -1;
            table.peer(seat).setBot(match -> {
                if (random.nextInt(30) == 0) {
                    match.input(Walkers.towards(side * random.nextInt(700)));
                }
            });
        }

        table.play(30_000);

        assertThat(table.match(0).stats().corrections()).isGreaterThan(50);
        assertThat(table.match(0).stats().freeTicks()).isGreaterThan(100);
    }

    @Test
    void aGameThatGuessesBetterIsNotCorrected() {
        Table<Accelerating> table = quiet(RULES, Accelerating::new, 100);
        table.peer(1).setBot(match -> match.input(Tally.number((int) match.predictedTick())));
        table.play(500);
        long corrections = table.match(0).stats().corrections();

        table.play(2000);

        assertThat(table.match(0).stats().corrections()).isEqualTo(corrections);
        assertThat(table.match(0).predicted().speeds[1])
                .isEqualTo(table.match(0).predictedTick() - 1);
    }

    @Test
    void aGameThatThrowsOnAGuessedFutureLosesFramesAndNotTheMatch() {
        Table<Cliff> table = quiet(RULES.withLength(400), Cliff::new, 200);
        Match<Cliff> host = table.match(0);
        List<Long> shown = new ArrayList<>();
        table.peer(0).setBot(match -> shown.add(match.predictedTick()));
        table.peer(1).setBot(match -> match.input(Tally.number(match.predicted().places[1] < Cliff.EDGE ? 1 : 0)));

        table.finishInAgreement();

        assertThat(host.game().places[1]).isEqualTo(Cliff.EDGE);
        assertThat(shown).isSorted();
        assertThat(table.events(0, MatchEvent.Type.WARNING)).singleElement().satisfies(warning -> {
            assertThat(warning.reason()).isEqualTo(MatchEvent.Reason.PREDICTION_FAULT);
            assertThat(warning.text()).contains("over the edge");
        });
    }

    @Test
    void aGameThatCannotBeCopiedPlaysOnUnpredicted() {
        Table<Runners> table = quiet(RULES.withLength(200), Uncopyable::new, 100);

        assertThat(table.match(0).predicted()).isSameAs(table.match(0).game());
        table.finishInAgreement();
        assertThat(table.events(0, MatchEvent.Type.WARNING))
                .singleElement()
                .asString()
                .contains("copyFrom");
    }

    @Test
    void effectsAreHeardAtOnceAndThenConfirmedOrCancelled() {
        Table<Runners> table = quiet(RULES, Runners::new, 200);
        Ear ear = new Ear();
        table.peer(0).setListener(ear);

        table.match(0).submit(Tally.number(0));
        table.play(40);
        assertThat(ear.heard).containsExactly("predicted SHOUT");
        assertThat(table.match(0).pendingCommands()).isEmpty();
        table.play(400);
        assertThat(ear.heard).containsExactly("predicted SHOUT", "confirmed SHOUT");

        ear.heard.clear();
        table.peer(1).setBot(match -> match.input(Tally.number(match.predicted().places[1] < 29 ? 1 : 0)));
        table.play(2000);
        assertThat(ear.heard).filteredOn("confirmed STAMP"::equals).hasSize(2);
        assertThat(ear.heard)
                .filteredOn("cancelled STAMP"::equals)
                .isNotEmpty()
                .hasSize(ear.count("predicted STAMP") - 2);
    }

    @Test
    void leavingCancelsWhatWasNotConfirmed() {
        Table<Runners> table = quiet(RULES, Runners::new, 200);
        Ear ear = new Ear();
        table.peer(0).setListener(ear);
        table.match(0).submit(Tally.number(0));
        table.play(40);

        table.match(0).close();
        table.match(0).poll(ear);

        assertThat(ear.heard).containsExactly("predicted SHOUT", "cancelled SHOUT");
    }

    @Test
    void aCorrectionIsSpreadOverFrames() {
        Table<Runners> table = quiet(RULES, Runners::new, 200);
        List<Double> drawn = new ArrayList<>();
        table.peer(0).setBot(match -> drawn.add(match.pose(1, new double[1])[0]));
        table.play(100);

        table.match(1).input(Tally.number(10));
        table.play(1000);

        // The correction is of some 130 units, and a poll of 5 ms is worth 3.
        for (int poll = 1; poll < drawn.size(); poll++) {
            assertThat(drawn.get(poll) - drawn.get(poll - 1)).isBetween(0.0, 20.0);
        }
        Match<Runners> host = table.match(0);
        assertThat(host.predicted().places[1] - host.pose(1, new double[1])[0]).isBetween(0.0, 10.01);
    }

    @Test
    void aPredictedTickAllocatesNothingGivenAFastCopy() {
        LinkConditions link = LinkConditions.roundTrip(ofMillis(100)).withLoss(0.02);
        Table<Runners.Fast> table = new Table<>(1, RULES, Runners.Fast::new, link).start();
        ByteBuffer input = Tally.number(0);
        double[] pose = new double[1];
        table.peers.forEach(peer -> peer.setBot(match -> {
            match.input(input.putInt(0, (int) (match.predictedTick() / 8 % 3)));
            match.pose(1 - match.seat(), pose);
        }));
        table.play(60_000);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            table.play(10_000);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(table.match(0).stats().corrections()).isGreaterThan(700);
        assertThat(table.match(0).predicted().loads).isZero();
        assertThat(least).as("bytes allocated by 2 peers in 600 ticks").isLessThan(600);
    }

    /** Returns a match that has run for a second, in which nobody does anything unless told to. */
    private static <G extends Game> Table<G> quiet(Rules rules, GameFactory<G> factory, int roundTripMs) {
        Table<G> table = new Table<>(rules, factory, roundTripMs);
        for (int seat = 0; seat < rules.seats(); seat++) {
            table.sit(Options.defaults()).setBot(match -> {});
        }
        return table.start().play(1500);
    }

    private static final class Ear implements MatchListener {
        final List<String> heard = new ArrayList<>();

        int count(String line) {
            return (int) heard.stream().filter(line::equals).count();
        }

        @Override
        public void onEvent(MatchEvent event) {}

        @Override
        public void onPredictedEffect(long tick, Object effect) {
            heard.add("predicted " + effect);
        }

        @Override
        public void onEffect(long tick, Object effect) {
            heard.add("confirmed " + effect);
        }

        @Override
        public void onCancelledEffect(long tick, Object effect) {
            heard.add("cancelled " + effect);
        }
    }

    private static final class Accelerating extends Runners implements Guesser {
        Accelerating(Setup setup) {
            super(setup);
        }

        @Override
        public void guess(int seat, int ticksAhead, ByteBuffer input) {
            if (input.hasRemaining()) {
                input.putInt(input.getInt(0) + ticksAhead);
            }
        }
    }

    private static final class Cliff extends Runners {
        static final int EDGE = 100;

        Cliff(Setup setup) {
            super(setup);
        }

        @Override
        public void step(Turn turn) {
            super.step(turn);
            if (places[1] > EDGE) {
                throw new IllegalStateException("over the edge");
            }
        }
    }

    private static final class Uncopyable extends Runners implements Copyable<Runners> {
        Uncopyable(Setup setup) {
            super(setup);
        }

        @Override
        public void copyFrom(Runners other) {
            throw new UnsupportedOperationException();
        }
    }
}
