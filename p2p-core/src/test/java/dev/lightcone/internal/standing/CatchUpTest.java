package dev.lightcone.internal.standing;

import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.pace.TurnPace;
import dev.lightcone.internal.world.World;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Seat 3 is absent from a turn-based match, in its first turn. */
class CatchUpTest {
    private final Fixture fixture =
            new Fixture(Rules.turnBased("fixture/1", Duration.ofMinutes(1)).withSeats(4));
    private final FixturePeer peer = fixture.peer(3);

    @Test
    void oneSeatsGapAloneDoesNotShowThatTurnsWereMissed() {
        peer.adopt(removing(fixture.first, 3, Reason.RETIRED, 0));
        assertThat(isDone()).isTrue();

        showGap(0);
        assertThat(isDone()).isTrue();

        fixture.peer(1).play(2);
        peer.copyLogs(1);
        assertThat(isDone()).isFalse();
    }

    private void showGap(int seat) {
        FixturePeer owner = fixture.peer(seat);
        owner.play(1);
        long position = owner.log(seat).end();
        owner.play(1);
        peer.log(seat).accept(owner.segment(seat, position).read(new SegmentDecoder()));
        assertThat(peer.log(seat).hasGap()).isTrue();
    }

    private boolean isDone() {
        World<?> world = peer.world(0, 5, 10, 15);
        TurnPace pace = new TurnPace(fixture.rules, fixture.time, peer.members, peer.remotes);
        pace.update(world, peer.logs);
        return new CatchUp(fixture.rules, fixture.time, peer.members, peer.logs, peer.clock, pace, peer.deadlines)
                .isDone(world);
    }
}
