package dev.lightcone.net.internal.referee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.net.internal.node.Strangers;
import org.junit.jupiter.api.Test;

class ClientsTest {
    @Test
    void theDefaultLimitsAreThoseOfTheManualAndAFreedNumberIsUsedAgain() {
        Clients clients = new Clients(LinkLimits.forRooms(200, 16));
        for (int i = 0; i < 4096; i++) {
            assertThat(clients.open(Strangers.heardNow(i), i / 128).number).isEqualTo(i);
        }
        assertThat(clients.open(Strangers.heardNow(5000), 99)).isNull();

        clients.close(clients.numbered(200));

        assertThat(clients.open(Strangers.heardNow(5000), 0))
                .as("from a full address")
                .isNull();
        assertThat(clients.open(Strangers.heardNow(5000), 1).number).isEqualTo(200);
    }
}
