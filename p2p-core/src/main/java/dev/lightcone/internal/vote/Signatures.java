package dev.lightcone.internal.vote;

/**
 * Signs and checks statements, so that they count in this one vote alone.
 *
 * @param <V> the values
 */
public interface Signatures<V> {
    byte[] sign(Statement<V> statement);

    boolean isSignedBy(int voter, Statement<V> statement, byte[] signature);
}
