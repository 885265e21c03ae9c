package dev.lightcone.internal.vote;

import org.jspecify.annotations.Nullable;

/**
 * What a voter signs.
 *
 * @param value null in a skip
 * @param <V> the values, which are compared by {@code equals}
 */
public record Statement<V>(Kind kind, int round, @Nullable V value) {
    /** The three votes. */
    public enum Kind {
        APPROVE,
        CONFIRM,
        SKIP
    }

    /** Returns whether no honest voter signs both. */
    public boolean contradicts(Statement<V> other) {
        boolean areExclusive = kind == other.kind || (kind != Kind.APPROVE && other.kind != Kind.APPROVE);
        return round == other.round && areExclusive && !equals(other);
    }
}
