package dev.lightcone.protocol;

import static dev.lightcone.MatchEvent.Type.ABSENT;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.ProposalDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    @ParameterizedTest
    @EnumSource(Protection.class)
    void theMatchOutlivesItsHostWithAShortStallAndNoRestore(Protection protection) {
        Table<Tally> table = started(Table.RULES.withSeats(4).withProtection(protection));

        table.peer(0).crash();

        table.finishInAgreement(1, 2, 3);
        for (int seat = 1; seat < 4; seat++) {
            assertThat(table.events(seat, ABSENT)).extracting(MatchEvent::seat).containsExactly(0);
            assertThat(table.match(seat).stats().longestStall()).isLessThan(ofMillis(1400));
            assertThat(table.match(seat).stats().restores()).isZero();
        }
    }

    @Test
    void severalPeersMayFailAtOnce() {
        Table<Tally> table = started(Table.RULES.withSeats(7));

        IntStream.of(0, 3, 6).forEach(seat -> table.peer(seat).crash());

        table.finishInAgreement(1, 2, 4, 5);
        assertThat(table.events(4, ABSENT)).extracting(MatchEvent::seat).containsExactlyInAnyOrder(0, 3, 6);
    }

    @ParameterizedTest
    @ValueSource(
            ints = {
                FloorDecoder.TEMPLATE_ID,
                ProposalDecoder.TEMPLATE_ID,
                VotesDecoder.TEMPLATE_ID,
                DecidedDecoder.TEMPLATE_ID
            })
    void aVoterMayDieHalfwayThroughAnyPhase(int phase) {
        Table<Tally> table = started(Table.RULES.withSeats(5));
        List<Integer> victims = new ArrayList<>();
        FrameCursor frames = new FrameCursor();
        table.network.fabric().setWiretap((from, to, packet, length) -> {
            boolean isPhase = frames.wrap(packet, 0, length).next()
                    && frames.template() == FragmentDecoder.TEMPLATE_ID
                    && frames.read(new FragmentDecoder()).templateId() == phase;
            if (isPhase && to != 4 && victims.isEmpty()) {
                victims.add(from);
                table.peers.stream()
                        .filter(peer -> peer.address() != to)
                        .forEach(peer -> table.network.cut(table.peer(from), peer));
                table.network.after(Duration.ZERO, table.peer(from)::crash);
            }
        });

        table.peer(4).crash();
        table.await("a vote", () -> !victims.isEmpty());

        int[] survivors =
                IntStream.range(0, 4).filter(seat -> seat != victims.get(0)).toArray();
        table.finishInAgreement(survivors);
        for (int seat : survivors) {
            assertThat(table.events(seat, ABSENT))
                    .extracting(MatchEvent::seat)
                    .containsExactlyInAnyOrder(4, victims.get(0));
            assertThat(table.match(seat).stats().restores()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(Protection.class)
    void oneDeadLinkRemovesNobody(Protection protection) {
        Table<Tally> table = started(Table.RULES.withSeats(3).withProtection(protection));

        table.link(1, 2, LinkConditions.perfect().withLoss(1));
        long tick = table.match(1).tick();
        assertThat(table.play(10_000).match(1).tick() - tick).isGreaterThan(200);
        table.link(1, 2, LinkConditions.roundTrip(ofMillis(60)));

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @Test
    void blameFallsOnTheRootCauseAndNotOnThoseItHoldsUp() {
        Rules rules = Table.RULES.withSeats(4).withLength(600);
        Table<Walkers> table =
                new Table<>(rules, Walkers.at(0, 190, 380, 570), 60).start().play(2000);

        table.peer(3).crash();

        table.finishInAgreement(0, 1, 2);
        assertThat(table.events(0, ABSENT)).extracting(MatchEvent::seat).containsExactly(3);
    }

    @Test
    void aPeerThatHearsNothingCannotRemoveTheOthers() {
        Table<Tally> table = started(Table.RULES.withSeats(3));

        table.network.cut(table.peer(1), table.peer(0));
        table.network.cut(table.peer(2), table.peer(0));
        table.play(4000).network.heal();

        table.finishInAgreement();
        assertThat(table.match(0).game().presentTicks[1]).isEqualTo(900);
        assertThat(table.match(0).game().presentTicks[2]).isEqualTo(900);
    }

    private static Table<Tally> started(Rules rules) {
        return new Table<>(rules.withLength(900), Tally::new, 60).start().play(2000);
    }
}
