package dev.lightcone.internal.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.world.Instance;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PendingEffectsTest {
    private final Events events = new Events();
    private final PendingEffects effects = new PendingEffects(Fixture.rules(2).withPrediction(10), events);

    @Test
    void anEffectThatNobodyForesawIsAnnouncedAndConfirmedTogether() {
        effects.confirm(3, "bang");

        assertThat(poll(4, 4)).containsExactly("predicted 3 bang", "confirmed 3 bang");
    }

    @Test
    void anEffectThatACorrectionRepeatsIsNotHeardAgain() {
        effects.predict(3, 0, "bang");
        assertThat(poll(0, 5)).containsExactly("predicted 3 bang");

        effects.doubtAll();
        effects.predict(3, 0, "bang");
        assertThat(poll(1, 6)).isEmpty();

        effects.confirm(3, "bang");
        assertThat(poll(4, 7)).containsExactly("confirmed 3 bang");
    }

    @Test
    void equalEffectsAreCounted() {
        effects.predict(3, 0, "bang");
        effects.predict(3, 0, "bang");
        effects.predict(3, 0, "bang");
        assertThat(poll(0, 5)).hasSize(3);

        effects.confirm(3, "bang");
        assertThat(poll(4, 6)).containsExactly("cancelled 3 bang", "cancelled 3 bang", "confirmed 3 bang");
    }

    @Test
    void anEffectThatMovesIsCancelledBeforeItIsHeardAgain() {
        effects.predict(5, 0, "bang");
        poll(0, 6);

        effects.confirm(2, "bang");
        effects.doubtAll();

        assertThat(poll(3, 7)).containsExactly("cancelled 5 bang", "predicted 2 bang", "confirmed 2 bang");
    }

    @Test
    void aDoubtedEffectStaysUntilSomeRunHasPassedItsTick() {
        effects.predict(5, 0, "bang");
        poll(0, 6);
        effects.doubtAll();

        assertThat(poll(1, 5)).isEmpty();
        assertThat(poll(1, 6)).containsExactly("cancelled 5 bang");
    }

    @Test
    void anEffectThatIsTakenBackWithinOnePollIsNeverHeard() {
        effects.predict(5, 0, "bang");
        effects.doubtAll();

        assertThat(poll(0, 3)).isEmpty();
        assertThat(poll(9, 9)).isEmpty();
    }

    private List<String> poll(long confirmedTick, long predictedTick) {
        effects.settle(new At(confirmedTick), new At(predictedTick));
        List<String> heard = new ArrayList<>();
        events.deliver(new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {}

            @Override
            public void onPredictedEffect(long tick, Object effect) {
                heard.add("predicted " + tick + " " + effect);
            }

            @Override
            public void onEffect(long tick, Object effect) {
                heard.add("confirmed " + tick + " " + effect);
            }

            @Override
            public void onCancelledEffect(long tick, Object effect) {
                heard.add("cancelled " + tick + " " + effect);
            }
        });
        return heard;
    }

    private record At(long tick) implements Instance<Game> {
        @Override
        public Game game() {
            throw new UnsupportedOperationException();
        }

        @Override
        public long frontier(int actor) {
            return tick;
        }
    }
}
