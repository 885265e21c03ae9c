package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.DatagramSocket;
import java.net.SocketException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefusalProcessTest extends ProcessScenario {
    @Test
    void aPortInUseIsNamed() throws SocketException {
        try (DatagramSocket taken = new DatagramSocket(port)) {
            assertThat(host("--headless").failure()).contains(Integer.toString(taken.getLocalPort()), "in use");
        }
    }

    @Test
    void aGuestGivesUpOnAHostThatIsNotThere() {
        Run guest = join("--patience 300");

        assertThat(guest.failure()).contains("127.0.0.1:" + port);
        assertThat(guest.report().outcome()).isEqualTo("unreachable");
    }

    @Test
    void aMissingJvmFlagIsGivenToPaste() {
        assertThat(lab.start(List.of(), "host --port " + port).failure())
                .contains("--add-opens", "java.base/jdk.internal.misc=ALL-UNNAMED");
        assertThat(lab.start(List.of(), "simulate").awaitExit(1).errors()).contains("--add-opens");
    }

    @Test
    void aWrongPasswordAndAFullMatchAreRefusedWhileTheHostCarriesOn() {
        Run host = host("--password right --bot apart" + PATIENT);
        assertThat(join("--password wrong").failure()).contains("password");

        Run guest = join("--password right --bot apart").awaitLine("match started");
        Run third = join("--password right");

        assertThat(third.failure()).contains("full");
        assertThat(third.report().outcome()).isEqualTo("refused");
        assertThat(guest.interrupt().awaitExit(0).report().events()).isEmpty();
        host.awaitLine("seat 1 is absent: left").interrupt().awaitExit(0);
    }
}
