package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PresentationTest {
    private static final GameFactory<Walkers> NOISY = setup -> new Walkers(setup, 0, 50, Walkers.FAR) {
        @Override
        public void step(Turn turn) {
            super.step(turn);
            for (int i = 0; i < turn.size(); i++) {
                turn.emit(new Sound(turn.tick(), turn.actor(i)));
            }
        }
    };

    private record Sound(long tick, int actor) {}

    @Test
    void everyEffectArrivesOnceThoughIslandsStepOutOfTickOrder() {
        Table<Walkers> table = new Table<>(Table.RULES.withSeats(3).withLength(300), NOISY, 100);
        List<Sound> heard = listen(table.sit(Options.defaults()));

        table.start().finishInAgreement();

        assertThat(heard).doesNotHaveDuplicates();
        assertThat(heard).filteredOn(sound -> sound.tick < 300).hasSize(900);
        assertThat(heard)
                .isNotEqualTo(heard.stream()
                        .sorted(Comparator.comparingLong(Sound::tick))
                        .toList());
    }

    @Test
    void noEffectArrivesTwiceWhenALostForkIsPlayedAgain() {
        Rules rules = Table.RULES.withSeats(3).withLength(1800);
        Table<Walkers> table = new Table<>(rules, NOISY, 60).start(2).play(2000);
        List<Sound> heard = listen(table.peer(1));

        table.isolate(1);
        table.play(8000).network.heal();

        table.finishInAgreement();
        assertThat(table.match(1).stats().restores()).isPositive();
        assertThat(heard).doesNotHaveDuplicates().contains(new Sound(1799, 1));
    }

    @Test
    void aRestartedPeerHearsNothingOfTheTicksThatItCatchesUpOn() {
        Rules rules = Table.RULES.withSeats(3).withLength(900).withCheckpointInterval(ofMinutes(1));
        Table<Walkers> table = new Table<>(rules, NOISY, 60).start().play(10_000);
        long restartTick = table.match(0).tick();
        List<Sound> heard = listen(table.peer(1));

        table.peer(1).restart(table.peer(0));

        table.finishInAgreement();
        assertThat(heard).isNotEmpty().allMatch(sound -> sound.tick > restartTick - 60);
    }

    @Test
    void aFarActorThatIsSteppedInBatchesIsDrawnSmoothly() {
        LinkConditions link = LinkConditions.roundTrip(ofMillis(150)).withJitter(ofMillis(10));
        Table<Walkers> table = new Table<>(1, Table.RULES, Walkers.at(0, Walkers.FAR), link).start();
        Match<Walkers> match = table.peer(0).setPollInterval(ofMillis(10)).match();
        table.peer(0).setBot(drawn -> IntStream.of(0, 1).forEach(drawn::renderTime));
        table.play(5000);
        int framesWithoutAStep = 0;

        for (int frame = 0; frame < 1000; frame++) {
            long frontier = match.frontier(1);
            double far = match.renderTime(1);
            double own = match.renderTime(0);
            table.play(10);
            framesWithoutAStep += match.frontier(1) == frontier ? 1 : 0;
            assertThat(match.renderTime(1) - far)
                    .as("ticks drawn in 0.6 of a tick")
                    .isBetween(0.4, 0.8);
            assertThat(match.renderTime(0) - own).isBetween(0.5, 0.7);
            assertThat(match.renderTime(1)).isBetween(match.frontier(1) - 40.0, (double) match.frontier(1));
        }

        assertThat(framesWithoutAStep).isGreaterThan(800);
    }

    @Test
    void renderTimeStopsAtTheFrontierInAStallAndNeverRunsBackwards() {
        Table<Tally> table = new Table<>(Table.RULES, Tally::new, 60).start().play(2000);
        Match<Tally> match = table.match(0);
        table.peer(1).freeze(ofMillis(700));

        for (int frame = 0; frame < 500; frame++) {
            double before = match.renderTime(1);
            table.play(10);
            assertThat(match.renderTime(1)).isBetween(before, (double) match.frontier(1));
        }

        assertThat(match.renderTime(1)).isGreaterThan(match.frontier(1) - 3.0);
    }

    @Test
    void aCommandIsPendingFromItsSubmissionUntilItsStep() {
        Table<Tally> table = new Table<>(Table.RULES, Tally::new, 200).start().play(2000);
        Match<Tally> match = table.match(0);
        List<ByteBuffer> submitted = new ArrayList<>();

        for (int i = 0; i < 60; i++) {
            if (i < 20) {
                submitted.add(Tally.number(i));
                match.submit(Tally.number(i));
            }
            int run = match.game().commands.get(0).size();
            assertThat(match.pendingCommands()).isEqualTo(submitted.subList(run, submitted.size()));
            table.play(10);
        }

        assertThat(match.game().commands.get(0)).hasSize(20);
    }

    private static List<Sound> listen(Node<?> peer) {
        List<Sound> heard = new ArrayList<>();
        peer.setListener(new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {}

            @Override
            public void onEffect(long tick, Object effect) {
                assertThat(tick).isEqualTo(((Sound) effect).tick);
                heard.add((Sound) effect);
            }
        });
        return heard;
    }
}
