package dev.lightcone.internal.roster;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removal;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.Verdicts;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.wire.Hash;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RosterTest {
    private final Fixture fixture = new Fixture(Fixture.rules(4).withRemovalLimit(2), 3);
    private Roster roster = fixture.first;

    @Test
    void aSeatIsPresentAbsentEvictedOrFreeAndKeepsItsPast() {
        apply(removing(roster, removal(1, Reason.LEFT, 10), removal(2, Reason.FALSE_REVEAL, 10)));
        assertThat(List.of(roster.present(), roster.absent(), roster.evicted(), roster.free()))
                .containsExactly(seats(0), seats(1), seats(2), seats(3));

        apply(admitting(roster, 1, 20));
        assertThat(LongStream.of(9, 10, 19, 20)
                        .mapToObj(tick -> roster.spell(1).at(tick).presence()))
                .containsExactly(Turn.Presence.PRESENT, Turn.Presence.LEFT, Turn.Presence.LEFT, Turn.Presence.PRESENT);
        assertThat(roster.stint(1).logId()).isNotEqualTo(fixture.first.stint(1).logId());
        assertThat(fixture.first.present()).isEqualTo(seats(0, 1, 2));
    }

    @Test
    void aTakeoverRemovesAllWhoArePresentAndStartsAfterEveryActionThatItsSignerHasSeen() {
        apply(removing(roster, 2, Reason.LATE_REVEAL, 5));
        List<Verdict.Removal> all = List.of(removal(0, Reason.LATE_REVEAL, 10), removal(1, Reason.LEFT, 12));
        Verdict.Admission own = new Verdict.Admission(2, 12, 1, false);
        Verdict takeover = Verdict.takeover(roster, all, own);

        assertRefused(Verdict.takeover(roster, all.subList(0, 1), own));
        assertRefused(Verdict.takeover(roster, all, new Verdict.Admission(2, 11, 1, false)));
        assertRefused(Verdict.proposal(roster, all, List.of(own), List.of()));
        assertThat(Verdicts.unsigned(takeover, 0).hasSignersFor(roster)).isFalse();
        assertThat(Verdicts.unsigned(takeover, 2).hasSignersFor(roster)).isTrue();
        assertThat(roster.after(takeover).present()).isEqualTo(seats(2));
    }

    @Test
    void onlyLatenessCountsTowardTheLimitThatEvicts() {
        long tick = 0;
        for (Reason reason : List.of(Reason.LATE_FENCE, Reason.LEFT, Reason.RETIRED)) {
            apply(removing(roster, 1, reason, tick));
            apply(admitting(roster, 1, ++tick));
        }
        assertThat(roster.conduct(1).removals()).isOne();

        apply(removing(roster, 1, Reason.LATE_COMMITMENT, tick));
        assertThat(roster.evicted()).isEqualTo(seats(1));
        assertRefused(admitting(roster, 1, 100));
    }

    @Test
    void beingDroppedUnheardCountsOnlyIfTheSeatOwnsToHavingBeenAway() {
        apply(Verdict.secession(roster, List.of(new Verdict.Removal(1, Reason.LATE_REVEAL, true, 5, 0, Hash.ZERO))));

        assertThat(roster.after(admitting(roster, new Verdict.Admission(1, 9, 0, false)))
                        .conduct(1)
                        .removals())
                .isZero();
        assertThat(roster.after(admitting(roster, new Verdict.Admission(1, 9, 0, true)))
                        .conduct(1)
                        .removals())
                .isOne();
    }

    @Test
    void aSecessionIsContestedUntilAllWhomItDroppedAreBack() {
        apply(seceding(roster, Reason.LATE_REVEAL, 1, 2));
        apply(admitting(roster, 1, 5));
        assertThat(roster.isContested()).isTrue();

        apply(admitting(roster, 2, 5));
        assertThat(roster.isContested()).isFalse();
    }

    @Test
    void neitherAVoteNorDroppingThoseWhoHadGoneIsContested() {
        assertThat(List.of(
                        removing(roster, 1, Reason.LATE_REVEAL, 0),
                        seceding(roster, Reason.LEFT, 1, 2),
                        seceding(roster, Reason.RETIRED, 1, 2)))
                .noneMatch(verdict -> roster.after(verdict).isContested());
    }

    @Test
    void oneSignatureEvictsACheaterOnlyInADuel() {
        Roster duel = new Fixture(2).first;

        assertThat(roster.after(seceding(roster, Reason.TWO_STORIES, 1)).evicted())
                .isZero();
        assertThat(duel.after(seceding(duel, Reason.TWO_STORIES, 1)).evicted()).isEqualTo(seats(1));
    }

    @Test
    void aFreeSeatGoesOnlyToAKeyThatHasNoneAndIsAbsentAtFirst() {
        assertRefused(claiming(3, fixture.key(0)));
        assertRefused(claiming(2, fixture.key(3)));

        apply(claiming(3, fixture.key(3)));
        assertThat(roster.seatOf(fixture.key(3))).isEqualTo(3);
        assertThat(roster.absent()).isEqualTo(seats(3));
    }

    @Test
    void aVerdictThatCannotFollowIsRefused() {
        Verdict stale = nothing(roster);
        apply(removing(roster, 2, Reason.LEFT, 10));

        assertRefused(stale);
        assertRefused(seceding(roster, Reason.LEFT, 0, 1));
        assertRefused(seceding(roster, Reason.LEFT, 1, 1));
        assertRefused(removing(roster, 2, Reason.LEFT, 11));
        assertRefused(removing(roster, Limits.SEATS, Reason.LEFT, 11));
        assertRefused(admitting(roster, 1, 11));
        assertRefused(admitting(roster, 2, 10));
        assertRefused(admitting(roster, 3, 11));
    }

    private Verdict claiming(int seat, PeerKey key) {
        return Verdict.proposal(
                roster,
                List.of(),
                List.of(),
                List.of(new Verdict.Claim(
                        seat, key, Profile.named("Ada"), ByteBuffer.allocate(Signer.SIGNATURE_LENGTH))));
    }

    private void apply(Verdict verdict) {
        roster = roster.after(verdict);
    }

    private void assertRefused(Verdict verdict) {
        assertMalformed(() -> roster.after(verdict));
    }
}
