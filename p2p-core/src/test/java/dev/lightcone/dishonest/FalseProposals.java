package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.FloorEncoder;
import dev.lightcone.internal.codecs.wire.ProposalDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Proposes and approves made-up verdicts, sets floors under them, and passes them off as decided. */
final class FalseProposals implements Lie {
    /** One for each parent, since approving two would be a contradiction, and end the mischief. */
    private final Map<Hash, Verdict> byParent = new HashMap<>();

    @Override
    public void tell(Insider me) {
        Verdict verdict = current(me);
        int round = Inventions.round(me.dice);
        List<Remote> peers = me.somePeers();
        me.send(peers, VoteCodec.proposal(round, me.dice.chance(0.5) ? verdict : Inventions.proposal(me, me.roster())));
        me.cast(peers, Statement.Kind.APPROVE, round, verdict);
        for (Verdict.Removal removal : verdict.removals()) {
            FloorEncoder floor = Message.start(new FloorEncoder())
                    .parent(me.history().tipTag())
                    .seat((short) removal.seat());
            me.send(peers, Message.of(floor.position(Inventions.around(me.dice, removal.position()))));
        }
        if (me.dice.chance(0.3)) {
            me.send(peers, VoteCodec.decided(verdict.hash().tag(), List.of(inEveryName(me, verdict))));
        }
    }

    @Override
    public boolean lets(Insider me, Remote to, Message message) {
        if (message.templateId() == ProposalDecoder.TEMPLATE_ID) {
            me.send(
                    to,
                    VoteCodec.proposal(
                            message.read(new ProposalDecoder()).round(), Inventions.proposal(me, me.roster())));
            return false;
        }
        return message.templateId() != VotesDecoder.TEMPLATE_ID
                || VoteCodec.read(message.array()).statement().kind() != Statement.Kind.APPROVE;
    }

    /** Returns a decision that bears the insider's signature in the place of every voter's. */
    static Decision inEveryName(Insider me, Verdict verdict) {
        int round = 99;
        byte[] own = me.vote(me.roster(), Statement.Kind.CONFIRM, round, verdict)
                .signatures()
                .get(me.seat());
        Map<Integer, byte[]> signatures = new TreeMap<>(Map.of(me.seat(), own));
        Seats.list(me.roster().present()).forEach(seat -> signatures.put(seat, own));
        return new Decision(verdict, round, signatures);
    }

    private Verdict current(Insider me) {
        return byParent.computeIfAbsent(me.roster().hash(), unused -> Inventions.proposal(me, me.roster()));
    }
}
