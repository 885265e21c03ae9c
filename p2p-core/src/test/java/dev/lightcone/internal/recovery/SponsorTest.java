package dev.lightcone.internal.recovery;

import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskBriefingEncoder;
import dev.lightcone.internal.codecs.wire.AskStateEncoder;
import dev.lightcone.internal.codecs.wire.AskVouchEncoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.log.Briefings;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Seats 0 to 2 have played five ticks, and seat 3 wants to come back. */
class SponsorTest {
    private final Fixture fixture = new Fixture(4);
    private final Verdict departure = removing(fixture.first, 3, Reason.RETIRED, 0);
    private final FixturePeer joiner = fixture.peer(3);
    private final Sponsor[] sponsors = new Sponsor[3];

    @BeforeEach
    void play() {
        joiner.adopt(departure);
        IntStream.range(0, 3).forEach(seat -> fixture.peer(seat).play(5));
        IntStream.range(0, 3).forEach(this::becomeSponsor);
    }

    @Test
    void aPeerWhoseStateIsUsableIsBriefedFromItsOwnTick() {
        assertThat(askForBriefing(3, Hash.ZERO))
                .extracting(it -> it.read(new BriefingDecoder()).tick())
                .containsExactly(3L);
    }

    @Test
    void aPeerWithAnotherStateIsOfferedTheCheckpointAndGetsItOnce() {
        BriefingDecoder briefing = askForBriefing(0, Fixture.MATCH_ID).get(0).read(new BriefingDecoder());
        Message ask = Message.of(Message.start(new AskStateEncoder()).tick(briefing.tick()));
        sponsors[0].onAskState(fixture.peer(0).remote(3), ask);
        sponsors[0].onAskState(fixture.peer(0).remote(3), ask);

        assertThat(joiner.received(StateDecoder.TEMPLATE_ID))
                .extracting(it -> Hash.of(it.array()))
                .containsExactly(Hash.read(briefing::wrapHash));
    }

    @Test
    void briefingsAreRationed() {
        assertThat(askForBriefing(3, Hash.ZERO)).hasSize(1);
        assertThat(askForBriefing(3, Hash.ZERO)).isEmpty();

        fixture.pass(200);
        assertThat(askForBriefing(3, Hash.ZERO)).hasSize(1);
    }

    @Test
    void aSeatThatDoesNotYetKnowOfItsRemovalIsNotBriefed() {
        joiner.history.returnTo(List.of());

        assertThat(askForBriefing(3, Hash.ZERO)).isEmpty();
    }

    @Test
    void actionsAreKeptForABriefedPeerUntilItIsBackOrHasHadItsTime() {
        long kept = (long) Timings.KEPT_SECONDS * fixture.rules.tickRate();
        long late = (long) Timings.RECOVERY_SECONDS * fixture.rules.tickRate();
        askForBriefing(3, Hash.ZERO);

        assertThat(sponsors[0].poll(late)).isEqualTo(3);
        assertThat(sponsors[0].poll(late + 4)).isEqualTo(late + 4 - kept);
    }

    @Test
    void aBriefingCountsOnceMostPresentSeatsVouchForIt() {
        Vouching vouching = vouching(Hash.ZERO);
        assertThat(vouching.poll()).isFalse();

        answer(vouching, 1);
        assertThat(vouching.poll()).isTrue();
    }

    @Test
    void aSponsorThatLiesAboutTheActionsIsDenied() {
        fixture.restart(0).play(5, 1);
        becomeSponsor(0);

        assertDenied(vouching(Hash.ZERO));
    }

    @Test
    void aSponsorThatLiesAboutTheStateIsDenied() {
        assertDenied(vouching(Fixture.MATCH_ID));
    }

    @Test
    void aQuestionThatCannotBeAnsweredUsesUpTheRationToo() {
        AskVouchEncoder nonsense = Message.start(new AskVouchEncoder()).tip(joiner.history.tipTag());
        AskVouchEncoder.SeatsEncoder seats = nonsense.withState(Flag.NO).seatsCount(4);
        IntStream.range(0, 4).forEach(seat -> seats.next().position(1));
        sponsors[1].onAskVouch(fixture.peer(1).remote(3), Message.of(nonsense));

        Vouching vouching = vouching(Hash.ZERO);
        vouching.poll();
        answer(vouching, 1);

        assertThat(vouching.poll()).isFalse();
    }

    private void assertDenied(Vouching vouching) {
        vouching.poll();
        answer(vouching, 1);
        assertThat(vouching.isDenied()).as("by one seat of three").isFalse();

        answer(vouching, 2);
        assertThat(vouching.isDenied()).isTrue();
        assertThat(vouching.poll()).isFalse();
    }

    private void becomeSponsor(int seat) {
        FixturePeer peer = fixture.peer(seat);
        peer.copyLogs(0, 1, 2);
        peer.adopt(departure);
        peer.hear(3);
        joiner.hear(seat);
        joiner.remote(seat).channel().expectBulk(Limits.STATE_BYTES);
        Checkpoints checkpoints = new Checkpoints(fixture.rules);
        checkpoints.capture(peer.world(0, 5, 10, 15));
        sponsors[seat] = new Sponsor(fixture.rules, fixture.time, peer.history, peer.members, peer.logs, checkpoints);
    }

    private List<Message> askForBriefing(long tick, Hash state) {
        AskBriefingEncoder ask = Message.start(new AskBriefingEncoder())
                .tip(joiner.history.tipTag())
                .tick(tick)
                .putHash(state.bytes(), 0, Wire.HASH_LENGTH);
        sponsors[0].onAskBriefing(
                fixture.peer(0).remote(3), Message.of(ask), fixture.peer(0).world(0, 5, 10, 15));
        return joiner.received(BriefingDecoder.TEMPLATE_ID);
    }

    private Vouching vouching(Hash state) {
        Message briefing = askForBriefing(0, Hash.ZERO).get(0);
        Logs logs = Briefings.read(briefing, joiner.history.roster(), joiner.logs);
        return new Vouching(
                fixture.time, joiner.members, joiner.remotes, logs, briefing.read(new BriefingDecoder()), state, 0);
    }

    private void answer(Vouching vouching, int seat) {
        fixture.peer(seat).receive(sponsors[seat]::onAskVouch);
        joiner.receive((from, message) -> vouching.onVouch(from.seat(), message));
    }
}
