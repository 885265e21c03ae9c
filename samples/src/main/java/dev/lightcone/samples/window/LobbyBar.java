package dev.lightcone.samples.window;

import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.samples.Waiting;
import java.awt.Rectangle;

/** The bottom of a lobby: what the start waits for, and the buttons that end the wait. */
final class LobbyBar {
    static final Rectangle READY = Widgets.barButton(0);
    static final Rectangle START = Widgets.barButton(1);
    static final Rectangle LEAVE = Widgets.barButton(2);

    private LobbyBar() {}

    /** Returns whether the player wants to leave. */
    static boolean update(Widgets widgets, Match<?> match, boolean isRematch) {
        StatusBar.drawBacking(widgets.g());
        Lobby lobby = match.lobby();
        boolean isInLobby = match.phase() == Match.Phase.LOBBY && match.seat() >= 0;
        boolean isReady = isInLobby && lobby.isReady(match.seat());
        String ready = isRematch ? "Rematch" : "Ready";
        if (!isInLobby) {
            widgets.disabledButton(READY, ready);
        } else if (isReady ? widgets.button(READY, "Not ready", Theme.CAUTION) : widgets.mainButton(READY, ready)) {
            lobby.setReady(!isReady);
        }
        // A rematch starts with whoever stayed, so there the button is only to give up on a guest that is loading.
        boolean canStart = match.seat() >= 0 && match.seat() == lobby.hostSeat() && !(isRematch && isInLobby);
        if (!canStart) {
            widgets.disabledButton(START, "Start now");
        } else if (widgets.button(START, "Start now", Theme.GOOD)) {
            lobby.setReady(true);
            lobby.start();
        }
        int width = LEAVE.x - Widgets.MARGIN - Widgets.PADDING;
        widgets.text(
                status(match, isReady, isRematch), Theme.BODY, Theme.DIM, Widgets.MARGIN, Widgets.BAR_BASELINE, width);
        return widgets.button(LEAVE, "Leave", Theme.TEXT);
    }

    private static String status(Match<?> match, boolean isReady, boolean isRematch) {
        String wait = Waiting.forWhom(match);
        if (!wait.isEmpty()) {
            return wait + Waiting.limit(match.lobby());
        } else if (match.phase() == Match.Phase.LOADING) {
            return "drawing the seed together";
        } else if (match.isSpectator()) {
            return "waiting for the match to start";
        } else if (isRematch && Waiting.isAlone(match)) {
            return "the other players have left";
        }
        return isReady ? "waiting for more players" : "waiting for you to be ready";
    }
}
