package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.AskHistoryDecoder;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.StanceDecoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import java.util.Arrays;

/** A peer that learns of other histories and ranks them, but adopts nothing by itself. */
final class GossipingPeer {
    final FixturePeer self;
    final Gossip gossip;
    final Acknowledgements acknowledgements;
    final Sides sides;
    final Rivals rivals;
    int rejected;

    GossipingPeer(Fixture fixture, int seat) {
        self = fixture.peer(seat);
        Contradictions contradictions =
                new Contradictions(self.history, self.remotes, self.notary, self.convictions, () -> 0);
        gossip = new Gossip(
                fixture.time, self.history, self.members, self.remotes, self.notary, contradictions, () -> rejected++);
        acknowledgements = new Acknowledgements(self.history, self.members, self.logs);
        sides = new Sides(
                fixture.rules,
                fixture.time,
                self.history,
                self.members,
                self.remotes,
                gossip,
                self.convictions,
                () -> 0);
        rivals = new Rivals(
                fixture.rules,
                fixture.time,
                self.history,
                self.members,
                sides,
                acknowledgements,
                self.removals,
                self.convictions);
    }

    /** Lets these peers hear and ask each other for a while. */
    static void talk(Fixture fixture, int millis, GossipingPeer... peers) {
        int[] heard = Arrays.stream(peers).mapToInt(it -> it.self.seat).toArray();
        fixture.run(millis, () -> Arrays.stream(peers).forEach(it -> it.poll(heard)));
    }

    private void poll(int... heard) {
        self.hear(heard);
        self.receive((from, message) -> {
            switch (message.templateId()) {
                case AskHistoryDecoder.TEMPLATE_ID -> gossip.onAskHistory(from, message);
                case DecidedDecoder.TEMPLATE_ID -> gossip.onDecided(from, message);
                case StanceDecoder.TEMPLATE_ID -> rivals.onStance(from, message);
                default -> throw new AssertionError("message " + message.templateId());
            }
        });
        gossip.poll();
        rivals.update(gossip.firstDifferences());
    }
}
