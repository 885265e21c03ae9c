package dev.lightcone;

/**
 * An island's other actors, held where one player saw them.
 *
 * <p>It is valid until it is closed, within the {@link Game#step} that opened it; the next rewind reuses the instance.
 * Only the library implements this interface, so it may gain methods.
 */
public interface Rewind extends AutoCloseable {
    /** Returns the moment shown, in ticks: {@code t} is the state at the start of tick {@code t}. */
    double moment();

    /** Puts the actors back in their present poses. */
    @Override
    void close();
}
