package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InvitationProcessTest extends ProcessScenario {
    private static final String LABEL = "invite: ";

    @Test
    void theCodeIsAllThatAGuestNeedsEvenInPieces() {
        Run host = host("--bind 127.0.0.1 --unlisted --invited-only --bot apart --ticks 30" + PATIENT);
        String code = codeOf(host);
        Run guest = lab.start("join " + code.substring(0, 30) + " " + code.substring(30) + ". --bot apart");

        assertThat(guest.finish().finalHash()).isEqualTo(host.finish().finalHash());
        assertThat(guest.output()).contains("joining by invitation");
    }

    @Test
    void anotherMachineDiscoversAMatchAndNoSecret() {
        try (Lan lan = new Lan()) {
            Run host = lab.startOn(lan.machine(0), "host --name Ann\u001b[2J --seats 3 --invited-only");
            String code = codeOf(host);
            Run search = lab.startOn(lan.machine(1), "discover").awaitExit(0);

            assertThat(search.output())
                    .hasLineCount(1)
                    .contains(Lan.FIRST_ADDRESS + ":7777", "arena", "in its lobby, private", "2 of 3 seats open", "Ann")
                    .doesNotContain("\u001b", code);
            lab.startOn(lan.machine(1), "join " + code).awaitLine("match started");
        }
    }

    private static String codeOf(Run host) {
        return host.awaitLine(LABEL)
                .output()
                .lines()
                .filter(line -> line.startsWith(LABEL))
                .findFirst()
                .orElseThrow()
                .substring(LABEL.length());
    }
}
