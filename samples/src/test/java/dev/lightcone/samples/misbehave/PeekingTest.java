package dev.lightcone.samples.misbehave;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.samples.rps.Rps;
import dev.lightcone.samples.rps.RpsSample;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rock-paper-scissors against a peer that waits to see the other's hand on the wire. */
class PeekingTest {
    private static final int MATCHES = 200;
    private static final String HANDS = "rps";
    private static final int POLLS_OF_PATIENCE = 40;

    @Test
    void inOpenModeThePeekerWinsEveryMatch() {
        assertThat(winsOfThePeeker(Protection.OPEN)).isEqualTo(MATCHES);
    }

    /** The bounds are three standard deviations of a fair coin. */
    @ParameterizedTest
    @EnumSource(names = {"SEALED", "SIGNED"})
    void withCommitmentsItWinsNoMoreThanChance(Protection protection) {
        assertThat(winsOfThePeeker(protection)).isBetween(79L, 121L);
    }

    private static long winsOfThePeeker(Protection protection) {
        return LongStream.range(0, MATCHES)
                .filter(seed -> peekerWins(seed, protection))
                .count();
    }

    private static boolean peekerWins(long seed, Protection protection) {
        Rules rules = Rules.turnBased("rps/1", ofSeconds(10)).withProtection(protection);
        Program<Rps> honest = PeerProgram.of(rules, new RpsSample(), Options.defaults());
        Eavesdropper eavesdropper = new Eavesdropper();
        Dice dice = new Dice(seed);
        Cluster network = new Cluster(seed);
        network.setConditions(LinkConditions.roundTrip(ofMillis(40)));
        Node<Rps> host = network.add(honest).host().setBot(match -> show(match, dice.between(0, 2)));
        int[] waited = {0};
        network.<Rps>add((real, isHost) -> Accomplice.start(eavesdropper, real, tapped -> honest.start(tapped, isHost)))
                .join(host)
                .setBot(match -> {
                    waited[0] = match.isThinking() ? waited[0] + 1 : 0;
                    Optional<Byte> seen = eavesdropper.moveIn(match.tick());
                    if (seen.isPresent() || waited[0] > POLLS_OF_PATIENCE) {
                        show(match, seen.map(hand -> HANDS.indexOf(hand) + 1).orElseGet(() -> dice.between(0, 2)));
                        waited[0] = 0;
                    }
                });

        assertThat(network.runToEnd(ofMinutes(5))).isTrue();
        assertThat(host.events()).noneMatch(event -> event.type() == MatchEvent.Type.ABSENT);
        return host.match().outcome().orElseThrow().result().get() == 1;
    }

    private static void show(Match<Rps> match, int hand) {
        if (match.isThinking()) {
            match.submit(ByteBuffer.wrap(new byte[] {(byte) HANDS.charAt(hand % 3)}));
            match.endTurn();
        }
    }
}
