package dev.lightcone.internal.verdict;

import static dev.lightcone.internal.fixture.Verdicts.claiming;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Profile;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Notary;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApplicantsTest {
    private final Fixture fixture = new Fixture(Fixture.rules(3), 2);

    @Test
    void anApplicantWithAProfileForEachVoterCannotSetThemAgainstEachOther() {
        Applicants leader = askedAs("Ada", 0);
        Applicants voter = askedAs("Eve", 1);

        Verdict proposal = Verdict.proposal(fixture.first, List.of(), List.of(), leader.wish());

        assertThat(voter.seen(proposal)).isEqualTo(Map.of(fixture.key(2), Profile.named("Ada")));
    }

    @Test
    void aLeaderCannotGiveAnApplicantAProfileThatItNeverSigned() {
        assertThat(askedAs("Eve", 1).seen(claiming(fixture.first, 2, fixture.key(2))))
                .isEmpty();
    }

    private Applicants askedAs(String name, int voter) {
        FixturePeer peer = fixture.peer(voter);
        Applicants applicants = new Applicants(fixture.time, peer.history, peer.remotes, peer.notary);
        Notary newcomer = new Notary(fixture.fabric.signer(2), Fixture.MATCH_ID);
        applicants.onAskSeat(peer.remote(1 - voter), Applicants.application(newcomer, Profile.named(name)));
        return applicants;
    }
}
