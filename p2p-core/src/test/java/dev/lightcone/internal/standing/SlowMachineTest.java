package dev.lightcone.internal.standing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.fixture.Fixture;
import org.junit.jupiter.api.Test;

class SlowMachineTest {
    private final Fixture fixture = new Fixture(2);
    private final Events events = new Events();
    private final SlowMachine machine = new SlowMachine(fixture.time, events);
    private long backlog = 10_000;

    @Test
    void aMachineThatStepsAllItCanAndGainsNothingIsToldOnce() {
        machine.update(0, backlog, false);
        fixture.run(3000, () -> machine.update(0, ++backlog, true));
        assertThat(Fixture.take(events)).isEmpty();

        fixture.run(5000, () -> machine.update(0, ++backlog, true));
        assertThat(Fixture.take(events)).extracting(MatchEvent::reason).containsExactly(MatchEvent.Reason.SLOW_MACHINE);
    }

    @Test
    void neitherWaitingForOthersNorALongCatchUpIsSlowness() {
        fixture.run(5000, () -> machine.update(0, ++backlog, false));
        fixture.run(5000, () -> machine.update(0, --backlog, true));

        assertThat(Fixture.take(events)).isEmpty();
    }
}
