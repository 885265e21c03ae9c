package dev.lightcone.samples.window;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.samples.Wording;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The screens around a game: the lobby, and the end screen, which is a rematch's lobby under the last result. */
final class Menus {
    /** Also keeps a last shot from hitting a button. */
    private static final long HELD_BACK_NS = TimeUnit.SECONDS.toNanos(1);

    private static final long GLANCE_NS = TimeUnit.SECONDS.toNanos(3);
    private static final long UNATTENDED_NS = TimeUnit.SECONDS.toNanos(10);

    private final boolean isBotPlaying;
    private final LobbyHeader header = new LobbyHeader();
    private final PlayerList players = new PlayerList();
    private final ChatPanel chat = new ChatPanel();
    private @Nullable Result result;
    private long endedNs;
    private boolean isAttended;
    private boolean isAgreed;
    private boolean owesReady;
    private boolean isDismissed;

    Menus(boolean isBotPlaying) {
        this.isBotPlaying = isBotPlaying;
    }

    /** Returns whether the player has chosen to leave, or nobody seems to be at the end screen. */
    boolean isDismissed() {
        return isDismissed;
    }

    void onEvent(MatchEvent event, Match<?> match) {
        switch (event.type()) {
            case CHAT -> {
                String name = Wording.name(
                        event.seat(), match.status(event.seat()).profile().name());
                chat.add(event.seat(), name, event.text());
            }
            case WARNING -> {
                if (!match.isPlaying()) {
                    chat.addNotice(event.text());
                }
            }
            default -> {}
        }
    }

    void conclude(Result ended) {
        result = ended;
        endedNs = System.nanoTime();
        isAttended = false;
    }

    /** Holds the rematch back: for a glance at the result if it is agreed, and else until the player asks for it. */
    void offerRematch(Match<?> rematch, boolean agreed) {
        rematch.lobby().setReady(false);
        isAgreed = agreed;
        owesReady = agreed;
    }

    /** Returns whether a match has only just ended, so that its last picture is to be shown instead of a menu. */
    boolean isHeldBack() {
        return result != null && System.nanoTime() - endedNs < HELD_BACK_NS;
    }

    void updateLobby(Widgets widgets, Match<?> match) {
        if (owesReady && System.nanoTime() - endedNs >= GLANCE_NS) {
            match.lobby().setReady(true);
            owesReady = false;
        }
        if (result == null) {
            header.update(widgets, match);
        } else {
            result.draw(
                    widgets,
                    Result.ABOVE_LOBBY,
                    isAgreed ? "the next match starts by itself" : countDown(widgets.controls()));
        }
        players.update(widgets, match);
        chat.update(widgets, match);
        isDismissed |= LobbyBar.update(widgets, match, result != null);
    }

    /** Shows the result of a match that no other follows, over what has been drawn. */
    void updateEnd(Widgets widgets) {
        if (result == null) {
            isDismissed = true;
        } else if (!isHeldBack()) {
            widgets.g().setColor(Theme.fade(Theme.BACKGROUND, 0.7));
            widgets.g().fillRect(0, 0, View.WIDTH, View.HEIGHT);
            result.draw(widgets, Result.ALONE, countDown(widgets.controls()));
            StatusBar.drawBacking(widgets.g());
            isDismissed |= widgets.mainButton(LobbyBar.READY, "Close");
        }
    }

    /** Closes a window that nobody touches, so that a script's run ends. Returns the words for that. */
    private String countDown(Controls controls) {
        isAttended |= controls.wasTouched();
        if (isAttended) {
            return "";
        }
        long leftNs = endedNs + (isBotPlaying ? GLANCE_NS : UNATTENDED_NS) - System.nanoTime();
        isDismissed |= leftNs <= 0;
        return "closing in " + (TimeUnit.NANOSECONDS.toSeconds(leftNs) + 1) + " s";
    }
}
