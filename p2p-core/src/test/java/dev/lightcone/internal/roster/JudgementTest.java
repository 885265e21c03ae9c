package dev.lightcone.internal.roster;

import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removal;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.vote.Opinion;
import dev.lightcone.internal.wire.Hash;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JudgementTest {
    private static final long FLOOR = 10;
    private static final Judgement.Suspect SUSPECTED = suspected(Judgement.Cut.HELD);

    private final Fixture fixture = new Fixture(Fixture.rules(4).withRemovalLimit(1), 3);
    private final Roster roster = fixture.first;

    @Test
    void aRemovalForLatenessNeedsThisPeersOwnSuspicion() {
        Judgement.Suspect trusted = new Judgement.Suspect(false, false, false, false, Judgement.Cut.HELD, FLOOR);

        assertThat(judge(Reason.LATE_REVEAL, FLOOR, SUSPECTED)).isEqualTo(Opinion.Ruling.RIGHT);
        assertThat(judge(Reason.LATE_REVEAL, FLOOR, trusted)).isEqualTo(Opinion.Ruling.UNPROVEN);
        assertThat(judge(removing(roster, 1, Reason.LATE_REVEAL, FLOOR), Map.of()))
                .isEqualTo(Opinion.Ruling.UNPROVEN);
    }

    @Test
    void aCutBelowTheFloorOrOnAnotherStoryIsWrongAndOneNotYetHeldMustWait() {
        assertThat(judge(Reason.LATE_REVEAL, FLOOR - 1, SUSPECTED)).isEqualTo(Opinion.Ruling.WRONG);
        assertThat(judge(Reason.LATE_REVEAL, FLOOR, suspected(Judgement.Cut.DIFFERENT)))
                .isEqualTo(Opinion.Ruling.WRONG);
        assertThat(judge(Reason.LATE_REVEAL, FLOOR + 1, suspected(Judgement.Cut.LACKING)))
                .isEqualTo(Opinion.Ruling.UNPROVEN);
    }

    @Test
    void everyOtherReasonNeedsGroundsOfItsOwn() {
        Judgement.Suspect retired = new Judgement.Suspect(true, true, false, false, Judgement.Cut.HELD, FLOOR);
        Judgement.Suspect left = new Judgement.Suspect(true, true, true, false, Judgement.Cut.HELD, FLOOR);
        Judgement.Suspect convicted = new Judgement.Suspect(true, false, false, true, Judgement.Cut.HELD, FLOOR);

        assertThat(rightReasons(SUSPECTED)).isEmpty();
        assertThat(rightReasons(retired)).containsExactly(Reason.RETIRED);
        assertThat(rightReasons(left)).containsExactly(Reason.RETIRED, Reason.LEFT);
        assertThat(rightReasons(convicted))
                .containsExactly(
                        Reason.FALSE_REVEAL,
                        Reason.TWO_STORIES,
                        Reason.MALFORMED_LOG,
                        Reason.TWO_VOTES,
                        Reason.FALSE_SECESSION);
    }

    @Test
    void forTwoStoriesTheLeadersCopyCounts() {
        Judgement.Suspect convicted = new Judgement.Suspect(true, false, false, true, Judgement.Cut.DIFFERENT, FLOOR);

        assertThat(judge(Reason.TWO_STORIES, FLOOR, convicted)).isEqualTo(Opinion.Ruling.RIGHT);
    }

    @Test
    void aSeatThatTheRosterShowsOverTheLimitMayBeRemovedForThat() {
        Roster split = roster.after(
                Verdict.secession(roster, List.of(new Verdict.Removal(1, Reason.LATE_REVEAL, true, 0, 0, Hash.ZERO))));
        Roster back = split.after(admitting(split, new Verdict.Admission(1, 5, 0, true)));
        Judgement.Seen seen = new Judgement.Seen(Map.of(1, SUSPECTED), Map.of(), Map.of(), List.of(), false);

        assertThat(Judgement.of(removing(back, 1, Reason.REMOVAL_LIMIT, FLOOR), back, seen, false))
                .isEqualTo(Opinion.Ruling.RIGHT);
    }

    @Test
    void anAdmissionMustBeTheOneAskedForAndLieAtOrSoonAfterTheHighestFence() {
        assertThat(List.of(judgeAdmission(20, 7, true), judgeAdmission(30, 7, true)))
                .containsOnly(Opinion.Ruling.RIGHT);
        assertThat(List.of(
                        judgeAdmission(19, 7, true),
                        judgeAdmission(31, 7, true),
                        judgeAdmission(20, 8, true),
                        judgeAdmission(20, 7, false)))
                .containsOnly(Opinion.Ruling.UNPROVEN);
        assertThat(judge(admitting(roster, 1, 20), Map.of())).isEqualTo(Opinion.Ruling.UNPROVEN);
    }

    @Test
    void aClaimMustCarryTheProfileThatItsKeyAskedWith() {
        Judgement.Seen seen =
                new Judgement.Seen(Map.of(), Map.of(), Map.of(fixture.key(3), Profile.named("Ada")), List.of(), false);

        assertThat(Judgement.of(claiming("Ada"), roster, seen, false)).isEqualTo(Opinion.Ruling.RIGHT);
        assertThat(Judgement.of(claiming("Eve"), roster, seen, false)).isEqualTo(Opinion.Ruling.UNPROVEN);
    }

    @Test
    void nothingChangesIsWrongForOneThatWantsAChangeUntilAllHaveLed() {
        Judgement.Seen wanting = new Judgement.Seen(Map.of(), Map.of(), Map.of(), List.of(), true);

        assertThat(judge(nothing(roster), Map.of())).isEqualTo(Opinion.Ruling.RIGHT);
        assertThat(Judgement.of(nothing(roster), roster, wanting, false)).isEqualTo(Opinion.Ruling.WRONG);
        assertThat(Judgement.of(nothing(roster), roster, wanting, true)).isEqualTo(Opinion.Ruling.RIGHT);
    }

    @Test
    void aVerdictIsAsBadAsItsWorstPart() {
        Verdict both = removing(roster, removal(1, Reason.LATE_REVEAL, FLOOR), removal(2, Reason.LATE_REVEAL, FLOOR));

        assertThat(judge(both, Map.of(1, SUSPECTED))).isEqualTo(Opinion.Ruling.UNPROVEN);
        assertThat(judge(both, Map.of(2, suspected(Judgement.Cut.DIFFERENT)))).isEqualTo(Opinion.Ruling.WRONG);
    }

    private static Judgement.Suspect suspected(Judgement.Cut cut) {
        return new Judgement.Suspect(true, false, false, false, cut, FLOOR);
    }

    private List<Reason> rightReasons(Judgement.Suspect suspect) {
        return Stream.of(
                        Reason.RETIRED,
                        Reason.LEFT,
                        Reason.REMOVAL_LIMIT,
                        Reason.FALSE_REVEAL,
                        Reason.TWO_STORIES,
                        Reason.MALFORMED_LOG,
                        Reason.TWO_VOTES,
                        Reason.FALSE_SECESSION)
                .filter(reason -> judge(reason, FLOOR, suspect) == Opinion.Ruling.RIGHT)
                .toList();
    }

    private Verdict claiming(String name) {
        return Verdict.proposal(
                roster,
                List.of(),
                List.of(),
                List.of(new Verdict.Claim(
                        3, fixture.key(3), Profile.named(name), ByteBuffer.allocate(Signer.SIGNATURE_LENGTH))));
    }

    private Opinion.Ruling judgeAdmission(long tick, long ticket, boolean wasAway) {
        Roster parent = roster.after(removing(roster, 1, Reason.LEFT, 0));
        Judgement.Joiner joiner = new Judgement.Joiner(new Verdict.Admission(1, 20, 7, true), 30);
        Judgement.Seen seen = new Judgement.Seen(Map.of(), Map.of(1, joiner), Map.of(), List.of(), false);
        return Judgement.of(admitting(parent, new Verdict.Admission(1, tick, ticket, wasAway)), parent, seen, false);
    }

    private Opinion.Ruling judge(Reason reason, long tick, Judgement.Suspect suspect) {
        return judge(removing(roster, 1, reason, tick), Map.of(1, suspect));
    }

    private Opinion.Ruling judge(Verdict verdict, Map<Integer, Judgement.Suspect> suspects) {
        return Judgement.of(verdict, roster, new Judgement.Seen(suspects, Map.of(), Map.of(), List.of(), false), false);
    }
}
