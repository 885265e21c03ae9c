package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.wire.Message;
import java.util.List;
import java.util.stream.IntStream;

/** Starts round after round for no reason, and skips rounds that nobody has reached. It never contradicts itself. */
final class RoundFlood implements Lie {
    @Override
    public void tell(Insider me) {
        List<Remote> peers = me.somePeers();
        IntStream.range(0, me.dice.oneOf(1, 1, 3, 40))
                .forEach(round -> me.cast(peers, Statement.Kind.SKIP, round, null));
        me.cast(peers, Statement.Kind.SKIP, Inventions.round(me.dice), null);
    }

    /** A confirmation would contradict a skip. */
    @Override
    public boolean lets(Insider me, Remote to, Message message) {
        return message.templateId() != VotesDecoder.TEMPLATE_ID
                || VoteCodec.read(message.array()).statement().kind() != Statement.Kind.CONFIRM;
    }
}
