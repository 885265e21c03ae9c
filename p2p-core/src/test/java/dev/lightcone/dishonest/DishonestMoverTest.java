package dev.lightcone.dishonest;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.KickPolicy;
import dev.lightcone.MatchEvent;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.MotionEncoder;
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
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One member tries to kick another without the say that the rules ask for. */
class DishonestMoverTest {
    private static final int VICTIM = 1;

    @ParameterizedTest
    @EnumSource
    void neitherForgedMotionsNorItsOwnProposalsTakeASeat(KickPolicy policy) {
        Insider me = new Insider(new Dice(1), List.of(new Lie() {
            @Override
            public void tell(Insider me) {
                for (int mover = 0; mover < 4; mover++) {
                    me.send(me.peers(), motion(me, mover));
                }
            }
        }));
        Den den = new Den(Den.RULES.withSeats(4).withKicks(policy), new Terrain(1000, 1, 0), 3, Den.playing(me));
        den.network.run(ofSeconds(6));
        den.assertNoHonestSeatWasAbsent();

        den.peers.get(VICTIM).freeze(ofSeconds(4));
        den.await(() -> Seats.has(me.roster().absent(), VICTIM));
        Verdict release = Verdict.releasing(me.roster(), List.of(new Verdict.Release(VICTIM, true)));
        for (int round = 0; round < 3; round++) {
            me.send(me.peers(), VoteCodec.proposal(round, release));
        }
        me.cast(me.peers(), Statement.Kind.SKIP, 0, null);

        den.finishWithTheHonestInAgreement();
        Node<ProbeGame> host = den.peers.get(0);
        assertThat(host.match().status(VICTIM).presence()).isEqualTo(SeatStatus.Presence.PRESENT);
        assertThat(host.match().stats().rejectedPackets() > 0).isEqualTo(policy != KickPolicy.NOBODY);
        assertThat(Den.events(host, MatchEvent.Type.MOTION))
                .as("its own, at most every ten seconds")
                .hasSizeBetween(policy == KickPolicy.VOTE ? 1 : 0, policy == KickPolicy.VOTE ? 2 : 0);
    }

    /** Returns a motion in anyone's name, with the insider's signature. */
    private static Message motion(Insider me, int mover) {
        byte[] victim = me.roster().owner(VICTIM).bytes();
        byte[] signature =
                me.notary().sign(me.notary().statement(MotionEncoder.TEMPLATE_ID, new Hash(victim), 1, me.tick()));
        return Message.of(Message.start(new MotionEncoder())
                .mover((short) mover)
                .bans(Flag.YES)
                .tick(me.tick())
                .putOwner(victim, 0, victim.length)
                .putSignature(signature, 0, signature.length));
    }
}
