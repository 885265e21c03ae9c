package dev.lightcone.internal.event;

import dev.lightcone.MatchEvent;
import java.nio.ByteBuffer;

/** The one implementation of {@link MatchEvent}. */
record Event(
        MatchEvent.Type type,
        MatchEvent.Reason reason,
        int seat,
        long tick,
        String text,
        double progress,
        ByteBuffer command)
        implements MatchEvent {
    @Override
    public ByteBuffer command() {
        return command.asReadOnlyBuffer();
    }

    @Override
    public String toString() {
        String who = "seat " + seat;
        return switch (type) {
            case LOBBY -> "lobby: " + text;
            case STARTED -> "match started " + (seat < 0 ? "for a spectator" : "in " + who) + " at tick " + tick;
            case ABSENT -> who + " is absent from tick " + tick + ": " + text;
            case PRESENT -> who + " is present from tick " + tick;
            case EVICTED -> who + " is evicted: " + text;
            case CHEAT -> who + " cheated at tick " + tick + ": " + text;
            case DESYNC -> who + " is out of sync at tick " + tick + ": " + text;
            case RESTORING -> "restoring" + (seat < 0 ? "" : " from " + who) + ": " + Math.round(100 * progress) + " %";
            case RESTORED -> "restored the checkpoint of tick " + tick;
            case CHAT -> who + " says: " + text;
            case PAUSED -> who + " pauses the match at tick " + tick;
            case RESUMED -> "the match goes on at tick " + tick;
            case WARNING -> "warning: " + text;
            case ENDED, MOTION -> text;
            case FREED -> who + " is free: " + text;
        };
    }
}
