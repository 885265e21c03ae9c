package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.DecidedEncoder;
import dev.lightcone.internal.codecs.wire.ProposalEncoder;
import dev.lightcone.internal.codecs.wire.VoteKind;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.codecs.wire.VotesEncoder;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.vote.Signatures;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The vote's messages and signatures on the wire. */
public final class VoteCodec {
    private VoteCodec() {}

    /** Returns the signatures of the vote on the verdict that follows this roster. */
    public static Signatures<Verdict> signatures(Notary notary, Roster parent) {
        return new Signatures<>() {
            @Override
            public byte[] sign(Statement<Verdict> statement) {
                return notary.sign(hash(notary, parent.hash(), statement));
            }

            @Override
            public boolean isSignedBy(int voter, Statement<Verdict> statement, byte[] signature) {
                return notary.isSignedBy(parent.owner(voter), hash(notary, parent.hash(), statement), signature);
            }
        };
    }

    /** Returns what a voter signs. */
    public static Hash hash(Notary notary, Hash parent, Statement<Verdict> statement) {
        Verdict verdict = statement.value();
        Hash subject = Hash.of(parent.bytes(), (verdict == null ? Hash.ZERO : verdict.hash()).bytes());
        return notary.statement(
                VotesEncoder.TEMPLATE_ID, subject, kind(statement).value(), statement.round());
    }

    public static Message write(Hash parent, Votes<Verdict> votes) {
        Statement<Verdict> statement = votes.statement();
        VotesEncoder out = Message.start(new VotesEncoder())
                .parent(parent.tag())
                .kind(kind(statement))
                .round(statement.round());
        VotesEncoder.SignersEncoder signers =
                out.signersCount(votes.signatures().size());
        votes.signatures()
                .forEach((seat, signature) ->
                        signers.next().seat(seat.shortValue()).putSignature(signature, 0, signature.length));
        Verdict verdict = statement.value();
        byte[] bytes = verdict == null ? new byte[0] : verdict.bytes();
        return Message.of(out.putVerdict(bytes, 0, bytes.length));
    }

    public static Votes<Verdict> read(byte[] bytes) {
        return Message.of(VotesDecoder.TEMPLATE_ID, bytes).decode(new VotesDecoder(), in -> {
            Map<Integer, byte[]> signatures = new TreeMap<>();
            for (VotesDecoder.SignersDecoder signer : in.signers()) {
                MalformedException.unless(signer.seat() < Limits.SEATS, "a signer");
                signatures.put((int) signer.seat(), Wire.bytes(signer::wrapSignature));
            }
            Statement.Kind kind = Statement.Kind.valueOf(in.kind().name());
            Verdict verdict = kind == Statement.Kind.SKIP ? null : Verdict.read(Wire.bytes(in::wrapVerdict));
            MalformedException.unless(
                    in.round() >= 0 && in.round() < Integer.MAX_VALUE / 2 && !signatures.isEmpty(), "a vote");
            return new Votes<>(new Statement<>(kind, in.round(), verdict), signatures);
        });
    }

    public static Message proposal(int round, Verdict verdict) {
        ProposalEncoder out = Message.start(new ProposalEncoder())
                .parent(verdict.parent().tag())
                .round(round);
        return Message.of(out.putVerdict(verdict.bytes(), 0, verdict.bytes().length));
    }

    public static Message decided(int tipTag, List<Decision> decisions) {
        DecidedEncoder out = Message.start(new DecidedEncoder()).tip(tipTag);
        DecidedEncoder.DecisionsEncoder group = out.decisionsCount(decisions.size());
        for (Decision decision : decisions) {
            byte[] votes = write(decision.verdict().parent(), votes(decision)).array();
            group.next().putVotes(votes, 0, votes.length);
        }
        return Message.of(out);
    }

    public static List<Decision> readDecided(Message message) {
        return message.decode(new DecidedDecoder(), in -> {
            List<Decision> decisions = new ArrayList<>();
            in.decisions().forEach(it -> decisions.add(decision(read(Wire.bytes(it::wrapVotes)))));
            return decisions;
        });
    }

    public static Decision decision(Votes<Verdict> confirmations) {
        Statement<Verdict> statement = confirmations.statement();
        Verdict verdict = statement.value();
        if (verdict == null || statement.kind() != Statement.Kind.CONFIRM) {
            throw new MalformedException("a decision");
        }
        return new Decision(verdict, statement.round(), confirmations.signatures());
    }

    /** Returns a secession with this peer's signature. It stands in no round, so it contradicts no vote. */
    public static Decision secede(Notary notary, int seat, Verdict verdict) {
        Statement<Verdict> statement = new Statement<>(Statement.Kind.CONFIRM, Integer.MAX_VALUE / 2 - 1, verdict);
        return decision(new Votes<>(statement, Map.of(seat, notary.sign(hash(notary, verdict.parent(), statement)))));
    }

    static Votes<Verdict> votes(Decision decision) {
        return new Votes<>(
                new Statement<>(Statement.Kind.CONFIRM, decision.round(), decision.verdict()), decision.signatures());
    }

    /** Throws {@link MalformedException} unless the decision can follow the roster, and its proof holds. */
    static void verify(Decision decision, Roster parent, Notary notary) {
        parent.after(decision.verdict());
        MalformedException.unless(
                decision.hasSignersFor(parent) && decision.verdict().number() <= History.LIMIT, "a decision's signers");
        Hash statement = hash(notary, parent.hash(), votes(decision).statement());
        decision.signatures()
                .forEach((seat, signature) -> MalformedException.unless(
                        notary.isSignedBy(parent.owner(seat), statement, signature), "a decision's signature"));
    }

    private static VoteKind kind(Statement<Verdict> statement) {
        return VoteKind.valueOf(statement.kind().name());
    }
}
