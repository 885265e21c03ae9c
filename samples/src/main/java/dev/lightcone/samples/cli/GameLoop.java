package dev.lightcone.samples.cli;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.Idle;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.window.MatchScreen;
import dev.lightcone.samples.window.Screen;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Polls one match after another about every millisecond, between its player's moves and its window's frames. */
final class GameLoop {
    private final @Nullable BotStyle botStyle;
    private final int viewpoint;
    private final Consumer<Match<Game>> afterPoll;
    private @Nullable MatchScreen<Game> window;
    private @Nullable Bot<Game> person;
    private @Nullable Bot<Game> player;

    GameLoop(@Nullable BotStyle botStyle, int viewpoint, @Nullable Screen screen, Consumer<Match<Game>> afterPoll) {
        this.botStyle = botStyle;
        this.viewpoint = viewpoint;
        this.afterPoll = afterPoll;
        this.window = screen == null ? null : new MatchScreen<>(screen, botStyle != null);
    }

    /** Returns when the match has ended or is pointless, or the player wants to leave it. */
    void run(Match<Game> match, Commentary commentary, Report report, BooleanSupplier isPointless) {
        MatchListener listener = new Listeners(match, commentary, report);
        player = null;
        while (match.isOpen() && !isLeaving() && !isPointless.getAsBoolean()) {
            if (match.isPlaying() && player != null) {
                player.play(match);
            }
            int work = match.poll(listener);
            commentary.look();
            afterPoll.accept(match);
            if (window != null) {
                window.update(match);
            }
            if (work == 0) {
                Idle.briefly();
            }
        }
    }

    /** Returns whether this peer has entered the latest match's game. */
    boolean hasStarted() {
        return player != null;
    }

    boolean isLeaving() {
        return Shutdown.isRequested() || (window != null && window.isDismissed());
    }

    /** Returns whether there is a person to ask about a rematch. */
    boolean canAsk() {
        return window != null && botStyle == null;
    }

    /** Holds a rematch back while the window shows the result. With no window, nobody could press Ready. */
    void offerRematch(Match<Game> rematch, boolean isAgreed) {
        if (window != null) {
            window.offerRematch(rematch, isAgreed);
        } else {
            rematch.lobby().setReady(true);
        }
    }

    /** Shows how the last match ended, until the window is dismissed. */
    void showEnd() {
        while (window != null && !isLeaving()) {
            window.updateEnd();
            Idle.briefly();
        }
    }

    /** A guest learns the game from the host, so only now can it choose a view and a player. */
    private Bot<Game> begin(Match<Game> match) {
        Sample<Game> sample = Samples.playedBy(match.setup().rules());
        if (window != null && !window.show(sample)) {
            window = null;
        }
        if (match.isSpectator()) {
            BadUsage.requireRange("--seat", viewpoint, 0, match.setup().seats() - 1);
            match.setViewpoint(viewpoint);
            return idle -> {};
        }
        if (botStyle != null) {
            return sample.bot(botStyle);
        }
        if (person == null) { // A second one would compete for the keyboard.
            person = sample.terminalPlayer(System.in, System.out).orElse(idle -> {});
        }
        return person;
    }

    private final class Listeners implements MatchListener {
        private final Match<Game> match;
        private final Commentary commentary;
        private final Report report;

        Listeners(Match<Game> match, Commentary commentary, Report report) {
            this.match = match;
            this.commentary = commentary;
            this.report = report;
        }

        @Override
        public void onEvent(MatchEvent event) {
            commentary.onEvent(event);
            report.onEvent(event);
            if (event.type() == MatchEvent.Type.STARTED && player == null) {
                player = begin(match);
            }
            if (window != null) {
                window.onEvent(event, match);
            }
        }

        @Override
        public void onPredictedEffect(long tick, Object effect) {
            if (window != null) {
                window.view().ifPresent(view -> view.onPredictedEffect(tick, effect));
            }
        }

        @Override
        public void onCancelledEffect(long tick, Object effect) {
            if (window != null) {
                window.view().ifPresent(view -> view.onCancelledEffect(tick, effect));
            }
        }

        @Override
        public void onEffect(long tick, Object effect) {
            if (window != null) {
                window.view().ifPresent(view -> view.onEffect(tick, effect));
            }
        }
    }
}
