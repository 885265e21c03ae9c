package dev.lightcone.internal.standing;

import static dev.lightcone.internal.fixture.Verdicts.nothing;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Outcome;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.time.Time;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeadEndsTest {
    private final Fixture fixture = new Fixture(3);
    private final FixturePeer peer = fixture.peer(0);
    private final DeadEnds deadEnds =
            new DeadEnds(fixture.rules, fixture.time, peer.history, peer.members, Duration.ofSeconds(5));

    @BeforeEach
    void giveUpTheStint() {
        peer.members.setActing(false);
    }

    @Test
    void aPeerThatHearsNobodyGivesUpWithItsPatience() {
        fixture.pass(5000);
        assertThat(deadEnds.poll(0, 0)).isNull();

        fixture.pass(10);
        assertEnds(Outcome.Kind.UNREACHABLE, "no peer that plays is left");
    }

    @Test
    void itGivesUpSoonerWhenAllHaveSaidGoodbye() {
        peer.members.onGoodbye(peer.remote(1), false);
        fixture.pass(3010);
        assertThat(deadEnds.poll(0, 0)).isNull();

        peer.members.onGoodbye(peer.remote(2), false);
        assertEnds(Outcome.Kind.UNREACHABLE, "no peer that plays is left");
    }

    @Test
    void itWaitsItsPatienceForAnAbsentSeatThatMayTakeOver() {
        peer.adopt(removing(fixture.first, 2, Reason.LATE_REVEAL, 0));
        peer.members.onGoodbye(peer.remote(1), false);
        fixture.pass(5000);
        assertThat(deadEnds.poll(0, 0)).isNull();

        fixture.pass(10);
        assertEnds(Outcome.Kind.UNREACHABLE, "no peer that plays is left");
    }

    @Test
    void peersThatAreHeardGetTimeForASecessionButNotForEver() {
        fixture.pass(20_000);
        peer.hear(1);
        assertThat(deadEnds.poll(0, 0)).isNull();

        fixture.pass(11_000);
        peer.hear(1);
        assertEnds(Outcome.Kind.UNREACHABLE, "don't vouch for a state");
    }

    @Test
    void anEvictionEndsTheMatchOnceTheOthersHaveHadTimeToBeHeard() {
        peer.adopt(removing(fixture.first, 0, Reason.TWO_STORIES, 0));
        assertThat(deadEnds.poll(0, 0)).isNull();

        fixture.pass(3010);
        assertEnds(Outcome.Kind.EVICTED, "two stories");
    }

    @Test
    void aSeatThatPlaysAnotherHistoryPutsAnEvictionOffButNotBeyondThePatience() {
        peer.adopt(removing(fixture.first, 0, Reason.TWO_STORIES, 0));
        fixture.peer(2).adopt(nothing(fixture.first));
        fixture.pass(4900);
        peer.hear(2);
        assertThat(deadEnds.poll(0, 0)).isNull();

        fixture.pass(110);
        assertEnds(Outcome.Kind.EVICTED, "two stories");
    }

    @Test
    void aMachineThatLoadsOrStepsTooSlowlyIsToldWhich() {
        assertThat(deadEnds.poll(0, 7 * Time.SECOND).message()).contains("steps the game too slowly");

        IntStream.range(0, 3).forEach(i -> deadEnds.onReload());
        assertEnds(Outcome.Kind.UNREACHABLE, "load faster");

        deadEnds.onSafe();
        assertThat(deadEnds.poll(0, 0)).isNull();
    }

    private void assertEnds(Outcome.Kind kind, String why) {
        Ending ending = deadEnds.poll(0, 0);
        assertThat(ending).isNotNull();
        assertThat(ending.kind()).isEqualTo(kind);
        assertThat(ending.message()).contains(why);
    }
}
