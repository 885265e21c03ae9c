package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.samples.Waiting;
import dev.lightcone.samples.window.Screen;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One peer's run, from opening its first match to its report: whatever happens, it closes all that it opened. */
final class Session {
    private final PeerOptions peer;
    private final @Nullable PlayerOptions player;
    private final Terminal terminal;
    private final @Nullable Screen screen;
    private Report report = new Report();
    private @Nullable Invitations invitations;
    private SaveOption save = new SaveOption();
    private Series series = Series.unknown();
    private int viewpoint;
    private boolean staysForRematches;

    /** Opens the window first, if there is to be one, since that takes too long to do while others wait. */
    private Session(PeerOptions peer, @Nullable PlayerOptions player, Terminal terminal) {
        peer.requireDistinctFiles();
        OutputFiles.requireWritable("--report", peer.report);
        this.peer = peer;
        this.player = player;
        this.terminal = terminal;
        this.screen = peer.headless ? null : Screen.open("Lightcone").orElse(null);
    }

    static Session ofPlayer(PlayerOptions player, Terminal terminal) {
        return new Session(player, player, terminal);
    }

    static Session ofSpectator(PeerOptions peer, int viewpoint, Terminal terminal) {
        Session session = new Session(peer, null, terminal);
        session.viewpoint = viewpoint;
        session.report.noteSpectator();
        return session;
    }

    Session inviting(Invitations invitations) {
        this.invitations = invitations;
        return this;
    }

    Session saving(SaveOption save) {
        this.save = save;
        return this;
    }

    Session counting(Series series) {
        this.series = series;
        return this;
    }

    Session stayingForRematches(boolean stays) {
        staysForRematches = stays;
        return this;
    }

    Optional<Screen> screen() {
        return Optional.ofNullable(screen);
    }

    /**
     * Plays until the last match finishes or the player leaves, and returns that match's outcome.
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
            OutputFiles.requireReplaceable("--save", save.file);
            if (player != null && player.unready && screen == null) {
                throw new BadUsage("--unready needs a window, in which to press Ready");
            }
            GameLoop loop = new GameLoop(player == null ? null : player.bot, viewpoint, screen, match -> {
                watchdog.run();
                if (invitations != null) {
                    invitations.look(match);
                }
            });
            Outcome outcome = playAll(opener.get(), loop);
            loop.showEnd();
            if (isFailure(outcome)) {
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

    private Outcome playAll(Match<Game> first, GameLoop loop) {
        Match<Game> match = first;
        Outcome outcome;
        try {
            Commentary commentary = new Commentary(match, terminal);
            playOne(match, loop, commentary, report, () -> false);
            outcome = match.outcome().orElseThrow();
            commentary.conclude(outcome);
            while (outcome.kind() == Outcome.Kind.FINISHED && !match.isSpectator() && !loop.isLeaving()) {
                int following = series.following(match.setup());
                boolean isAgreed = following > 0 || staysForRematches;
                Profile own = match.status(match.seat()).profile();
                Optional<Match<Game>> rematch = isAgreed || loop.canAsk() ? match.rematch() : Optional.empty();
                if (rematch.isEmpty()) {
                    break;
                }
                Match<Game> finished = match;
                match = rematch.get();
                finished.close();
                if (following > 0) {
                    terminal.say("matches to go: " + following);
                    series.advance(match.lobby(), own);
                }
                Optional<Outcome> next = playRematch(match, loop, isAgreed);
                if (next.isEmpty()) {
                    break;
                }
                outcome = next.get();
            }
        } catch (RuntimeException failure) {
            save.rescue(match, terminal, failure);
            throw failure;
        } finally {
            match.close();
        }
        save.write(match, terminal);
        return outcome;
    }

    /** Returns nothing if the party broke up instead, so that the last match keeps the report and the exit status. */
    private Optional<Outcome> playRematch(Match<Game> match, GameLoop loop, boolean isAgreed) {
        Commentary commentary = new Commentary(match, terminal);
        Report next = new Report();
        loop.offerRematch(match, isAgreed);
        try {
            playOne(match, loop, commentary, next, () -> isAgreed && Waiting.isAlone(match));
        } finally {
            report = loop.hasStarted() ? next : report;
        }
        Outcome outcome = match.outcome().orElseThrow();
        if (loop.hasStarted() || (isAgreed && isFailure(outcome))) {
            report = next;
            commentary.conclude(outcome);
            return Optional.of(outcome);
        }
        String reason = loop.isLeaving() ? "this player has left" : "no other player is here";
        terminal.say("no rematch: " + (isFailure(outcome) ? outcome.message() : reason));
        return Optional.empty();
    }

    /** Returns with the match ended. One that has finished is still to be closed, so that a rematch can follow. */
    private static void playOne(
            Match<Game> match, GameLoop loop, Commentary commentary, Report report, BooleanSupplier isPointless) {
        try {
            loop.run(match, commentary, report, isPointless);
        } finally {
            if (match.isOpen()) {
                match.close();
            }
            report.noteEnd(match);
        }
    }

    private static boolean isFailure(Outcome outcome) {
        return outcome.kind() != Outcome.Kind.FINISHED && outcome.kind() != Outcome.Kind.LEFT;
    }
}
