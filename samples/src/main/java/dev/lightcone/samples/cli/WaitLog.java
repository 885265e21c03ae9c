package dev.lightcone.samples.cli;

import dev.lightcone.Match;
import dev.lightcone.samples.Waiting;
import java.util.concurrent.TimeUnit;

/** Prints whom the start waits for, once that has lasted long enough to be worth a line. */
final class WaitLog {
    private static final long NOTICEABLE_NS = TimeUnit.SECONDS.toNanos(1);

    private final Terminal terminal;
    private String wait = "";
    private long sinceNs;
    private boolean isPrinted;

    WaitLog(Terminal terminal) {
        this.terminal = terminal;
    }

    void look(Match<?> match, long nowNs) {
        String current = Waiting.forWhom(match);
        if (!current.equals(wait)) {
            wait = current;
            sinceNs = nowNs;
            isPrinted = false;
        } else if (!wait.isEmpty() && !isPrinted && nowNs - sinceNs >= NOTICEABLE_NS) {
            terminal.say(wait + Waiting.limit(match.lobby()));
            isPrinted = true;
        }
    }
}
