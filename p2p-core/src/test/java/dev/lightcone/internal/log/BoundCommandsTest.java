package dev.lightcone.internal.log;

import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BoundCommandsTest {
    private final FixturePeer peer = new Fixture(3).peer(0);

    @BeforeEach
    void bindTwoCommandsToEachOfThreeTicks() {
        for (int command = 0; command < 6; command += 2) {
            peer.controls.submit(ByteBuffer.wrap(new byte[] {(byte) command}));
            peer.controls.submit(ByteBuffer.wrap(new byte[] {(byte) (command + 1)}));
            peer.author.commit(0);
        }
    }

    @Test
    void commandsFromTheCutOnAreReportedOnceAndInOrder() {
        assertThat(takeLost()).isEmpty();
        peer.adopt(removing(peer.history.roster(), 0, Reason.LATE_REVEAL, 1));

        assertThat(takeLost()).containsExactly("2 in tick 1", "3 in tick 1", "4 in tick 2", "5 in tick 2");
        assertThat(takeLost()).isEmpty();
    }

    @Test
    void aLaterStintOverTheSameTickDoesNotSaveThem() {
        peer.adopt(removing(peer.history.roster(), 0, Reason.LATE_REVEAL, 1));
        peer.adopt(admitting(peer.history.roster(), 0, 2));

        assertThat(takeLost()).contains("4 in tick 2");
    }

    @Test
    void thoseDiscardedAreNeverReported() {
        peer.commands.discardBefore(2);
        peer.adopt(removing(peer.history.roster(), 0, Reason.LATE_REVEAL, 0));

        assertThat(takeLost()).containsExactly("4 in tick 2", "5 in tick 2");
    }

    private List<String> takeLost() {
        List<String> lost = new ArrayList<>();
        peer.commands.takeLost(peer.history.roster(), (tick, command) -> lost.add(command.get(0) + " in tick " + tick));
        return lost;
    }
}
