package dev.lightcone.internal.vote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.vote.SeededVote.Fault;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever went before, a fair network leads to a decision. {@code -Dlightcone.voteSeeds} sets how many are tried. */
class LivenessTest {
    private static final int SEEDS = Integer.getInteger("lightcone.voteSeeds", 100);
    private static final int FIRST_SEED = Integer.getInteger("lightcone.firstVoteSeed", 0);

    @ParameterizedTest
    @EnumSource(Fault.class)
    void onceTheNetworkHealsEveryHonestVoterDecides(Fault fault) {
        boolean hasLiars = fault == Fault.LIES || fault == Fault.LIES_THEN_SILENCE;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            for (int voters = 3; voters <= 5; voters++) {
                String replay = "%d voters, %s; replay with -Dtest=LivenessTest -Dlightcone.firstVoteSeed=%d"
                        .formatted(voters, fault, seed);
                List<String> decisions = new SeededVote(seed, voters, fault).decisions();
                assertThat(decisions).as(replay).doesNotContainNull();
                if (!hasLiars || voters % 2 == 0) {
                    assertThat(decisions).as(replay).containsOnly(decisions.get(0));
                }
            }
        }
    }
}
