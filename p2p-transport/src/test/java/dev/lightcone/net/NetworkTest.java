package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private final Network network = Network.defaults();

    @Test
    void aWrongSettingFailsWhereItIsMade() {
        assertThatThrownBy(() -> network.withPort(65_536)).hasMessage("port must be from 0 to 65535, but is 65536");
        assertThatThrownBy(() -> network.withPassword("")).hasMessageContaining("from 1 to 1024");
        assertThatThrownBy(() -> network.withRoom("  ")).hasMessageContaining("from 1 to 100");
        assertThatThrownBy(() -> network.withRelay("relay:port")).hasMessageContaining("is not an address");
        assertThatThrownBy(() -> network.withAddedLoss(Double.NaN)).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> network.withAddedLatency(Duration.ofMillis(-1)))
                .hasMessageContaining("5000 ms");
    }

    @Test
    void aBindAddressIsAnIpAddressWithoutAPort() {
        assertThat(network.withBindAddress(" 192.168.1.20 ").withPort(9).bindAddress())
                .contains("192.168.1.20");
        assertThat(network.withBindAddress("[2001:db8::7]").bindAddress()).contains("2001:db8::7");
        assertThat(network.withBindAddress("fe80::1%eth0").bindAddress()).contains("fe80::1%eth0");
        for (String typed : List.of("", "example.org", "192.168.1", "192.168.1.20:7777", "[::1]:7777", "7777")) {
            assertThatThrownBy(() -> network.withBindAddress(typed))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("without a port");
        }
    }

    @Test
    void aCopyKeepsTheOtherSettingsAndLeavesTheOriginalAlone() {
        Network changed = network.withRelay(" relay.example ").withRoom(" red ").withPort(9);

        assertThat(List.of(changed.relay(), changed.room()))
                .containsExactly(Optional.of("relay.example:7777"), Optional.of("red"));
        assertThat(network.room()).isEmpty();
    }
}
