package dev.lightcone.net.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.net.internal.node.Route;
import org.junit.jupiter.api.Test;

/** Scripted matches of a host and two guests that know only the host's id. */
class RoutesByIdTest {
    private final Table table =
            new Table(new Machine.Plan(Rules.realTime("ledger/1", 20).withSeats(3), 3, 8, false), new Dice(1));
    private final Machine host = table.machines.get(0);
    private final Machine one = table.machines.get(1);
    private final Machine other = table.machines.get(2);

    @Test
    void guestsGoDirectAndOutliveTheHost() {
        table.begin();
        table.run(1000);
        assertThat(one.routeTo(other)).isInstanceOf(Route.Direct.class);

        host.leave();
        assertOneEnding();
    }

    @Test
    void guestsThatCannotReachEachOtherPlayThroughTheHost() {
        cutGuests(1);
        table.begin();
        table.run(3000);

        assertThat(one.routeTo(other)).isInstanceOf(Route.Via.class);
        assertOneEnding();
    }

    @Test
    void guestsThatWereOnlyEverForwardedFindEachOtherAfterTheHostHasDied() {
        cutGuests(1);
        table.begin();
        table.run(1000);
        host.crash();
        table.run(1000);
        cutGuests(-1);

        assertOneEnding();
    }

    @Test
    void theHostReturnsAtAnotherIdThroughAGuest() {
        table.begin();
        table.run(1000);
        host.crash();
        table.run(3000);
        host.join(one, true);
        table.awaitConvergence();

        assertThat(host.match.seat()).isZero();
        assertThat(other.routeTo(host)).isInstanceOf(Route.Direct.class);
        assertOneEnding();
    }

    private void cutGuests(int change) {
        table.board.wire(one.number, other.number).cuts += change;
        table.board.wire(other.number, one.number).cuts += change;
    }

    private void assertOneEnding() {
        table.awaitConvergence();
        assertThat(table.finish()).isNotEmpty();
    }
}
