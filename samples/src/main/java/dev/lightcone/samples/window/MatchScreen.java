package dev.lightcone.samples.window;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.SeatStatus;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.Wording;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a party's matches from the first lobby to the last outcome, around a game's {@link View}.
 *
 * @param <G> the game
 */
public final class MatchScreen<G extends Game> {
    private static final long NOTICE_NS = 5_000_000_000L;
    private static final int MOST_NOTICES = 5;
    private static final int MIDDLE = View.WIDTH / 2;

    private record Notice(String text, long postedNs) {}

    private final Screen screen;
    private final boolean isBotPlaying;
    private final Menus menus;
    private final Deque<Notice> notices = new ArrayDeque<>();
    private StatusBar statusBar = new StatusBar();
    private @Nullable Sample<G> sample;
    private @Nullable View<G> view;
    private @Nullable Match<G> finished;
    private String progress = "";

    /** Creates the screen of a player, whose seat a bot may play, or of a spectator. */
    public MatchScreen(Screen screen, boolean isBotPlaying) {
        this.screen = screen;
        this.isBotPlaying = isBotPlaying;
        this.menus = new Menus(isBotPlaying);
    }

    /** Shows a new view of the game that has started. For a game that has none, closes the window and returns false. */
    public boolean show(Sample<G> started) {
        sample = started;
        view = started.view().orElse(null);
        finished = null;
        statusBar = new StatusBar();
        notices.clear();
        if (view == null) {
            screen.close();
        }
        return view != null;
    }

    /** Returns the view that is to get the effects. */
    public Optional<View<G>> view() {
        return Optional.ofNullable(view);
    }

    /** Returns whether the player wants to leave, or nobody is at the end screen. */
    public boolean isDismissed() {
        return screen.isDismissed() || menus.isDismissed();
    }

    /** Makes the rematch's lobby the end screen. Unless the rematch is agreed already, the player is asked. */
    public void offerRematch(Match<G> rematch, boolean isAgreed) {
        menus.offerRematch(rematch, isAgreed);
    }

    /** Reads the controls and draws, if a frame is due. */
    public void update(Match<G> match) {
        if (!match.isOpen() || !screen.beginFrame()) {
            return;
        }
        if (view != null && match.isPlaying()) {
            control(view, match, screen.controls());
        }
        screen.paint(g -> draw(g, match));
    }

    /** Does likewise once the last match has ended. */
    public void updateEnd() {
        if (screen.beginFrame()) {
            screen.paint(g -> {
                drawFinished(g);
                menus.updateEnd(new Widgets(g, screen.controls()));
            });
        }
    }

    public void onEvent(MatchEvent event, Match<G> match) {
        menus.onEvent(event, match);
        switch (event.type()) {
            case LOBBY, STARTED -> {}
            case ENDED -> conclude(match, match.outcome().orElseThrow());
            case RESTORING -> progress = Wording.of(event, match);
            default -> post(Wording.of(event, match));
        }
    }

    private void conclude(Match<G> match, Outcome outcome) {
        if (outcome.kind() == Outcome.Kind.FINISHED && sample != null) {
            finished = match;
            menus.conclude(Result.finished(outcome, sample.summary(match.game())));
        } else {
            menus.conclude(Result.failed(outcome));
        }
    }

    private void control(View<G> shown, Match<G> match, Controls controls) {
        shown.adjust(controls);
        if (match.isSpectator()) {
            if (controls.wasKeyPressed(KeyEvent.VK_TAB)) {
                followNextSeat(match);
            }
            return;
        }
        if (controls.wasKeyPressed(KeyEvent.VK_P)) {
            togglePause(match);
        }
        if (!isBotPlaying) {
            shown.control(match, controls);
        }
    }

    private static void followNextSeat(Match<?> match) {
        int seats = match.setup().seats();
        IntStream.range(1, seats)
                .map(step -> (match.viewpoint() + step) % seats)
                .filter(seat -> match.status(seat).presence() != SeatStatus.Presence.FREE)
                .findFirst()
                .ifPresent(match::setViewpoint);
    }

    private void togglePause(Match<G> match) {
        if (match.isPaused()) {
            match.resume();
        } else if (!match.pause(match.setup().rules().pauseLimit())) {
            post("you have no pause left");
        }
    }

    private void post(String text) {
        if (notices.size() == MOST_NOTICES) {
            notices.removeFirst();
        }
        notices.addLast(new Notice(text, System.nanoTime()));
    }

    private void draw(Graphics2D g, Match<G> match) {
        switch (match.phase()) {
            case CONNECTING, LOBBY, LOADING -> {
                if (menus.isHeldBack()) {
                    drawFinished(g);
                } else {
                    menus.updateLobby(new Widgets(g, screen.controls()), match);
                }
            }
            case RESTORING -> {
                banner(g, "Entering the match", progress);
                drawNotices(g);
            }
            default -> {
                drawGame(g, match);
                if (match.isPaused()) {
                    banner(g, "Paused", "whoever paused resumes with P");
                }
                drawNotices(g);
            }
        }
    }

    private void drawFinished(Graphics2D g) {
        if (finished != null) {
            drawGame(g, finished);
        }
    }

    private void drawGame(Graphics2D g, Match<G> match) {
        View<G> shown = view;
        if (shown != null) {
            Screen.paintView(g, clipped -> shown.draw(clipped, match));
            if (match.isPlaying()) {
                String help = match.isSpectator()
                        ? "Tab follows the next seat"
                        : (isBotPlaying ? "a bot is playing" : shown.help()) + "  ·  P pauses";
                Theme.centred(g, help + "  ·  Esc leaves", Theme.SMALL, Theme.DIM, MIDDLE, View.HEIGHT - 12);
            }
            statusBar.draw(g, match);
        }
    }

    private void drawNotices(Graphics2D g) {
        long nowNs = System.nanoTime();
        notices.removeIf(notice -> nowNs - notice.postedNs > NOTICE_NS);
        int baseline = 30;
        for (Notice notice : notices) {
            int width = g.getFontMetrics(Theme.BODY).stringWidth(notice.text) + 24;
            Theme.panel(g, MIDDLE - width / 2, baseline - 18, width, 26);
            Theme.centred(g, notice.text, Theme.BODY, Theme.TEXT, MIDDLE, baseline);
            baseline += 30;
        }
    }

    private static void banner(Graphics2D g, String title, String detail) {
        int width = Math.max(360, g.getFontMetrics(Theme.BODY).stringWidth(detail) + 48);
        Theme.panel(g, MIDDLE - width / 2, 150, width, 96);
        Theme.centred(g, title, Theme.TITLE, Theme.TEXT, MIDDLE, 194);
        Theme.centred(g, detail, Theme.BODY, Theme.DIM, MIDDLE, 224);
    }
}
