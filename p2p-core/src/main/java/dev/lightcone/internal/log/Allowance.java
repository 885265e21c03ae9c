package dev.lightcone.internal.log;

/** How many bytes of commands the lines to the other peers take now, without holding up the ticks behind them. */
public interface Allowance {
    /** What a rested line takes at once. */
    int BURST_BYTES = 2048;

    int availableBytes();

    void spend(int bytes);
}
