package dev.lightcone.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.prediction.PendingEffects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class EffectGateTest {
    private final Events events = new Events();
    private final EffectGate gate = new EffectGate(Fixture.rules(2), new PendingEffects(Fixture.rules(2), events));

    @Test
    void theEffectsOfACatchUpAreNotHeard() {
        gate.mute();
        assertThat(heardOf(5, 20)).isEmpty();

        gate.resumeAt(30, false);
        assertThat(heardOf(29, 30)).containsExactly(30L);
    }

    @Test
    void islandsAtDifferentTicksAreAllHeardAndResumingUnmutedChangesNothing() {
        assertThat(heardOf(9)).containsExactly(9L);
        gate.resumeAt(50, false);

        assertThat(heardOf(3, 9)).containsExactly(3L, 9L);
    }

    @Test
    void ticksThatWereHeardAreNotHeardAgainAfterARestore() {
        restoreFrom500To(0, false);

        assertThat(heardOf(0, 500, 501)).containsExactly(501L);
    }

    @Test
    void aSplitThatGoesBackALittleRepeatsNothing() {
        restoreFrom500To(450, true);

        assertThat(heardOf(450, 500, 501)).containsExactly(501L);
    }

    @Test
    void aSplitThatGoesFarBackIsHeardAnew() {
        restoreFrom500To(300, true);

        assertThat(heardOf(299, 300)).containsExactly(300L);
    }

    private void restoreFrom500To(long tick, boolean isAnotherHistory) {
        heardOf(500);
        gate.mute();
        gate.resumeAt(tick, isAnotherHistory);
    }

    private List<Long> heardOf(long... ticks) {
        Arrays.stream(ticks).forEach(tick -> gate.offer(tick, "bang"));
        List<Long> heard = new ArrayList<>();
        events.deliver(new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {}

            @Override
            public void onEffect(long tick, Object effect) {
                heard.add(tick);
            }
        });
        return heard;
    }
}
