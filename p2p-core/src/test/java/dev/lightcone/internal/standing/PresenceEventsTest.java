package dev.lightcone.internal.standing;

import static dev.lightcone.internal.fixture.Verdicts.admitting;
import static dev.lightcone.internal.fixture.Verdicts.removal;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.play.Recording;
import dev.lightcone.internal.time.Time;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class PresenceEventsTest {
    private final Fixture fixture = new Fixture(Fixture.rules(3).withRemovalLimit(1));
    private final FixturePeer peer = fixture.peer(0);
    private final PresenceEvents presence = new PresenceEvents(
            peer.history.rosterAt(0),
            peer.history::roster,
            peer.members,
            new Recording(fixture.setup, new Time(0), file -> OutputStream.nullOutputStream(), null, peer.events),
            peer.events);

    @Test
    void eachChangeIsToldOnce() {
        assertThat(update()).isEmpty();
        peer.adopt(removing(fixture.first, 1, Reason.LEFT, 5));
        assertThat(update()).containsExactly("ABSENT 1 at 5: LEFT");
        assertThat(update()).isEmpty();
        peer.adopt(admitting(peer.history.roster(), 1, 9));
        assertThat(update()).containsExactly("PRESENT 1 at 9: NONE");
    }

    @Test
    void anEvictedSeatIsFirstToldAbsent() {
        peer.adopt(removing(fixture.first, removal(1, Reason.LATE_REVEAL, 5), removal(2, Reason.TWO_VOTES, 6)));

        assertThat(update())
                .containsExactly(
                        "ABSENT 1 at 5: LATE_REVEAL",
                        "EVICTED 1 at 5: REMOVAL_LIMIT",
                        "ABSENT 2 at 6: TWO_VOTES",
                        "EVICTED 2 at 6: TWO_VOTES");
    }

    @Test
    void aPeerThatGivesUpItsStintIsAbsentAheadOfTheVerdictAndNotAgainWithIt() {
        peer.members.setActing(false);
        assertThat(update()).containsExactly("ABSENT 0 at 42: RESTARTED");

        peer.adopt(removing(fixture.first, 0, Reason.RETIRED, 45));
        assertThat(update()).isEmpty();
    }

    @Test
    void aForkThatUndoesAnEvictionIsToldToo() {
        peer.adopt(removing(fixture.first, 1, Reason.TWO_VOTES, 5));
        update();
        peer.adopt(removing(fixture.first, 2, Reason.LEFT, 7));

        assertThat(update()).containsExactly("PRESENT 1 at 0: NONE", "ABSENT 2 at 7: LEFT");
    }

    private List<String> update() {
        presence.update(42);
        return Fixture.take(peer.events).stream()
                .map(it -> it.type() + " " + it.seat() + " at " + it.tick() + ": " + it.reason())
                .toList();
    }
}
