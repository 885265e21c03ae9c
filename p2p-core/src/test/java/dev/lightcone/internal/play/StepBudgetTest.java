package dev.lightcone.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import org.junit.jupiter.api.Test;

class StepBudgetTest {
    private final Time time = new Time(0);
    private long nowNs;
    private final StepBudget budget = new StepBudget(time, () -> nowNs);

    @Test
    void aPollStartsNoStepBeyondItsBudgetAndTheNextHasANewOne() {
        nowNs = Timings.STEP_BUDGET_NS;
        assertThat(budget.getAsBoolean()).isTrue();
        nowNs++;
        assertThat(budget.getAsBoolean()).isFalse();

        time.advanceTo(nowNs);
        assertThat(budget.isSpent()).isTrue();
        budget.reset();
        assertThat(budget.getAsBoolean()).isTrue();
    }

    @Test
    void aGameThatPollsSeldomGetsHalfItsFrame() {
        for (int poll = 0; poll < 100; poll++) {
            nowNs += 200 * Time.MS;
            time.advanceTo(nowNs);
        }

        nowNs += 90 * Time.MS;
        assertThat(budget.getAsBoolean()).isTrue();
        nowNs += 20 * Time.MS;
        assertThat(budget.getAsBoolean()).isFalse();
    }
}
