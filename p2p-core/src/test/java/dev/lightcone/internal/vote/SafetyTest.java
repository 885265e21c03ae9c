package dev.lightcone.internal.vote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.vote.Explorer.Breach;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No run that the {@link Explorer} covers is unsafe. {@code -Dlightcone.voteRounds=4} looks deeper. */
class SafetyTest {
    private static final int ROUNDS = Integer.getInteger("lightcone.voteRounds", 3);
    private static final Map<Integer, Conduct> CONDUCTS = new HashMap<>();

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void votersThatAreHonestOrCrashDecideAtMostOneValueWhichOneOfThemJudgedRight(int voters) {
        assertThat(explore(voters, false)).isEmpty();
    }

    @Test
    void aLiarAmongFourCanBreakNothing() {
        assertThat(explore(4, true)).isEmpty();
    }

    @Test
    void aLiarAmongThreeCanCauseTwoDecisionsButOnlyByAContradictionThatTheOthersCanShow() {
        assertThat(explore(3, true)).containsOnlyKeys(Breach.TWO_DECISIONS, Breach.TWO_PROOFS);
    }

    private static Map<Breach, String> explore(int voters, boolean hasLiar) {
        Conduct conduct = CONDUCTS.computeIfAbsent(voters, it -> new Conduct(voters, ROUNDS, voters));
        Explorer explorer = new Explorer(conduct, hasLiar);
        System.out.printf(
                "%d voters, %s, %d rounds: %d states of one voter, %d of the vote%n",
                voters, hasLiar ? "one lying" : "none lying", ROUNDS, conduct.states(), explorer.states());
        assertThat(explorer.proofs())
                .as("either value can be decided in every round")
                .hasSize(Statements.VALUES.size() * ROUNDS);
        return explorer.breaches();
    }
}
