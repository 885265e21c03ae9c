package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.testing.LinkConditions;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeatStatusTest {
    @Test
    void everyoneSeesWhoseCpuIsSlowAndWhoseLinkIs() {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(4), Tally::new, 30).start();
        table.peer(2).setPollInterval(ofMillis(90));
        IntStream.range(0, 3).forEach(seat -> table.link(seat, 3, LinkConditions.roundTrip(ofMillis(320))));

        table.play(10_000);

        for (int viewer : new int[] {0, 1}) {
            assertThat(table.match(viewer).status(1 - viewer).health()).isEqualTo(SeatStatus.Health.GOOD);
            assertThat(table.match(viewer).status(2).health()).isEqualTo(SeatStatus.Health.SLOW_CPU);
            assertThat(table.match(viewer).status(3).health()).isEqualTo(SeatStatus.Health.SLOW_LINK);
        }
        assertThat(table.match(2).status(2).health()).isEqualTo(SeatStatus.Health.SLOW_CPU);
    }

    @Test
    void theFiguresOfALinkMatchTheNetworks() {
        LinkConditions link =
                LinkConditions.roundTrip(ofMillis(120)).withJitter(ofMillis(20)).withLoss(0.05);
        Table<Tally> table =
                new Table<>(1, Table.RULES, Tally::new, link).start().play(30_000);
        SeatStatus status = table.match(0).status(1);
        long sent = table.peer(0).bytesSentTo(table.peer(1));
        long sentBack = table.peer(1).bytesSentTo(table.peer(0));

        assertThat(status.roundTrip()).isBetween(ofMillis(125), ofMillis(160));
        assertThat(status.jitter()).isBetween(ofMillis(2), ofMillis(20));
        assertThat(status.loss()).isBetween(0.01, 0.1);
        assertThat(status.bytesSent()).isBetween(sent * 99 / 100, sent);
        assertThat(status.bytesReceived()).isBetween(sentBack * 92 / 100, sentBack * 98 / 100);
        assertThat(status.inputDelay()).isCloseTo(table.match(1).status(1).inputDelay(), within(1));
        assertThat(status.ticksBehind()).isLessThan(3);
    }

    @Test
    void aStallSaysWhomItWaitsFor() {
        Rules rules = Table.RULES.withSeats(3).withRevealTimeout(ofSeconds(5));
        Table<Tally> table = new Table<>(rules, Tally::new, 40).start().play(2000);
        assertThat(table.match(0).status(2).waitingFor()).isEqualTo(SeatStatus.Wait.NOTHING);

        table.peer(2).crash();
        table.play(1500);

        assertThat(table.match(0).status(2).waitingFor()).isIn(SeatStatus.Wait.COMMITMENT, SeatStatus.Wait.REVEAL);
        assertThat(table.match(0).status(2).health()).isEqualTo(SeatStatus.Health.SILENT);
        assertThat(table.match(0).status(1).waitingFor()).isEqualTo(SeatStatus.Wait.NOTHING);
        table.awaitPresence(0, 2, SeatStatus.Presence.ABSENT);
        assertThat(table.play(1000).match(0).status(2).waitingFor()).isEqualTo(SeatStatus.Wait.NOTHING);
    }
}
