package dev.lightcone.protocol;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.local.LocalMatch;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LocalPlayTest {
    private static final long FRAME_NS = 16_666_667;

    private final List<MatchEvent> events = new ArrayList<>();
    private long nowNs = -5_000_000_000L;

    @Test
    void thePlayerSitsFirstAndBotsPlayTheOtherSeats() {
        Bot<Tally> bot = match -> {
            if (match.tick() == 10
                    && match.pendingCommands().isEmpty()
                    && match.game().commands.get(match.seat()).isEmpty()) {
                match.submit(Tally.number(100 + match.seat()));
            }
        };
        Match<Tally> match = start(Table.RULES.withSeats(4).withLength(120), Tally::new, bot);

        frames(match, 130);

        assertThat(match.seat()).isZero();
        assertThat(match.outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.FINISHED);
        assertThat(match.outcome().orElseThrow().isConfirmed()).isTrue();
        assertThat(match.game().presentTicks).containsOnly(120);
        assertThat(match.game().commands).containsExactly(List.of(), List.of(101), List.of(102), List.of(103));
    }

    @Test
    void aCommandRunsInTheVeryNextTickAndNoTickStalls() {
        Match<Tally> match = start(Table.RULES.withSeats(3), Tally::new, Table.fidget());
        frames(match, 60);

        for (int i = 0; i < 300; i++) {
            long tick = match.tick();
            match.submit(Tally.number(i));
            while (match.tick() == tick) {
                frames(match, 1);
            }
            assertThat(match.game().commands.get(0)).hasSize(i + 1);
        }

        assertThat(match.stats().meanInputDelay()).isZero();
        assertThat(match.stats().stalledTicks()).isLessThan(1);
    }

    @Test
    void aStopInTheDebuggerRemovesNobodyAndIsNotCaughtUpOn() {
        Match<Tally> match =
                start(Table.RULES.withSeats(3).withRevealTimeout(ofMillis(100)), Tally::new, Table.fidget());
        frames(match, 60);
        long tick = match.tick();

        nowNs += ofHours(1).toNanos();
        frames(match, 60);

        assertThat(events).extracting(MatchEvent::type).doesNotContain(MatchEvent.Type.ABSENT, MatchEvent.Type.ENDED);
        assertThat(match.tick() - tick).isBetween(55L, 80L);
    }

    @Test
    void aTurnWaitsForThePlayerAndNotForTheBots() {
        Match<Tally> match = start(Rules.turnBased("test/1", ofMinutes(1)), Tally::new, Match::endTurn);

        frames(match, 600);
        assertThat(match.tick()).isZero();
        match.endTurn();
        frames(match, 2);

        assertThat(match.tick()).isOne();
    }

    @Test
    void aCounterSharedBetweenIslandsIsExposedOffline() {
        GameFactory<Walkers> sharing = setup -> new Walkers(setup, 0, Walkers.FAR, -Walkers.FAR) {
            private long nextId;

            @Override
            public void step(Turn turn) {
                super.step(turn);
                hashes[turn.actor(0)] += nextId++;
            }
        };
        Match<Walkers> match = start(Table.RULES.withSeats(3), sharing, Table.fidget());

        frames(match, 600);

        assertThat(match.outcome().orElseThrow().kind()).isIn(Outcome.Kind.GAME_FAULT, Outcome.Kind.OUT_OF_SYNC);
    }

    @Test
    void theBotsPlayARematch() {
        Match<Tally> first = start(Table.RULES.withSeats(3).withLength(30), Tally::new, Table.fidget());
        frames(first, 60);

        Match<Tally> second = first.rematch().orElseThrow();
        first.close();
        frames(second, 90);

        assertThat(second.outcome().orElseThrow().isConfirmed()).isTrue();
        assertThat(second.game().presentTicks).containsOnly(30);
        assertThat(second.setup().seed()).isNotEqualTo(first.setup().seed());
    }

    @Test
    void aPredictedMatchShowsACommandInTheNextFrame() {
        Match<Tally> match = start(Table.RULES.withPrediction(12), Tally::new, Table.fidget());
        frames(match, 60);

        match.submit(Tally.number(1));
        frames(match, 2);

        assertThat(match.predicted().commands.get(0)).containsExactly(1);
    }

    @Test
    void theBotsStartNoRematchWhileThePlayerLooksAtTheResult() {
        Match<Tally> match = start(Table.RULES.withSeats(3).withLength(60), Tally::new, Table.fidget());
        for (int frame = 0; frame < 480; frame++) {
            nowNs += FRAME_NS;
            match.poll(events::add);
        }

        Match<Tally> next = match.rematch().orElseThrow();
        frames(next, 180);

        assertThat(next.lobby().hostSeat()).isZero();
        assertThat(next.game().presentTicks).containsOnly(60);
    }

    private <G extends Game> Match<G> start(Rules rules, GameFactory<G> factory, Bot<G> bot) {
        Match<G> match = LocalMatch.create(
                rules,
                factory,
                bot,
                Options.defaults().withRematch(true),
                () -> nowNs,
                new SplittableRandom(1),
                file -> OutputStream.nullOutputStream());
        for (int frame = 0; frame < 30 && !match.isPlaying(); frame++) {
            frames(match, 1);
        }
        assertThat(match.isPlaying()).as("playing within half a second").isTrue();
        return match;
    }

    private void frames(Match<?> match, int count) {
        for (int frame = 0; frame < count && match.isOpen(); frame++) {
            nowNs += FRAME_NS;
            match.poll(events::add);
        }
    }
}
