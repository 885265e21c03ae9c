package dev.lightcone.samples.cli;

import dev.lightcone.Match;
import java.util.concurrent.TimeUnit;

/**
 * Prints a peer's invitation when it is news: a host's at once, and in a running match anyone's whenever it has changed,
 * since that one names the other peers and so leads back in after the host has gone.
 */
final class Invitations {
    private static final long LOOK_INTERVAL_NS = TimeUnit.SECONDS.toNanos(1);

    private final Terminal terminal;
    private final boolean isHost;
    private String printed = "";
    private long nextLookNs = System.nanoTime();

    Invitations(Terminal terminal, boolean isHost) {
        this.terminal = terminal;
        this.isHost = isHost;
    }

    void look(Match<?> match) {
        if (System.nanoTime() - nextLookNs < 0 || !(isHost || match.isPlaying())) {
            return;
        }
        match.invitation().ifPresent(current -> {
            nextLookNs = System.nanoTime() + LOOK_INTERVAL_NS;
            if (!current.equals(printed)) {
                printed = current;
                terminal.say("invite: " + current);
            }
        });
    }
}
