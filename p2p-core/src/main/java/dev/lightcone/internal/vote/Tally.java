package dev.lightcone.internal.vote;

import dev.lightcone.internal.vote.Statement.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The votes that one voter has seen: one per signer, kind and round. It forms the certificates, and notices when a
 * signer contradicts itself, which it can still do after the decision.
 *
 * @param <V> the values
 */
public final class Tally<V> {
    private record Slot(int round, Kind kind) implements Comparable<Slot> {
        @Override
        public int compareTo(Slot other) {
            return round != other.round ? Integer.compare(round, other.round) : kind.compareTo(other.kind);
        }
    }

    private final List<Integer> voters;
    private final Signatures<V> signatures;
    private final BiConsumer<Votes<V>, Votes<V>> onContradiction;
    private final Map<Slot, Map<Integer, Votes<V>>> cast = new TreeMap<>();
    private final Map<Slot, Map<Statement<V>, Votes<V>>> certificates = new TreeMap<>();
    private int round;
    private boolean hasStraggler;

    /** {@code onContradiction} hears of two votes of one signer that prove it a liar. */
    public Tally(List<Integer> voters, Signatures<V> signatures, BiConsumer<Votes<V>, Votes<V>> onContradiction) {
        this.voters = List.copyOf(voters);
        this.signatures = signatures;
        this.onContradiction = onContradiction;
    }

    /**
     * Counts votes, and returns false if any is forged. Short of a certificate they are kept only up to the next round,
     * so that a liar can't fill the memory.
     */
    public boolean add(Votes<V> votes) {
        Statement<V> statement = votes.statement();
        boolean isCertificate = isQuorum(votes.signatures().size());
        if (statement.round() < 0 || (statement.round() > round + 1 && !isCertificate)) {
            return true;
        }
        if (!votes.signatures().entrySet().stream().allMatch(it -> isGenuine(it.getKey(), statement, it.getValue()))) {
            return false;
        }
        hasStraggler |= !isCertificate && isRepeatedSkipOfEndedRound(votes);
        votes.signatures().keySet().forEach(voter -> keep(voter, votes.of(voter)));
        Votes<V> equal = isCertificate ? votes : equalTo(statement);
        if (isQuorum(equal.signatures().size())) {
            certificates
                    .computeIfAbsent(new Slot(statement.round(), statement.kind()), slot -> new LinkedHashMap<>())
                    .putIfAbsent(statement, equal);
            round = Math.max(round, statement.round() + 1);
        }
        return true;
    }

    /** Returns all certificates, oldest round first. */
    public List<Votes<V>> certificates() {
        List<Votes<V>> all = new ArrayList<>();
        certificates.values().forEach(equal -> all.addAll(equal.values()));
        return all;
    }

    /** Returns at most one, unless a liar among an odd number has signed for several values. */
    Collection<Votes<V>> certificates(Kind kind, int ofRound) {
        return certificates.getOrDefault(new Slot(ofRound, kind), Map.of()).values();
    }

    List<Integer> voters() {
        return voters;
    }

    /** Returns the first round after all that have a certificate. */
    int round() {
        return round;
    }

    @Nullable
    Votes<V> certificate(Kind kind, int ofRound) {
        Collection<Votes<V>> found = certificates(kind, ofRound);
        return found.isEmpty() ? null : found.iterator().next();
    }

    @Nullable
    Votes<V> voteOf(int voter, Kind kind, int ofRound) {
        return votesIn(kind, ofRound).get(voter);
    }

    /** Returns whether, since the last call, a voter has shown that it is stuck in a round that has ended. */
    boolean takeStraggler() {
        boolean had = hasStraggler;
        hasStraggler = false;
        return had;
    }

    private boolean isRepeatedSkipOfEndedRound(Votes<V> votes) {
        Statement<V> statement = votes.statement();
        return statement.kind() == Kind.SKIP
                && statement.round() < round
                && votes.signatures().keySet().stream()
                        .anyMatch(voter -> voteOf(voter, Kind.SKIP, statement.round()) != null);
    }

    private boolean isGenuine(int voter, Statement<V> statement, byte[] signature) {
        Votes<V> known = voteOf(voter, statement.kind(), statement.round());
        boolean isKnown = known != null
                && known.statement().equals(statement)
                && Arrays.equals(known.signatures().get(voter), signature);
        return isKnown || (voters.contains(voter) && signatures.isSignedBy(voter, statement, signature));
    }

    private void keep(int voter, Votes<V> vote) {
        Statement<V> statement = vote.statement();
        for (Kind kind : Kind.values()) {
            Votes<V> earlier = voteOf(voter, kind, statement.round());
            if (earlier != null && earlier.statement().contradicts(statement)) {
                onContradiction.accept(earlier, vote);
            }
        }
        cast.computeIfAbsent(new Slot(statement.round(), statement.kind()), slot -> new TreeMap<>())
                .putIfAbsent(voter, vote);
    }

    private Votes<V> equalTo(Statement<V> statement) {
        Map<Integer, byte[]> equal = new TreeMap<>();
        for (Votes<V> vote : votesIn(statement.kind(), statement.round()).values()) {
            if (vote.statement().equals(statement)) {
                equal.putAll(vote.signatures());
            }
        }
        return new Votes<>(statement, equal);
    }

    private Map<Integer, Votes<V>> votesIn(Kind kind, int ofRound) {
        return cast.getOrDefault(new Slot(ofRound, kind), Map.of());
    }

    private boolean isQuorum(int count) {
        return 2 * count > voters.size();
    }
}
