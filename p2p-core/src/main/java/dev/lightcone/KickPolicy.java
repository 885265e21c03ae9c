package dev.lightcone;

/** Who may {@linkplain Lobby#kick kick} a player from a running match, or {@linkplain Lobby#free free} a seat. */
public enum KickPolicy {
    NOBODY,
    /** More than half of the present seats, each asking within 30 s of the others. So nobody is kicked from a duel. */
    VOTE,
    /** The lobby's host, who is trusted with that; and a vote while the host isn't present. */
    HOST
}
