package dev.lightcone.samples;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says what happens in a match, in the same words for the terminal and the window. */
public final class Wording {
    private Wording() {}

    /** Returns an event as a phrase. */
    public static String of(MatchEvent event, Match<?> match) {
        String seat = "seat " + event.seat();
        return switch (event.type()) {
            case LOBBY -> "players in the lobby: " + Waiting.count(match, SeatStatus.Presence.PRESENT);
            case STARTED ->
                "match started as " + (match.isSpectator() ? "a spectator" : "seat " + match.seat()) + " ("
                        + match.setup().rules() + ")";
            case ABSENT -> seat + " is absent: " + event.text();
            case PRESENT -> seat + " is present";
            case EVICTED -> seat + " is evicted: " + event.text();
            case CHEAT -> seat + " cheated: " + event.text();
            case DESYNC -> "desync at " + seat + ": " + event.text();
            case RESTORING ->
                "restoring" + (event.seat() < 0 ? "" : " from " + seat) + ": " + (int) (100 * event.progress()) + " %";
            case RESTORED -> "restored a checkpoint";
            case CHAT -> seat + " says: " + event.text();
            case PAUSED -> seat + " paused the match";
            case RESUMED -> "the match resumed";
            case WARNING -> "warning: " + event.text();
            case ENDED -> "match ended";
            case MOTION -> event.text();
            case FREED -> "seat " + event.seat() + " is free: " + event.text();
        };
    }

    /** Returns a constant as lower-case words. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Returns "1 tick" or "5 ticks". */
    public static String ticks(long count) {
        return count + (count == 1 ? " tick" : " ticks");
    }

    /** Returns the player's name, or else the seat's number. */
    public static String name(int seat, String name) {
        return name.isBlank() ? "seat " + seat : name;
    }

    /** Returns the name of a player in a search's answer, which has no seats to name. */
    public static String listed(String name) {
        return name.isBlank() ? "(no name)" : name;
    }

    /** Returns a game's id without its version. */
    public static String game(Rules rules) {
        return rules.gameId().replaceFirst("/\\d+$", "");
    }

    /** Returns "turn-based" or "60 ticks/s". */
    public static String pace(Rules rules) {
        return rules.thinkTime().isPresent() ? "turn-based" : rules.tickRate() + " ticks/s";
    }

    /** Returns where a saved match goes on, and whether a guest can vouch for its state; nothing for a new match. */
    public static Optional<String> resumption(Match<?> match) {
        OptionalLong tick = match.lobby().resumedTick();
        if (tick.isEmpty() || match.seat() < 0) {
            return Optional.empty();
        }
        String trust = match.lobby().knowsResumedState()
                ? "this player knows the resumed state"
                : "this player doesn't know the resumed state, and has only the host's word for it";
        boolean isHost = match.seat() == match.lobby().hostSeat();
        return Optional.of("resuming from tick " + tick.getAsLong() + (isHost ? "" : ": " + trust));
    }

    /** Returns the other present seats in the viewpoint's island, such as "seat 1" or "seats 1, 3"; empty if it is free. */
    public static String islandMates(Match<?> match) {
        String seats = IntStream.range(0, match.setup().seats())
                .filter(seat -> seat != match.viewpoint() && isIslandMate(match.status(seat)))
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(", "));
        return seats.isEmpty() ? "" : (seats.contains(",") ? "seats " : "seat ") + seats;
    }

    private static boolean isIslandMate(SeatStatus status) {
        return status.isInLockstep() && status.presence() == SeatStatus.Presence.PRESENT;
    }
}
