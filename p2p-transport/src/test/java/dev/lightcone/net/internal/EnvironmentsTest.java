package dev.lightcone.net.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Environment;
import dev.lightcone.internal.time.SleepCountingClock;
import dev.lightcone.net.Network;
import java.util.List;
import org.junit.jupiter.api.Test;

class EnvironmentsTest {
    /** No test can put this machine to sleep, so what the simulated peers show must hold by their having its clock. */
    @Test
    void eachRealPeerHasAClockOfItsOwnThatCountsSleep() {
        Network network = Network.defaults().withBindAddress("127.0.0.1").withPort(0);
        List<Environment> both = List.of(Environments.host(network), Environments.join("127.0.0.1", network));
        both.forEach(environment -> environment.transport().close());

        assertThat(both)
                .extracting(Environment::clock)
                .hasOnlyElementsOfType(SleepCountingClock.class)
                .doesNotHaveDuplicates();
    }
}
