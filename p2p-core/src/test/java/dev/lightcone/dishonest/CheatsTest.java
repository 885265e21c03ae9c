package dev.lightcone.dishonest;

import static dev.lightcone.MatchEvent.Type.ABSENT;
import static dev.lightcone.MatchEvent.Type.CHEAT;
import static dev.lightcone.MatchEvent.Type.DESYNC;
import static dev.lightcone.MatchEvent.Type.EVICTED;
import static dev.lightcone.MatchEvent.Type.RESTORED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.Terrain;
import dev.lightcone.internal.wire.Goodbye;
import dev.lightcone.samples.misbehave.Tricks;
import java.time.Duration;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheatsTest {
    private static final Terrain WIDE = new Terrain(30_000, 0, 0);

    @ParameterizedTest
    @CsvSource({"2, 0", "2, 1", "3, 0", "4, 2"})
    void aFalseRevealIsNamedAndEvictedAndNeverStepped(int seats, int cheater) {
        Den den = new Den(Den.RULES.withSeats(seats), Terrain.PLAIN, cheater, Den.playing(Tricks.revealFalsely()));

        den.finishWithTheHonestInAgreement();

        assertCaught(den, "commitment");
        assertThat(den.honest()).allMatch(peer -> peer.match().stats().restores() == 0);
        den.assertNoHonestSeatWasAbsent();
    }

    @ParameterizedTest
    @CsvSource({"3, 0, false", "3, 2, true", "4, 1, false", "5, 4, true"})
    void twoStoriesForOneTickAreNamedAndEvicted(int seats, int cheater, boolean runsFree) {
        Terrain terrain = runsFree ? WIDE : Terrain.PLAIN;
        Den den = new Den(Den.RULES.withSeats(seats), terrain, cheater, Den.playing(Tricks.equivocate()));

        den.finishWithTheHonestInAgreement();

        assertCaught(den, "two");
        assertThat(den.honest())
                .allMatch(peer -> peer.match().status(peer.match().seat()).presence() == SeatStatus.Presence.PRESENT);
    }

    @ParameterizedTest
    @CsvSource({"WITHHOLD, 2", "WITHHOLD, 3", "LOOK_AHEAD, 2", "LOOK_AHEAD, 3"})
    void aSeatThatHoldsBackBecomesAbsentAndTheOthersPlayOn(Dishonesty kind, int seats) {
        Den den = new Den(Den.RULES.withSeats(seats), Terrain.PLAIN, 1, Den.playing(kind.trick(new Dice(1))));

        den.finishWithTheHonestInAgreement();

        den.assertNoHonestSeatWasAbsent();
        MatchEvent absence = Den.events(den.peers.get(0), ABSENT).get(0);
        assertThat(absence.tick()).isBetween(100L, 140L);
        assertThat(absence.text()).startsWith("late");
    }

    @Test
    void aSeatThatHoldsBackInADuelGainsNothingByBlamingTheHostFirst() {
        Den den = new Den(Den.RULES.withPrediction(24), Terrain.PLAIN, 1, Den.playing(Tricks.withhold()));
        den.peers.get(0).setPollInterval(Duration.ofMillis(150));

        den.finishWithTheHonestInAgreement();

        assertThat(Den.events(den.peers.get(1), ABSENT)).anyMatch(event -> event.seat() == 0);
        den.assertNoHonestSeatWasAbsent();
    }

    @ParameterizedTest
    @CsvSource({"0, 166, 198", "24, 278, 302"})
    void aSeatThatComesBackForADuelsLastTicksAndHoldsBackGainsNothing(int window, int shortest, int longest) {
        int lateSecessions = 0;
        for (int length = shortest; length <= longest; length += 4) {
            Rules rules = Den.RULES.withLength(length).withPrediction(window).withRevealTimeout(ofMillis(500));
            Den den = new Den(rules, Terrain.PLAIN, 1, Den.playing(Tricks.lookAhead()));
            den.peers.get(0).setPollInterval(ofMillis(40));

            den.finishWithTheHonestInAgreement();

            den.assertNoHonestSeatWasAbsent();
            assertThat(den.peers.get(0).match().stats().restores()).isZero();
            long lastHalfSecond = length - 30L;
            lateSecessions += (int) Den.events(den.peers.get(1), ABSENT).stream()
                    .filter(event -> event.seat() == 0 && event.tick() >= lastHalfSecond)
                    .count();
        }
        assertThat(lateSecessions).isPositive();
    }

    @Test
    void aGuestWhoseHostWinsASplitAndThenWithholdsItsLogGoesOnFromItsOwnState() {
        Den den = afterAWithholdingHostHasWonASplit();
        Node<ProbeGame> guest = den.peers.get(1);
        guest.freeze(ofSeconds(1)); // A slow load, after which the briefing no longer reaches the clock.

        assertThat(den.network.runUntil(() -> Den.events(guest, RESTORED).size() > 1, ofSeconds(14)))
                .as(den::story)
                .isTrue();

        den.finishWithTheHonestInAgreement();
        assertThat(Den.events(guest, RESTORED)).hasSize(2);
        assertThat(guest.match().status(1).presence()).isEqualTo(SeatStatus.Presence.PRESENT);
        assertThat(guest.match().outcome().orElseThrow().isContested()).isTrue();
    }

    @Test
    void aHostThatWinsASplitAndThenSaysThatTheMatchIsOverTakesNoState() {
        Den den = afterAWithholdingHostHasWonASplit();
        Node<ProbeGame> host = den.peers.get(0);
        Node<ProbeGame> guest = den.peers.get(1);

        UnsafeBuffer goodbye = Fixture.packet(Goodbye.of(true));
        den.network.fabric().send(host.address(), guest.address(), goodbye, 0, goodbye.capacity());
        den.network.run(ofMillis(30));
        host.crash();

        den.finishWithTheHonestInAgreement();
        assertThat(guest.match().outcome().orElseThrow().ticks()).isEqualTo(1800);
    }

    @Test
    void inOpenModeLookingAheadPassesForLag() {
        Den den = new Den(Den.RULES.withProtection(Protection.OPEN), Terrain.PLAIN, 1, Den.playing(Tricks.lookAhead()));

        den.finishWithTheHonestInAgreement();

        assertThat(Den.events(den.peers.get(0), CHEAT)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("terrains")
    void aPeerThatSkipsStepsIsNamedAndRepaired(Terrain terrain) {
        Den den = new Den(Den.RULES.withSeats(3), terrain, 1, Den.daydreaming());

        den.finishWithTheHonestInAgreement();

        assertThat(Den.events(den.peers.get(0), DESYNC))
                .as(den::story)
                .extracting(MatchEvent::seat)
                .containsExactly(1);
        den.network.runToEnd(ofMinutes(1));
        assertThat(den.peers.get(1).match().game().state())
                .isEqualTo(den.peers.get(0).match().game().state());
    }

    @Test
    void aForgedForwardIsRejectedEvenWhenItArrivesFirst() {
        Den den = new Den(Den.RULES.withSeats(3), Terrain.PLAIN, 2, Den.playing(new ForgedForward(0)));
        den.network.setConditions(den.peers.get(0), den.peers.get(1), Den.LINK.withDelay(ofMillis(55)));

        den.finishWithTheHonestInAgreement();

        den.assertNoHonestSeatWasAbsent();
        assertThat(den.peers.get(1).match().stats().rejectedPackets()).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({"3, 0, false", "3, 0, true", "3, 2, true", "4, 0, true", "5, 3, false"})
    void aFalseAccusationRemovesNobodyHonest(int seats, int cheater, boolean playsDeaf) {
        Den den = new Den(
                Den.RULES.withSeats(seats), Terrain.PLAIN, cheater, Den.playing(new FalseAccusation(1, playsDeaf)));

        den.finishWithTheHonestInAgreement();

        den.assertNoHonestSeatWasAbsent();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void replayedPacketsChangeNothingForTheHonest(boolean includesOthers) {
        Den den = new Den(Den.RULES.withSeats(3), Terrain.PLAIN, 1, Den.playing(new ReplayedPackets(includesOthers)));

        den.finishWithTheHonestInAgreement();

        den.assertNoHonestSeatWasAbsent();
    }

    @Test
    void aReturningPeerNeverLoadsAnInventedCheckpoint() {
        InventedCheckpoint trick = new InventedCheckpoint();
        Rules rules = Den.RULES.withSeats(4).withLength(2300).withCheckpointInterval(ofSeconds(20));
        Den den = new Den(rules, Terrain.PLAIN, 0, Den.playing(trick));
        Node<ProbeGame> victim = den.peers.get(3);
        for (int seat = 1; seat < 3; seat++) {
            den.network.setConditions(den.peers.get(seat), victim, Den.LINK.withDelay(ofMillis(100)));
        }
        den.await(() -> victim.match().tick() > 1300);
        victim.restart(den.peers.get(0));
        den.await(() -> victim.match().isPlaying());
        assertThat(trick.knowsTheState()).isTrue();

        trick.startLying();
        victim.restart(den.peers.get(0));

        den.finishWithTheHonestInAgreement();
        assertThat(trick.lies()).isPositive();
        assertThat(victim.match().stats().restores()).isOne();
        assertThat(Den.events(victim, DESYNC)).noneMatch(event -> event.seat() == 3);
    }

    private static void assertCaught(Den den, String how) {
        assertThat(den.honest()).allSatisfy(peer -> {
            assertThat(Den.events(peer, CHEAT))
                    .singleElement()
                    .extracting(MatchEvent::text)
                    .asString()
                    .contains(how);
            assertThat(Den.events(peer, EVICTED)).hasSize(1);
        });
    }

    static List<Terrain> terrains() {
        return List.of(Terrain.PLAIN, WIDE, WIDE.withSquads());
    }

    private static Den afterAWithholdingHostHasWonASplit() {
        Den den = new Den(Den.RULES.withLength(1800), Terrain.PLAIN, 0, Den.playing(Tricks.withhold()));
        Node<ProbeGame> guest = den.peers.get(1);
        den.await(() -> guest.match().tick() > 60);
        den.network.partition(List.of(guest));
        den.network.run(ofSeconds(3));
        den.network.heal();
        den.await(() -> !Den.events(guest, RESTORED).isEmpty());
        return den;
    }
}
