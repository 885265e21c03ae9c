package dev.lightcone.internal.pace;

import static dev.lightcone.internal.fixture.Fixture.assertMalformed;
import static dev.lightcone.internal.fixture.Fixture.seats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.codecs.wire.ChatDecoder;
import dev.lightcone.internal.codecs.wire.PauseDecoder;
import dev.lightcone.internal.codecs.wire.PauseEncoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.fixture.Verdicts;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PausesTest {
    private final Fixture fixture = new Fixture(Fixture.rules(3).withPauseLimit(Duration.ofSeconds(2)));
    private final Pauses[] pauses = {start(fixture.peer(0)), start(fixture.peer(1)), start(fixture.peer(2))};

    @Test
    void allClocksStopBeforeOneTickAlsoWithoutADirectLinkAndGoOnAtTheResume() {
        fixture.fabric.route(0, 2).cut();
        pauses[0].pause(Duration.ofSeconds(2));
        run(1000);
        long tick = Fixture.take(fixture.peer(0).events).get(0).tick();
        assertThat(ticks()).containsOnly(tick - 1);

        pauses[0].resume();
        run(100);
        assertThat(ticks()).allMatch(it -> it >= tick);
        assertThat(Fixture.take(fixture.peer(2).events))
                .extracting(MatchEvent::type)
                .containsExactly(MatchEvent.Type.PAUSED, MatchEvent.Type.RESUMED);
    }

    @Test
    void onlyTheSeatThatPausedCanResume() {
        pauses[0].pause(Duration.ofSeconds(2));
        run(500);
        pauses[1].resume();
        run(100);

        assertThat(pauses).allMatch(Pauses::isPaused);
    }

    @Test
    void theOthersGoOnWhenTheBudgetIsSpentThoughItsSeatNeverResumes() {
        pauses[0].pause(Duration.ofHours(1));
        run(2000);
        assertThat(pauses[1].isPaused()).isTrue();

        fixture.fabric.unplug(0);
        run(300);
        assertThat(pauses[1].isPaused()).isFalse();
    }

    @Test
    void aSpentBudgetSurvivesARestartAndCostsNoOtherSeat() {
        pauses[0].pause(Duration.ofHours(1));
        run(2500);
        pauses[0] = start(fixture.restart(0));
        // Any message tells seat 1 of the new process; what it queued before that would be dropped.
        fixture.peer(0).remotes.send(seats(1), Message.of(ChatDecoder.TEMPLATE_ID, new byte[1]));
        fixture.peer(1).received(PauseDecoder.TEMPLATE_ID);
        pauses[1].tell(0);
        run(100);

        assertThat(pauses[0].pause(Duration.ofSeconds(1))).isFalse();
        assertThat(pauses[1].pause(Duration.ofSeconds(1))).isTrue();
    }

    @Test
    void aPauseInAnothersNameOrWithAChangedCountIsRejected() {
        pauses[0].pause(Duration.ofSeconds(1));
        Message signed = fixture.peer(2).received(PauseDecoder.TEMPLATE_ID).get(0);
        FixturePeer peer = fixture.peer(2);

        for (int field : List.of(
                PauseDecoder.seatEncodingOffset(),
                PauseDecoder.tickEncodingOffset(),
                PauseDecoder.millisEncodingOffset(),
                PauseDecoder.stintEncodingOffset(),
                PauseDecoder.usedMillisEncodingOffset())) {
            assertMalformed(() -> pauses[2].onPause(peer.remote(1), Fixture.damaged(signed, field)));
        }
        assertThat(Fixture.take(peer.events)).isEmpty();
    }

    @Test
    void aPauseThatHasEndedCannotBeReplayed() {
        pauses[0].pause(Duration.ofSeconds(1));
        Message signed = fixture.peer(2).received(PauseDecoder.TEMPLATE_ID).get(0);
        pauses[0].resume();
        run(100);

        pauses[2].onPause(fixture.peer(2).remote(1), signed);
        run(300);

        assertThat(pauses).noneMatch(Pauses::isPaused);
    }

    @Test
    void aPauseThatOvertakesItsSeatsAdmissionBeginsWithIt() {
        Verdict out = Verdicts.removing(fixture.first, 0, Reason.LATE_REVEAL, 0);
        Verdict in = Verdicts.admitting(fixture.first.after(out), 0, 1);
        IntStream.range(0, 3).forEach(seat -> fixture.peer(seat).adopt(out));
        fixture.peer(0).adopt(in);
        fixture.peer(0).members.setActing(true);
        fixture.peer(1).adopt(in);

        pauses[0].pause(Duration.ofSeconds(2));
        run(500);
        assertThat(pauses).extracting(Pauses::isPaused).containsExactly(true, true, false);

        fixture.peer(2).adopt(in);
        run(20);
        assertThat(pauses).allMatch(Pauses::isPaused);
    }

    @Test
    void aSeatThatShowsOnePeerItsBudgetSpentCannotStopAnotherAlone() {
        pauses[1].onPause(fixture.peer(1).remote(0), signedBySeatZero(9, 0, 2000));
        pauses[2].onPause(fixture.peer(2).remote(0), signedBySeatZero(10, 2000, 0));
        fixture.fabric.unplug(0);

        run(500);

        assertThat(List.of(pauses[1], pauses[2])).noneMatch(Pauses::isPaused);
    }

    @Test
    void aCrowdOfRequestsIsCutOffByItsSeatAndByItsHearers() {
        Fixture lavish = new Fixture(Fixture.rules(3).withPauseLimit(Duration.ofMinutes(1)));
        Pauses own = start(lavish, lavish.peer(1));
        Pauses hearer = start(lavish, lavish.peer(2));

        long asked = IntStream.range(0, 100)
                .filter(i -> {
                    own.resume();
                    return own.pause(Duration.ofSeconds(1));
                })
                .count();
        for (int tick = 0; tick < 200; tick++) {
            hearer.onPause(lavish.peer(2).remote(0), signedBySeatZero(lavish, tick, 100, 0));
        }

        assertThat(asked).isEqualTo(4);
        assertThat(Fixture.take(lavish.peer(2).events)).hasSize(16);
    }

    @Test
    void aPauseOfASeatWhoseClaimIsUnknownHereIsPassedOver() {
        pauses[2].pause(Duration.ofSeconds(1));
        Message signed = fixture.peer(0).received(PauseDecoder.TEMPLATE_ID).get(0);
        Fixture behind = new Fixture(fixture.rules, 2);

        start(behind, behind.peer(0)).onPause(behind.peer(0).remote(1), signed);

        assertThat(Fixture.take(behind.peer(0).events)).isEmpty();
    }

    private Message signedBySeatZero(long tick, int millis, int usedMillis) {
        return signedBySeatZero(fixture, tick, millis, usedMillis);
    }

    private static Message signedBySeatZero(Fixture fixture, long tick, int millis, int usedMillis) {
        Notary notary = fixture.peer(0).notary;
        int stint = fixture.first.stint(0).tag();
        Hash statement = notary.statement(PauseEncoder.TEMPLATE_ID, Hash.ZERO, 0, stint, tick, millis, usedMillis);
        PauseEncoder out = Message.start(new PauseEncoder())
                .tick(tick)
                .millis(millis)
                .usedMillis(usedMillis)
                .stint(stint);
        return Message.of(out.putSignature(notary.sign(statement), 0, Signer.SIGNATURE_LENGTH));
    }

    private Pauses start(FixturePeer peer) {
        return start(fixture, peer);
    }

    private static Pauses start(Fixture fixture, FixturePeer peer) {
        peer.clock.start(fixture.time.nowNs());
        return new Pauses(
                fixture.rules,
                fixture.time,
                peer.history,
                peer.members,
                peer.remotes,
                peer.notary,
                peer.clock,
                peer.events);
    }

    private List<Long> ticks() {
        return IntStream.range(0, 3)
                .mapToObj(seat -> fixture.peer(seat).clock.tick())
                .toList();
    }

    private void run(int millis) {
        fixture.run(millis, () -> {
            for (int seat = 0; seat < 3; seat++) {
                fixture.peer(seat).receive(pauses[seat]::onPause);
                fixture.peer(seat).clock.advance(false);
                pauses[seat].update();
            }
        });
    }
}
