package dev.lightcone.dishonest;

import static dev.lightcone.MatchEvent.Type.ABSENT;
import static dev.lightcone.MatchEvent.Type.DESYNC;
import static dev.lightcone.MatchEvent.Type.EVICTED;
import static dev.lightcone.MatchEvent.Type.PAUSED;
import static dev.lightcone.MatchEvent.Type.PRESENT;
import static dev.lightcone.MatchEvent.Type.RESTORED;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.ComplaintDecoder;
import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.StateHashEncoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.Terrain;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.samples.misbehave.Draft;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One member tries to wreck the match with messages that are each in order. */
class SabotageTest {
    private Insider me;
    private Den den;

    @Test
    void aCheaterCannotNameItsOwnCut() {
        begin(Den.RULES.withSeats(4), 1); // Seat 1 leads the first round of the first verdict.
        Verdict.Removal fromTheStart = new Verdict.Removal(1, Reason.TWO_VOTES, false, 0, 0, Hash.ZERO);
        Verdict ruin = Verdict.proposal(me.roster(), List.of(fromTheStart), List.of(), List.of());
        me.send(me.peers(), VoteCodec.proposal(0, ruin));
        me.cast(me.peers(), Statement.Kind.APPROVE, 0, ruin);
        me.cast(me.peers(), Statement.Kind.APPROVE, 0, nothing());
        den.finishWithTheHonestInAgreement();

        assertThat(Den.events(den.peers.get(0), EVICTED)).singleElement().matches(event -> event.tick() > 150);
        assertThat(den.honest()).allMatch(peer -> peer.match().stats().restores() == 0);
    }

    @Test
    void aVoterThatAgreesToNoRemovalHoldsTheOthersUpForTenTimeouts() {
        begin(Den.RULES.withSeats(3), 2, new Lie() {
            @Override
            public void onSend(Insider me, Remote to, Draft packet) {
                packet.removeIf(frame -> frame.template() == ComplaintDecoder.TEMPLATE_ID);
            }

            @Override
            public boolean lets(Insider me, Remote to, Message message) {
                return false;
            }

            @Override
            public void onHeard(Insider me, Remote from, Message message) {
                for (int round = 0; message.templateId() == FloorDecoder.TEMPLATE_ID && round < 6; round++) {
                    me.send(from, VoteCodec.proposal(round, nothing()));
                    me.cast(List.of(from), Statement.Kind.APPROVE, round, nothing());
                    me.cast(List.of(from), Statement.Kind.CONFIRM, round, nothing());
                }
            }
        });
        den.peers.get(1).crash();
        den.network.run(ofSeconds(13));

        assertThat(Den.events(den.peers.get(0), ABSENT))
                .extracting(MatchEvent::seat)
                .startsWith(1);
        assertThat(den.peers.get(0).match().stats().longestStall()).isBetween(ofSeconds(10), ofSeconds(12));
    }

    @Test
    void oneOfTwoVotersCannotKeepAThirdSeatOutByNotVoting() {
        begin(Den.RULES.withSeats(3).withLength(2400), 1, new Lie() {
            @Override
            public boolean lets(Insider me, Remote to, Message message) {
                return message.templateId() != VotesDecoder.TEMPLATE_ID
                        || Seats.count(me.roster().present()) > 2;
            }
        });
        Node<?> stayer = den.peers.get(0);
        den.peers.get(2).crash();
        den.await(() -> !Den.events(stayer, ABSENT).isEmpty());
        den.peers.get(2).restart(stayer);
        den.network.run(ofSeconds(8));

        assertThat(Den.events(stayer, ABSENT)).extracting(MatchEvent::seat).startsWith(2, 1);
        assertThat(Den.events(stayer, PRESENT)).extracting(MatchEvent::seat).contains(2);
        assertThat(stayer.match().stats().longestStall()).isLessThan(ofSeconds(4));
    }

    @Test
    void twoPausesForOneTickRemoveNobody() {
        begin(Den.RULES.withSeats(3), 0);
        long tick = me.tick() + 10;
        me.send(me.peers().get(0), Forgeries.pause(me, 0, tick, 60_000, 0));
        me.send(me.peers().get(1), Forgeries.pause(me, 0, tick, 1, 0));
        den.network.run(Duration.ofMillis(600));

        assertThat(den.honest())
                .allMatch(peer ->
                        Den.events(peer, PAUSED).size() == 1 && peer.match().tick() > tick + 20);
        den.finishWithTheHonestInAgreement();
        den.assertNoHonestSeatWasAbsent();
    }

    @Test
    void aFalseHashThatNobodyElseCanAnswerForEndsNothing() {
        begin(Den.RULES.withSeats(3).withLength(2400), 0);
        den.peers.get(2).restart(den.peers.get(1));
        den.network.run(ofSeconds(5));
        StateHashEncoder lie =
                Message.start(new StateHashEncoder()).tip(me.history().tipTag()).tick(60);
        me.send(me.peers(), Message.of(lie));
        den.finishWithTheHonestInAgreement();

        assertThat(Den.events(den.peers.get(1), DESYNC))
                .extracting(MatchEvent::seat)
                .containsExactly(0);
    }

    @Test
    void withoutCheckpointsAFalseHashForARestoredStateEndsNothing() {
        begin(Den.RULES.withSeats(3).withLength(2400).withCheckpointInterval(Duration.ZERO), 0);
        Node<ProbeGame> returner = den.peers.get(2);
        returner.restart(den.peers.get(1));
        den.network.run(ofSeconds(3));
        long tick = Den.events(returner, RESTORED).get(0).tick();

        me.send(
                me.peers(),
                Message.of(Message.start(new StateHashEncoder())
                        .tip(me.history().tipTag())
                        .tick(tick)));

        den.finishWithTheHonestInAgreement();
        assertThat(Den.events(returner, DESYNC)).isEmpty();
    }

    @Test
    void aSeatThatSaysThatAllWasLostCannotFillItsSendersLine() {
        Deque<Long> held = new ArrayDeque<>();
        begin(Den.RULES.withLength(2400), 1, new Lie() {
            @Override
            public void onSend(Insider me, Remote to, Draft packet) {
                if (packet.hasStatus()) {
                    held.add(me.logs().openLog(0).end());
                    long oldest = held.getLast() - 8000;
                    held.removeIf(position -> position < oldest);
                    StatusEncoder status = new StatusEncoder().wrap(packet.bytes(), Wire.TAG_LENGTH);
                    status.ackPosition(held.getFirst()).flags().gap(true);
                }
            }
        });
        Node<ProbeGame> victim = den.peers.get(0);
        den.network.run(ofSeconds(10));
        long before = victim.bytesSentTo(den.peers.get(1));

        den.network.run(ofSeconds(10));

        assertThat((victim.bytesSentTo(den.peers.get(1)) - before) / 10).isLessThan(120_000);
        den.finishWithTheHonestInAgreement();
    }

    private Verdict nothing() {
        return Verdict.proposal(me.roster(), List.of(), List.of(), List.of());
    }

    private void begin(Rules rules, int cheater, Lie... lies) {
        me = new Insider(new Dice(1), List.of(lies));
        den = new Den(rules, Terrain.PLAIN, cheater, Den.playing(me));
        den.await(() -> den.peers.get(cheater).match().tick() > 150);
    }
}
