package dev.lightcone.internal.suspicion;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.codecs.wire.ComplaintEncoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.wire.Seats;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SuspicionTest {
    private final Fixture fixture = new Fixture(3);
    private final FixturePeer peer = fixture.peer(0);
    private final Suspicion suspicion = peer.suspicion;

    @Test
    void atHalfAChargeItWouldApproveARemovalAndAtAFullOneAskForIt() {
        peer.clock.start(0);
        run(600, seats(2), 1, 2);
        assertThat(List.of(suspicion.suspects(), suspicion.unwanted())).containsExactly(seats(2), 0L);

        run(500, seats(2), 1, 2);
        assertThat(suspicion.unwanted()).isEqualTo(seats(2));
    }

    @Test
    void aSilentSeatThatHoldsNobodyUpIsSuspectedButNotUnwanted() {
        run(1100, 0, 1);

        assertThat(List.of(suspicion.suspects(), suspicion.unwanted())).containsExactly(seats(2), 0L);
    }

    @Test
    void anothersWordMakesAnAccuserButNoSuspect() {
        peer.hearComplaint(1, it -> it.suspects(seats(2)).convicted(seats(2)));
        peer.hearComplaint(2, it -> it.suspects(seats(2)));
        peer.tend(0);

        assertThat(suspicion.accusers(2)).isEqualTo(seats(1));
        assertThat(suspicion.suspects()).isZero();
    }

    @Test
    void theReasonIsTheGravestThatThisPeerHasAndEnoughVotersShare() {
        peer.members.onGoodbye(peer.remote(2), false);
        peer.convictions.convict(2, 0, Reason.TWO_VOTES);
        peer.tend(0);

        assertThat(reasonIfOneSays(it -> it.suspects(seats(2)))).isEqualTo(Reason.LATE_COMMITMENT);
        assertThat(reasonIfOneSays(it -> it.retired(seats(2)))).isEqualTo(Reason.RETIRED);
        assertThat(reasonIfOneSays(it -> it.retired(seats(2)).left(seats(2)))).isEqualTo(Reason.LEFT);
        assertThat(reasonIfOneSays(it -> it.left(seats(2)).convicted(seats(2)))).isEqualTo(Reason.TWO_VOTES);
    }

    @Test
    void proofInALogConvictsAtOnceAndIsToldOnce() {
        fixture.peer(2).play(1);
        peer.copyLogs(2);
        fixture.restart(2).play(2, 1);
        peer.log(2).accept(fixture.peer(2).segment(2, 0).read(new SegmentDecoder()));
        run(30, 0, 1, 2);

        assertThat(suspicion.unwanted()).isEqualTo(seats(2));
        assertThat(Fixture.take(peer.events))
                .extracting(MatchEvent::type, MatchEvent::reason, MatchEvent::seat)
                .containsExactly(tuple(MatchEvent.Type.CHEAT, MatchEvent.Reason.TWO_STORIES, 2));
    }

    private Reason reasonIfOneSays(Consumer<ComplaintEncoder> complaint) {
        peer.hearComplaint(1, complaint);
        return suspicion.reason(2, 0, voters -> Seats.count(voters) > 1);
    }

    private void run(int millis, long blockers, int... heard) {
        fixture.run(millis, () -> {
            peer.hear(heard);
            peer.tend(blockers);
        });
    }
}
