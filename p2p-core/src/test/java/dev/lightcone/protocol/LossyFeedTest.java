package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** Four seats before a referee, with inputs so long that a tick's repeats don't fit one packet. */
class LossyFeedTest {
    private static final LinkConditions CLEAN = LinkConditions.roundTrip(ofMillis(100));
    private static final int SEATS = 4;
    private static final int INPUT_BYTES = 128;
    private static final int FEED_BYTES_PER_SECOND = SEATS * INPUT_BYTES * 60;

    @Test
    void scatteredLossesCostLittleMoreThanOneCopyAndHardlyAStall() {
        Table<Tally> table = table(CLEAN.withLoss(0.05));
        Node<Tally> spectator = table.watch(table.peer(0));

        assertThat(copies(table)).isBetween(1.5, 2.5);
        table.finishInAgreement();
        assertThat(table.peers).allMatch(peer -> peer.match().stats().stalledTicks() < 5);
        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
    }

    @Test
    void outagesBringTheRepeatsBack() {
        Table<Tally> table = table(CLEAN.withLoss(0.05).withBursts(ofMillis(50), ofSeconds(1)));

        assertThat(copies(table)).isGreaterThan(3);
        table.finishInAgreement();
    }

    private static Table<Tally> table(LinkConditions conditions) {
        Table<Tally> table = new Table<>(
                        1, Table.RULES.withSeats(SEATS).withLength(1200).withSpectators(1), Tally::new, conditions)
                .refereed();
        for (int seat = 0; seat < SEATS; seat++) {
            ByteBuffer input = ByteBuffer.allocate(INPUT_BYTES);
            table.sit(Options.defaults())
                    .setPollInterval(ofMillis(16))
                    .setBot(match -> match.input(input.putInt(0, input.getInt(0) + 1)));
        }
        return table.start();
    }

    /** Returns how many times the feed a player gets, once its link is known. */
    private static double copies(Table<Tally> table) {
        long before = table.play(8000).referee.bytesSentTo(table.peer(1));
        return (table.play(10_000).referee.bytesSentTo(table.peer(1)) - before) / (10.0 * FEED_BYTES_PER_SECOND);
    }
}
