package dev.lightcone.internal.vote;

/**
 * Carries one voter's messages to all the others. They may be lost: what matters is repeated.
 *
 * @param <V> the values
 */
public interface Post<V> {
    void propose(int round, V value);

    void send(Votes<V> votes);

    /** Sends votes that have been sent before, to those who may have missed them. */
    void repeat(Votes<V> votes);
}
