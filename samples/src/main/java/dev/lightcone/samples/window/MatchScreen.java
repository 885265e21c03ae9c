package dev.lightcone.samples.window;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.samples.Wording;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shows a match from its lobby to its outcome, around a game's {@link View}.
 *
 * @param <G> the game
 */
public final class MatchScreen<G extends Game> implements MatchListener {
    private static final long NOTICE_NS = 5_000_000_000L;
    private static final int MOST_NOTICES = 5;
    private static final int MIDDLE = View.WIDTH / 2;

    private record Notice(String text, long postedNs) {}

    private final Screen screen;
    private final Match<G> match;
    private final boolean isSpectator;
    private final StatusBar statusBar = new StatusBar();
    private final Deque<Notice> notices = new ArrayDeque<>();
    private @Nullable View<G> view;
    private String progress = "";

    /** Creates the screen of a player, or of a spectator whose seat a bot plays. */
    public MatchScreen(Screen screen, Match<G> match, boolean isSpectator) {
        this.screen = screen;
        this.match = match;
        this.isSpectator = isSpectator;
    }

    /** Shows a game's view. For a game that has none, closes the window and returns false. */
    public boolean show(Optional<View<G>> gameView) {
        gameView.ifPresentOrElse(present -> view = present, screen::close);
        return gameView.isPresent();
    }

    public boolean isDismissed() {
        return screen.isDismissed();
    }

    /** Reads the controls and draws, if a frame is due. */
    public void update() {
        if (!screen.beginFrame()) {
            return;
        }
        if (view != null && match.isPlaying()) {
            if (screen.controls().wasKeyPressed(KeyEvent.VK_P)) {
                togglePause();
            }
            view.adjust(screen.controls());
            if (!isSpectator) {
                view.control(match, screen.controls());
            }
        }
        screen.paint(this::draw);
    }

    @Override
    public void onEvent(MatchEvent event) {
        switch (event.type()) {
            case LOBBY, STARTED, ENDED -> {}
            case RESTORING -> progress = Wording.of(event, match);
            default -> post(Wording.of(event, match));
        }
    }

    @Override
    public void onPredictedEffect(long tick, Object effect) {
        if (view != null) {
            view.onPredictedEffect(tick, effect);
        }
    }

    @Override
    public void onCancelledEffect(long tick, Object effect) {
        if (view != null) {
            view.onCancelledEffect(tick, effect);
        }
    }

    @Override
    public void onEffect(long tick, Object effect) {
        if (view != null) {
            view.onEffect(tick, effect);
        }
    }

    private void togglePause() {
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

    private void draw(Graphics2D g) {
        View<G> shown = view;
        Outcome outcome = match.outcome().orElse(null);
        if (shown != null && (match.isPlaying() || (outcome != null && outcome.kind() == Outcome.Kind.FINISHED))) {
            Screen.paintView(g, clipped -> shown.draw(clipped, match));
            String help = (isSpectator ? "a bot is playing" : shown.help()) + "  ·  P pauses  ·  Esc leaves";
            Theme.centred(g, help, Theme.SMALL, Theme.DIM, MIDDLE, View.HEIGHT - 12);
            statusBar.draw(g, match);
        }
        switch (match.phase()) {
            case CONNECTING -> banner(g, "Connecting", "looking for the host");
            case LOBBY -> drawLobby(g, match.lobby().players());
            case LOADING -> banner(g, "Loading", "drawing the seed together");
            case RESTORING -> banner(g, "Entering the match", progress);
            case PLAYING -> {
                if (match.isPaused()) {
                    banner(g, "Paused", "whoever paused resumes with P");
                }
            }
            case ENDED -> banner(g, "Match ended", outcome == null ? "" : outcome.message());
        }
        drawNotices(g);
    }

    private void drawLobby(Graphics2D g, List<Profile> players) {
        banner(g, "Lobby", "waiting for more players");
        for (int seat = 0; seat < Math.min(players.size(), 12); seat++) {
            Profile player = players.get(seat);
            String name = Wording.name(seat, player.name()) + (player.team() == 0 ? "" : ", team " + player.team());
            Theme.centred(g, name, Theme.BOLD, Theme.seat(seat), MIDDLE, 280 + 24 * seat);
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
