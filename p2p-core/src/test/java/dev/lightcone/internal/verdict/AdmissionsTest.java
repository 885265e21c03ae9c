package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.FencesDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Seat 2 is absent, and asks seat 0 for a stint. */
class AdmissionsTest {
    private static final long TICKET = 77;

    private final Fixture fixture = new Fixture(3);
    private final Verdict departure = removing(fixture.first, 2, Reason.LEFT, 0);
    private final Roster parent = fixture.first.after(departure);
    private final FixturePeer peer = fixture.peer(0);
    private final Admissions admissions = fencingAt(peer, 20);
    private final StintRequest request = StintRequest.sign(fixture.peer(2).notary, parent, 2, TICKET, true);

    private final Verdict admitting = Verdict.proposal(
            peer.history.roster(), List.of(), List.of(new Verdict.Admission(2, 30, 0, false)), List.of());

    @Test
    void anAdmissionWaitsForEveryFenceAndStartsAtTheHighest() {
        Admissions others = fencingAt(fixture.peer(1), 30);
        ask();
        assertThat(admissions.wish()).isNull();
        assertThat(admissions.seen(admitting)).isEmpty();

        fixture.peer(1).received(FencesDecoder.TEMPLATE_ID).forEach(message -> others.onFences(0, message));
        peer.received(FencesDecoder.TEMPLATE_ID).forEach(message -> admissions.onFences(1, message));

        Verdict.Admission expected = new Verdict.Admission(2, 30, TICKET, true);
        assertThat(admissions.wish()).containsExactly(expected);
        assertThat(others.seen(admitting).get(2).earliest()).isEqualTo(expected);
    }

    @Test
    void fromItsFenceOnAPeerTreatsTheJoinerAsUnbound() {
        ask();

        assertThat(List.of(peer.logs.unbound(seats(2), 19), peer.logs.unbound(seats(2), 20)))
                .containsExactly(0L, seats(2));
    }

    @Test
    void aFenceBeyondTheHorizonCountsAsWithheldAndAfterATimeoutOnlyTheLiftingIsWanted() {
        ask();
        admissions.onFences(1, fence(fixture.peer(1), 1, 21 + fixture.rules.horizonTicks()));
        assertThat(admissions.withholders()).isZero();

        fixture.pass(500);
        assertThat(admissions.withholders()).isEqualTo(seats(1));

        fixture.pass(1000);
        assertThat(admissions.wish()).isEmpty();
        assertThat(admissions.isFencing()).isTrue();
    }

    @Test
    void ofAVotersSeveralFencesTheLowestCounts() {
        for (long tick : new long[] {50, 40, 60}) {
            admissions.onFences(1, fence(fixture.peer(1), 1, tick));
        }

        assertThat(admissions.wish()).extracting(Verdict.Admission::tick).containsExactly(40L);
    }

    @Test
    void forgedFencesAndRequestsStallNobody() {
        Notary voter = fixture.peer(1).notary;

        assertMalformed(() -> admissions.onFences(1, fence(fixture.peer(2), 1, 30)));
        assertMalformed(() -> admissions.onFences(1, fence(fixture.peer(2), 2, 30)));
        assertMalformed(() -> admissions.onRequest(
                2, StintRequest.sign(voter, parent, 2, TICKET, true).signed()));
        assertMalformed(() -> admissions.onRequest(
                1, StintRequest.sign(voter, parent, 1, TICKET, true).signed()));
        assertMalformed(() -> admissions.onRequest(1, request.signed()));
        assertThat(admissions.isFencing()).isFalse();
    }

    @Test
    void aJoinerThatKeepsAskingWaitsLongerEachTime() {
        List<Long> fencedMs = new ArrayList<>();
        fixture.run(2000, () -> {
            ask();
            if (admissions.isFencing()) {
                fencedMs.add(fixture.time.nowNs() / Time.MS - Fixture.POLL_MS);
                admissions.clear();
            }
        });

        assertThat(fencedMs).containsExactly(0L, 250L, 750L, 1750L);
    }

    private void ask() {
        peer.hear(1);
        admissions.onRequest(2, request.signed());
        admissions.update();
    }

    private Message fence(FixturePeer signer, int voter, long tick) {
        FenceSet fences = new FenceSet(signer.notary, parent, request);
        fences.sign(voter, tick);
        return fences.write(seats(voter));
    }

    private Admissions fencingAt(FixturePeer voter, long tick) {
        voter.adopt(departure);
        Admissions.Ticks ticks = new Admissions.Ticks() {
            @Override
            public long dueTick() {
                return 0;
            }

            @Override
            public long fenceTick(int seat, long leadNs) {
                return tick;
            }
        };
        return new Admissions(
                fixture.rules,
                fixture.time,
                voter.history,
                voter.members,
                voter.remotes,
                voter.notary,
                voter.logs,
                voter.deadlines,
                voter.convictions,
                ticks);
    }
}
