package dev.lightcone.samples;

import static java.util.stream.Collectors.joining;

import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.SeatStatus;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says whom the start of a match waits for, in the same words for the terminal and the window. */
public final class Waiting {
    private Waiting() {}

    /** Returns a phrase such as "waiting for Ann to load"; empty if the start waits for no other player. */
    public static String forWhom(Match<?> match) {
        if (match.phase() == Match.Phase.CONNECTING) {
            return "waiting for the host to answer";
        }
        if (match.phase() != Match.Phase.LOBBY && match.phase() != Match.Phase.LOADING) {
            return "";
        }
        Lobby lobby = match.lobby();
        Map<String, List<String>> namesByTask = new LinkedHashMap<>();
        for (int seat = 0; seat < lobby.players().size(); seat++) {
            if (seat != match.seat() && lobby.isAwaited(seat)) {
                String name = Wording.name(seat, lobby.players().get(seat).name());
                namesByTask
                        .computeIfAbsent(task(match, seat), task -> new ArrayList<>())
                        .add(seat == lobby.hostSeat() ? name + " (the host)" : name);
            }
        }
        return namesByTask.isEmpty()
                ? ""
                : namesByTask.entrySet().stream()
                        .map(wait -> String.join(", ", wait.getValue()) + " to " + wait.getKey())
                        .collect(joining(", and for ", "waiting for ", ""));
    }

    /** Returns how long that may last, as an ending for the phrase; it may be empty. */
    public static String limit(Lobby lobby) {
        return lobby.timeLeft()
                .map(left -> ", " + left.plusMillis(999).toSeconds() + " s at most")
                .orElse(lobby.resumedTick().isPresent() ? ", with no time limit" : "");
    }

    /** Returns how many seats of the lobby have this presence. */
    public static int count(Match<?> match, SeatStatus.Presence presence) {
        int count = 0;
        for (int seat = 0; seat < match.lobby().players().size(); seat++) {
            count += match.status(seat).presence() == presence ? 1 : 0;
        }
        return count;
    }

    /** Returns whether this player is alone in a lobby that expects nobody back. */
    public static boolean isAlone(Match<?> match) {
        return match.phase() == Match.Phase.LOBBY
                && count(match, SeatStatus.Presence.PRESENT) + count(match, SeatStatus.Presence.ABSENT) <= 1;
    }

    private static String task(Match<?> match, int seat) {
        if (match.status(seat).presence() == SeatStatus.Presence.ABSENT) {
            return "come back";
        } else if (match.phase() == Match.Phase.LOADING) {
            return "load";
        }
        // A player who is merely not ready is awaited without a limit, so a limit on the host means silence.
        boolean isSilentHost =
                seat == match.lobby().hostSeat() && match.lobby().timeLeft().isPresent();
        return isSilentHost || match.lobby().isReady(seat) ? "answer" : "be ready";
    }
}
