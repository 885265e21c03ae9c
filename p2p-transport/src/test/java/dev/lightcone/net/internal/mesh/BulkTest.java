package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BulkTest {
    private final Party party = new Party(1);

    @ParameterizedTest
    @CsvSource({"125000,0", "125000,0.1", "1000000,0"})
    void bulkFillsASlowUplinkWithoutDelayingTheTicksMuch(long bytesPerSecond, double loss) {
        List<Player> players = party.match(Nat.CONE);
        Player sender = players.get(0);
        party.internet.loss = loss;
        party.machine(sender).uplinkBytesPerSecond = bytesPerSecond;
        BulkEnd bulk = BulkEnd.send(sender, players.get(1));
        party.run(10_000);

        Player.Arrivals arrivals = players.get(1).from(sender);
        assertThat(bulk.receivedBytes() / 10).isGreaterThan(bytesPerSecond * 6 / 10);
        assertThat(arrivals.longestDelayNs).isLessThan(MILLISECONDS.toNanos(250));
    }

    @Test
    void bulkSlowsDownForAForwardersSlowUplink() {
        List<Player> players = party.match(Nat.SYMMETRIC, Nat.SYMMETRIC);
        party.machine(players.get(0)).uplinkBytesPerSecond = 250_000;
        BulkEnd bulk = BulkEnd.send(players.get(1), players.get(2));
        party.run(10_000);

        Player.Arrivals arrivals = players.get(2).from(players.get(1));
        assertThat(bulk.receivedBytes() / 10).isGreaterThan(120_000);
        assertThat(arrivals.longestDelayNs).isLessThan(MILLISECONDS.toNanos(250));
    }

    @Test
    void aForwardersRateLimitHoldsBackBulkButNoTicks() {
        party.internet.delayNs = MILLISECONDS.toNanos(2);
        List<Player> players = party.match(Nat.SYMMETRIC, Nat.SYMMETRIC);
        BulkEnd bulk = BulkEnd.send(players.get(1), players.get(2));
        party.run(3000);

        assertThat(bulk.receivedBytes() / 3).isBetween(1_000_000L, 2_100_000L);
        assertThat(party.longestGapMs()).isLessThan(20);
    }
}
