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
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Polls a match about every millisecond, between its player's moves and its window's frames. */
final class GameLoop implements MatchListener {
    private static final long OUTCOME_SHOWN_NS = TimeUnit.SECONDS.toNanos(3);

    private final Match<Game> match;
    private final @Nullable BotStyle botStyle;
    private final Commentary commentary;
    private final Report report;
    private @Nullable MatchScreen<Game> window;
    private @Nullable Bot<Game> player;

    GameLoop(
            Match<Game> match,
            @Nullable BotStyle botStyle,
            @Nullable Screen screen,
            Commentary commentary,
            Report report) {
        this.match = match;
        this.botStyle = botStyle;
        this.commentary = commentary;
        this.report = report;
        this.window = screen == null ? null : new MatchScreen<>(screen, match, botStyle != null);
    }

    /** Returns when the match has ended, or the player wants to leave it. */
    void run(Runnable watchdog) {
        while (match.isOpen() && !isLeaving()) {
            if (match.isPlaying()) {
                if (player == null) {
                    player = takeSeat(Samples.playedBy(match.setup().rules()));
                }
                player.play(match);
                commentary.noteIsland();
            }
            int work = match.poll(this);
            watchdog.run();
            if (window != null) {
                window.update();
            }
            if (work == 0) {
                Idle.briefly();
            }
        }
        long endedNs = System.nanoTime();
        while (window != null && !isLeaving() && System.nanoTime() - endedNs < OUTCOME_SHOWN_NS) {
            window.update();
            Idle.briefly();
        }
    }

    @Override
    public void onEvent(MatchEvent event) {
        commentary.onEvent(event);
        report.onEvent(event);
        if (window != null) {
            window.onEvent(event);
        }
    }

    @Override
    public void onPredictedEffect(long tick, Object effect) {
        if (window != null) {
            window.onPredictedEffect(tick, effect);
        }
    }

    @Override
    public void onCancelledEffect(long tick, Object effect) {
        if (window != null) {
            window.onCancelledEffect(tick, effect);
        }
    }

    @Override
    public void onEffect(long tick, Object effect) {
        if (window != null) {
            window.onEffect(tick, effect);
        }
    }

    private boolean isLeaving() {
        return Shutdown.isRequested() || (window != null && window.isDismissed());
    }

    /** A guest learns the game from the host, so only now can it choose a view and a player. */
    private Bot<Game> takeSeat(Sample<Game> sample) {
        if (window != null && !window.show(sample.view())) {
            window = null;
        }
        if (botStyle != null) {
            return sample.bot(botStyle);
        }
        return sample.terminalPlayer(System.in, System.out).orElse(idle -> {});
    }
}
