package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.samples.window.StandInSearch;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The windows under Xvfb, worked by real input events. Screenshots are left in target/screenshots. */
class WindowProcessTest extends ProcessScenario {
    @Test
    void aHostInvitesChatsKicksStartsAndPlaysARematch() throws IOException {
        try (Desktop desktop = new Desktop()) {
            Run host = lab.startOnDisplay(
                    desktop,
                    "host --port " + port + " --bind 127.0.0.1 --unlisted --unready --name Ann --players 4 --ticks 30"
                            + " --lobby-timeout 60000" + PATIENT);
            String code = host.awaitLine("invite: ").linesAfter("invite: ").get(0);
            Run eve = join("--bot --name <html><h1>Eve");
            host.awaitLine("players in the lobby: 2");
            Run bob = join("--bot --name Bob --stay --lobby-timeout 60000");
            desktop.await("look ready", "lit");

            desktop.order("click copy");
            desktop.await("clipboard", code);

            bob.awaitLine("waiting for Ann (the host) to be ready");
            desktop.order("type hello alll");
            desktop.order("erase");
            desktop.order("enter");
            eve.awaitLine("seat 0 says: hello all\n");
            desktop.order("paste <html><b>bold?</b>");
            desktop.order("enter");
            bob.awaitLine("seat 0 says: <html><b>bold?</b>");
            desktop.photograph("lobby");

            desktop.order("click kick 1");
            assertThat(eve.failure()).contains("kicked");

            desktop.order("click ready");
            desktop.await("look ready", "dark");
            assertThat(host.output()).doesNotContain("match started");
            desktop.order("click start");
            host.awaitLine("match ended");

            desktop.await("look ready", "lit");
            desktop.photograph("end");
            assertThat(host.linesAfter("match started")).hasSize(1);
            desktop.order("click ready");
            Run.await(() -> host.linesAfter("match ended").size() == 2);

            desktop.await("look ready", "lit");
            desktop.order("click leave");
            assertThat(host.finish().finalHash()).isEqualTo(bob.finish().finalHash());
            assertThat(bob.linesAfter("match started")).hasSize(2);
        }
    }

    @Test
    void aSeriesGoesOnAfterAGameWithNoViewHasClosedTheWindow() throws IOException {
        try (Desktop desktop = new Desktop()) {
            Run host = lab.startOnDisplay(
                    desktop,
                    "host --port " + port + " --bind 127.0.0.1 --unlisted --game rps --ticks 1 --matches 2 --unready"
                            + " --bot" + PATIENT);
            Run guest = join("--bot --lobby-timeout 60000");
            desktop.await("look ready", "lit");

            desktop.order("click ready");

            assertThat(host.finish().finalHash()).isEqualTo(guest.finish().finalHash());
            assertThat(guest.linesAfter("match started")).hasSize(2);
        }
    }

    @Test
    void aPlayerPicksAListedMatchOfAKnownGameOrPastesAnInvitation() throws IOException {
        try (Desktop desktop = new Desktop()) {
            Run list = lab.startOnDisplay(desktop, StandInSearch.class);
            desktop.await("look join 1", "lit");
            desktop.photograph("list");
            List<String> addresses = list.linesAfter("listed ");

            desktop.order("click join 0");
            desktop.order("paste lc1abc def");
            desktop.await("look join typed", "lit");
            desktop.order("click join typed");
            list.awaitLine("chose lc1abc def");
            desktop.order("click join 1");
            list.awaitLine("chose " + addresses.get(1));

            assertThat(list.linesAfter("chose ")).containsExactly("lc1abc def", addresses.get(1));
        }
    }

    @Test
    void theDemoStartsAndEndsWithNobodyAtItsWindow() throws IOException {
        try (Desktop desktop = new Desktop()) {
            Run demo = lab.startOnDisplay(desktop, "demo --game brawler --bot --ticks 30" + PATIENT);

            assertThat(demo.finish().ticks()).isEqualTo(30);
            assertThat(demo.output()).contains("both peers ended with equal hashes");
        }
    }
}
