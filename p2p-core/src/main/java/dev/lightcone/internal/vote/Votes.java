package dev.lightcone.internal.vote;

import java.util.Map;
import java.util.Objects;

/**
 * Equal votes: one voter's, or a certificate.
 *
 * @param signatures by voter
 * @param <V> the values
 */
public record Votes<V>(Statement<V> statement, Map<Integer, byte[]> signatures) {
    /** Returns one of these voters' vote alone. */
    public Votes<V> of(int voter) {
        return new Votes<>(statement, Map.of(voter, Objects.requireNonNull(signatures.get(voter))));
    }
}
