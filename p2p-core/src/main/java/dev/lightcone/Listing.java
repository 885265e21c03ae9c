package dev.lightcone;

import java.util.List;

/**
 * A match that a search has found, as it describes itself. Nothing in it is vouched for. Immutable. Only the library
 * implements this interface, so it may gain methods.
 */
public interface Listing {
    /** Returns what to pass to {@code join}. */
    String address();

    Rules rules();

    /** Returns the names of the players, by seat. */
    List<String> players();

    /** Returns how many seats a newcomer could take. */
    int openSeats();

    /** Returns whether it has left its lobby, so that a newcomer would join late. */
    boolean isRunning();

    /** Returns whether joining takes a password or an invitation. */
    boolean isPrivate();
}
