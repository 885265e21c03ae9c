package dev.lightcone.internal.roster;

import static dev.lightcone.internal.fixture.Verdicts.removal;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static dev.lightcone.internal.fixture.Verdicts.seceding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.wire.Seats;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RankTest {
    private static final long MARGIN = 100;

    private final Roster roster = new Fixture(4).first;
    private final Verdict voted = removing(roster, 0, Reason.LATE_REVEAL, 0);
    private final Verdict low = seceding(roster, Reason.LATE_REVEAL, 2, 3);
    private final Verdict high = seceding(roster, Reason.LATE_REVEAL, 0, 1);

    @Test
    void morePlayersBeatEverythingElse() {
        assertBeats(new Rank.Side(high, 2, 1000, false), new Rank.Side(voted, 1, 0, true), Rank.INSISTS);
    }

    @Test
    void amongEqualNumbersVotedBeatsSeceded() {
        assertBeats(new Rank.Side(voted, 2, 1000, false), new Rank.Side(low, 2, 0, true), Rank.INSISTS);
    }

    @Test
    void aRefusalCountsBeforeSleep() {
        assertBeats(new Rank.Side(high, 2, 1000, true), new Rank.Side(low, 2, 0, false), Rank.INSISTS);
    }

    @Test
    void theSideThatSleptLongerByMoreThanTheMarginLoses() {
        assertBeats(new Rank.Side(high, 2, 0, false), new Rank.Side(low, 2, MARGIN + 1, false), Rank.WINS);
    }

    @Test
    void otherwiseTheSideThatKeepsTheLowestSeatWins() {
        assertBeats(new Rank.Side(low, 2, MARGIN, false), new Rank.Side(high, 2, 0, false), Rank.WINS);
    }

    @Test
    void onTheVerdictsAloneTwoSidesAlwaysComeToOppositeResultsAndThreeToNoCircle() {
        List<Verdict> verdicts = new ArrayList<>();
        for (long dropped = 1; dropped < Seats.all(4); dropped++) {
            for (Reason reason : List.of(Reason.LATE_REVEAL, Reason.LEFT)) {
                List<Verdict.Removal> cuts = Seats.list(dropped).stream()
                        .map(seat -> removal(seat, reason, 0))
                        .toList();
                verdicts.add(Verdict.secession(roster, cuts));
                verdicts.add(Verdict.proposal(roster, cuts, List.of(), List.of()));
            }
        }

        // Only in a strict total order does every verdict beat a different number of the others.
        assertThat(verdicts.stream()
                        .map(one -> verdicts.stream()
                                .filter(other -> Rank.outranks(one, other))
                                .count()))
                .doesNotHaveDuplicates();
        for (Verdict one : verdicts) {
            assertThat(verdicts)
                    .allMatch(other -> one.equals(other) || Rank.outranks(one, other) != Rank.outranks(other, one));
        }
    }

    private static void assertBeats(Rank.Side winner, Rank.Side loser, Rank rank) {
        assertThat(Rank.of(winner, loser, MARGIN)).isEqualTo(rank);
        assertThat(Rank.of(loser, winner, MARGIN)).isEqualTo(Rank.LOSES);
    }
}
