package dev.lightcone.internal.link;

import dev.lightcone.Rules;
import java.util.List;

/**
 * What a match says of itself to those who look for one.
 *
 * @param match names it among all that its peers say: the host's key
 * @param takesNewcomers whether this peer is a way in, as the host or as any peer of a running match. A guest in a lobby
 *     is none, and its invitation leads to the host
 */
public record Poster(
        PeerKey match, boolean takesNewcomers, Rules rules, List<String> players, int openSeats, boolean isRunning) {}
