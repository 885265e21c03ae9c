package dev.lightcone.internal.standing;

import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.unsigned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Message;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Seat 0 holds three ticks of seat 1's log. */
class EnforcerTest {
    private final Fixture fixture = new Fixture(3);
    private final FixturePeer peer = fixture.peer(0);
    private final FixturePeer owner = fixture.peer(1);
    private final Enforcer enforcer = new Enforcer(fixture.time, peer.members, peer.logs);

    @BeforeEach
    void playThreeTicks() {
        owner.play(3);
        peer.copyLogs(1);
    }

    @Test
    void aCutFitsUnlessThisPeerHasSteppedPastIt() {
        assertThat(enforcer.fit(cutOf(owner), seat -> 3)).isEqualTo(Enforcer.Fit.FITS);
        assertThat(enforcer.fit(cutOf(owner), seat -> 4)).isEqualTo(Enforcer.Fit.CONTRADICTS);
    }

    @Test
    void aCutOnAnotherStoryContradicts() {
        FixturePeer twin = fixture.restart(1);
        twin.play(3, 1);

        assertThat(enforcer.fit(cutOf(twin), seat -> 0)).isEqualTo(Enforcer.Fit.CONTRADICTS);
    }

    @Test
    void withoutLogsOnlyACheatersCutCostsTheState() {
        peer.logs.setAside();

        assertThat(enforcer.fit(cutOf(owner), seat -> 3)).isEqualTo(Enforcer.Fit.LACKS);
        assertThat(enforcer.fit(removing(fixture.first, 1, Reason.TWO_STORIES, 3), seat -> 3))
                .isEqualTo(Enforcer.Fit.CONTRADICTS);
    }

    @Test
    void aMissingLogIsFetchedForAsLongAsItGrows() {
        owner.play(1);
        Message next = owner.segment(1, peer.log(1).end());
        owner.play(1);
        Decision decision = unsigned(cutOf(owner), 0, 2);
        assertThat(enforcer.fit(decision.verdict(), seat -> 3)).isEqualTo(Enforcer.Fit.LACKS);
        assertThat(enforcer.fetch(decision)).isTrue();
        assertThat(peer.log(1).isFetching()).isTrue();

        fixture.pass(2000);
        peer.log(1).accept(next.read(new SegmentDecoder()));
        assertThat(enforcer.fetch(decision)).isTrue();

        fixture.pass(2000);
        assertThat(enforcer.fetch(decision)).isFalse();
    }

    @Test
    void aRemovalDropsWhatCameAfterItsCutAndLiftsEveryHold() {
        Verdict verdict = cutOf(owner);
        owner.play(2);
        peer.copyLogs(1);
        peer.logs.hold(1, 1);

        enforcer.apply(verdict, fixture.first.after(verdict));

        UnsafeBuffer view = new UnsafeBuffer(0, 0);
        assertThat(List.of(peer.logs.read(1, 2, view), peer.logs.read(1, 3, view)))
                .containsExactly(true, false);
        assertThat(peer.logs.isKnown(1, 1000)).isTrue();
    }

    @Test
    void anAdmissionContradictsTicksSteppedWithTheSeatAbsent() {
        peer.adopt(cutOf(owner));
        Verdict verdict = admitting(peer.history.roster(), 1, 10);

        assertThat(enforcer.fit(verdict, seat -> 10)).isEqualTo(Enforcer.Fit.FITS);
        assertThat(enforcer.fit(verdict, seat -> 11)).isEqualTo(Enforcer.Fit.CONTRADICTS);
    }

    private Verdict cutOf(FixturePeer holder) {
        return removing(fixture.first, holder.log(1).cut(Reason.LATE_REVEAL, false));
    }
}
