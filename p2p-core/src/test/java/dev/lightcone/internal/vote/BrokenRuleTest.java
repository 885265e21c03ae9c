package dev.lightcone.internal.vote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Mutant;
import dev.lightcone.internal.vote.Explorer.Breach;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each safety rule is needed, and the {@link Explorer} can tell: with the rule cut out of the real source, it finds a
 * breach without any liar. {@link SafetyTest} finds none in the same runs of the unchanged source.
 */
@Tag("long")
class BrokenRuleTest {
    @TempDir
    Path directory;

    @Test
    void approvingTwiceInARoundDecidesTwice() throws Exception {
        Map<String, String> change = Map.of(
                "value == null || hasVoted(self, Kind.APPROVE, round)", "value == null",
                "proposals.putIfAbsent(", "proposals.put(");
        assertThat(breaches(Voter.class, change, 3, 2)).contains(Breach.TWO_DECISIONS, Breach.HONEST_CONTRADICTION);
    }

    @Test
    void approvingAFreshValueWithoutAllSkipCertificatesDecidesTwice() throws Exception {
        Map<String, String> change = Map.of("} else if (areAllSkipped()) {", "} else {");
        assertThat(breaches(Voter.class, change, 3, 2)).contains(Breach.TWO_DECISIONS, Breach.TWO_PROOFS);
    }

    @Test
    void carryingAValueWithoutTheSkipCertificatesSinceDecidesTwice() throws Exception {
        Map<String, String> change = Map.of("break;", "continue;");
        assertThat(breaches(Voter.class, change, 3, 3)).contains(Breach.TWO_DECISIONS, Breach.TWO_PROOFS);
    }

    @Test
    void confirmingAfterSkippingDecidesTwice() throws Exception {
        Map<String, String> change = Map.of(" && !hasVoted(self, Kind.SKIP, past)", "");
        assertThat(breaches(Voter.class, change, 3, 2)).contains(Breach.TWO_DECISIONS, Breach.HONEST_CONTRADICTION);
    }

    @Test
    void skippingAfterConfirmingDecidesTwice() throws Exception {
        Map<String, String> change = Map.of(
                "confirm();", "confirm(); if (timer.isRunning()) skip(Ruling.UNPROVEN, nowNs);",
                "round < tally.round() || !(", "!(");
        assertThat(breaches(Voter.class, change, 3, 2)).contains(Breach.TWO_DECISIONS, Breach.HONEST_CONTRADICTION);
    }

    @Test
    void aQuorumOfHalfDecidesTwice() throws Exception {
        Map<String, String> change = Map.of("2 * count > voters.size()", "2 * count >= voters.size()");
        assertThat(breaches(Tally.class, change, 4, 1)).contains(Breach.TWO_DECISIONS, Breach.TWO_PROOFS);
    }

    @Test
    void decidingOnAnApprovalCertificateDecidesTwiceAndLeavesNoEvidence() throws Exception {
        Map<String, String> change = Map.of("kind() == Kind.CONFIRM", "kind() == Kind.APPROVE");
        assertThat(breaches(Voter.class, change, 3, 2))
                .contains(Breach.TWO_DECISIONS, Breach.TWO_DECISIONS_WITHOUT_EVIDENCE);
    }

    @Test
    void approvingWithoutJudgingDecidesAValueThatNobodyJudgedRight() throws Exception {
        Map<String, String> change = Map.of("opinion.judge(value, haveAllLed())", "Ruling.RIGHT");
        assertThat(breaches(Voter.class, change, 3, 1)).containsExactly(Breach.DECIDED_BUT_NEVER_JUDGED_RIGHT);
    }

    private List<Breach> breaches(Class<?> original, Map<String, String> change, int voters, int rounds)
            throws Exception {
        Method explore = new Mutant(original, change, directory)
                .loadClass(Explorer.class.getName())
                .getDeclaredMethod("breachesOf", int.class, int.class);
        explore.setAccessible(true);
        List<?> names = (List<?>) explore.invoke(null, voters, rounds);
        return names.stream().map(name -> Breach.valueOf((String) name)).toList();
    }
}
