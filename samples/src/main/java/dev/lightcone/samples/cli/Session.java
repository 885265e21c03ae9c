package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.Outcome;
import dev.lightcone.samples.window.Screen;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One peer's run, from opening its match to its report: whatever happens, it closes all that it opened. */
final class Session {
    private final PeerOptions peer;
    private final Terminal terminal;
    private final @Nullable Screen screen;
    private final Report report = new Report();
    private @Nullable Invitations invitations;

    /** Opens the window first, if there is to be one, since that takes too long to do while others wait. */
    Session(PeerOptions peer, Terminal terminal) {
        peer.requireDistinctFiles();
        OutputFiles.requireWritable("--report", peer.report);
        this.peer = peer;
        this.terminal = terminal;
        this.screen = peer.headless ? null : Screen.open("Lightcone").orElse(null);
    }

    Session inviting(Invitations invitations) {
        this.invitations = invitations;
        return this;
    }

    boolean hasWindow() {
        return screen != null;
    }

    /**
     * Plays until the match finishes or the player leaves.
     *
     * @throws MatchException if it ends in any other way
     */
    Outcome play(Supplier<Match<Game>> opener) {
        return play(opener, () -> {});
    }

    /** Plays likewise, and calls the watchdog between polls: it may throw to give up. */
    Outcome play(Supplier<Match<Game>> opener, Runnable watchdog) {
        try (screen) {
            OutputFiles.requireWritable("--record", peer.recording);
            Outcome outcome = playOut(opener.get(), watchdog);
            if (outcome.kind() != Outcome.Kind.FINISHED && outcome.kind() != Outcome.Kind.LEFT) {
                throw new MatchException(outcome.message());
            }
            return outcome;
        } catch (RuntimeException failure) {
            report.noteFailure(failure);
            throw failure;
        } finally {
            report.writeTo(peer.report);
        }
    }

    private Outcome playOut(Match<Game> match, Runnable watchdog) {
        Commentary commentary = new Commentary(match, terminal);
        try (match) {
            new GameLoop(match, peer.bot, screen, commentary, report).run(() -> {
                watchdog.run();
                if (invitations != null) {
                    invitations.look(match);
                }
            });
        } finally {
            report.noteEnd(match);
        }
        Outcome outcome = match.outcome().orElseThrow();
        commentary.conclude(outcome);
        return outcome;
    }
}
