package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.ProposalDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.wire.Message;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Proposes another verdict to some peers, and backs each peer's every vote with its own, to get two decisions. */
final class TwoFaces implements Lie {
    private final Set<List<Object>> backed = new HashSet<>();

    @Override
    public void tell(Insider me) {
        if (me.dice.chance(0.9)) {
            me.cast(me.peers(), Statement.Kind.SKIP, 0, null);
        } else {
            me.peers()
                    .forEach(peer ->
                            me.cast(List.of(peer), Statement.Kind.APPROVE, 0, Inventions.proposal(me, me.roster())));
        }
    }

    @Override
    public boolean lets(Insider me, Remote to, Message message) {
        if (message.templateId() == ProposalDecoder.TEMPLATE_ID && me.dice.chance(0.5)) {
            Verdict nothing = Verdict.proposal(me.roster(), List.of(), List.of(), List.of());
            me.send(to, VoteCodec.proposal(message.read(new ProposalDecoder()).round(), nothing));
            return false;
        }
        return message.templateId() != VotesDecoder.TEMPLATE_ID;
    }

    @Override
    public void onHeard(Insider me, Remote from, Message message) {
        if (message.templateId() == VotesDecoder.TEMPLATE_ID) {
            int number = me.history().numberOf(message.read(new VotesDecoder()).parent());
            Statement<Verdict> its = VoteCodec.read(message.array()).statement();
            if (number >= 0 && backed.add(List.of(from.seat(), number, its))) {
                Roster parent = me.history().rosterAt(number);
                me.send(from, VoteCodec.write(parent.hash(), me.vote(parent, its.kind(), its.round(), its.value())));
            }
        }
    }
}
