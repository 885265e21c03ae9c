package dev.lightcone;

/** How far peers distrust each other. Links are encrypted and authenticated in every case. */
public enum Protection {
    /** Actions are revealed at once, at half the input delay. A peer can look ahead: for friends and co-op. */
    OPEN,
    /** Peers commit before they reveal, and trust what another peer forwards. The default for two seats. */
    SEALED,
    /** Commitments, plus signatures that make forwards unforgeable and cheats provable. The default from three. */
    SIGNED
}
