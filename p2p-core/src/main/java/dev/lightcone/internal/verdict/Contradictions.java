package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.TwoVotesDecoder;
import dev.lightcone.internal.codecs.wire.TwoVotesEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.suspicion.Convictions;
import dev.lightcone.internal.vote.Tally;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Exposes a voter that signs two votes which contradict each other, the one way to cause two decisions. The tallies of
 * the last few votes are kept, since the two may meet only when the two decisions do.
 */
public final class Contradictions {
    private static final int TALLIES_KEPT = 8;

    private final History history;
    private final Remotes remotes;
    private final Notary notary;
    private final Convictions convictions;
    private final LongSupplier tick;
    private final Map<Integer, Tally<Verdict>> tallies = new LinkedHashMap<>();

    public Contradictions(History history, Remotes remotes, Notary notary, Convictions convictions, LongSupplier tick) {
        this.history = history;
        this.remotes = remotes;
        this.notary = notary;
        this.convictions = convictions;
        this.tick = tick;
    }

    public void onTwoVotes(Remote from, Message message) {
        TwoVotesDecoder in = message.read(new TwoVotesDecoder());
        Hash parent = Hash.read(in::wrapParent);
        Votes<Verdict> first = vote(Wire.bytes(in::wrapFirst));
        Votes<Verdict> second = vote(Wire.bytes(in::wrapSecond));
        int seat = signer(first);
        PeerKey owner = history.roster().owner(seat);
        MalformedException.unless(
                first.statement().contradicts(second.statement())
                        && Stream.of(first, second)
                                .allMatch(vote -> vote.signatures().keySet().equals(Set.of(seat))
                                        && notary.isSignedBy(
                                                owner,
                                                VoteCodec.hash(notary, parent, vote.statement()),
                                                Objects.requireNonNull(
                                                        vote.signatures().get(seat)))),
                "a proof");
        expose(parent, first, second);
    }

    /** Returns a new tally for the vote on what follows this roster. */
    Tally<Verdict> open(Roster parent) {
        Tally<Verdict> tally =
                new Tally<>(Seats.list(parent.present()), VoteCodec.signatures(notary, parent), (first, second) -> {
                    if (isStillOwned(signer(first), parent)) {
                        expose(parent.hash(), first, second);
                    }
                });
        tallies.put(parent.hash().tag(), tally);
        if (tallies.size() > TALLIES_KEPT) {
            tallies.remove(tallies.keySet().iterator().next());
        }
        return tally;
    }

    /** Counts votes, if this peer has lately been a voter on what follows their parent. */
    void onVotes(int parentTag, Message message) {
        Tally<Verdict> tally = tallies.get(parentTag);
        MalformedException.unless(tally == null || tally.add(vote(message.array())), "a vote's signature");
    }

    /** Holds a rival decision against this peer's certificates, and has its holder do the same with them. */
    void compare(Decision rival, Remote holder) {
        Hash parent = rival.verdict().parent();
        Tally<Verdict> tally = tallies.get(parent.tag());
        if (tally != null && !rival.verdict().isSecession()) {
            tally.add(VoteCodec.votes(rival));
            tally.certificates().forEach(votes -> holder.channel().send(VoteCodec.write(parent, votes)));
        }
    }

    /** A seat's old owner can still sign for old votes, which says nothing of whoever has the seat now. */
    private boolean isStillOwned(int seat, Roster then) {
        return then.hasSameOwner(seat, history.roster());
    }

    /** A secession is signed like a confirmation, but is none: it decides no vote, and its signer may sign another. */
    private static Votes<Verdict> vote(byte[] bytes) {
        Votes<Verdict> votes = VoteCodec.read(bytes);
        Verdict verdict = votes.statement().value();
        MalformedException.unless(verdict == null || !verdict.isSecession(), "a vote");
        return votes;
    }

    private static int signer(Votes<Verdict> vote) {
        return Collections.min(vote.signatures().keySet());
    }

    private void expose(Hash parent, Votes<Verdict> first, Votes<Verdict> second) {
        int seat = signer(first);
        if (!Seats.has(convictions.seats(), seat) && seat != history.roster().seatOf(notary.key())) {
            convictions.convict(seat, tick.getAsLong(), Reason.TWO_VOTES);
            byte[] one = VoteCodec.write(parent, first).array();
            byte[] other = VoteCodec.write(parent, second).array();
            TwoVotesEncoder out = Message.start(new TwoVotesEncoder()).putParent(parent.bytes(), 0, Wire.HASH_LENGTH);
            remotes.send(
                    ~Seats.of(seat), Message.of(out.putFirst(one, 0, one.length).putSecond(other, 0, other.length)));
        }
    }
}
