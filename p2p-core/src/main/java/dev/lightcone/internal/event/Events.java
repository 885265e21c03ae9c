package dev.lightcone.internal.event;

import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.internal.PlainText;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** Holds events and effects until the end of a poll, so that a listener never sees the protocol half way. */
public final class Events {
    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    private final ArrayDeque<Event> events = new ArrayDeque<>();
    private final EffectQueue effects = new EffectQueue();

    public void add(MatchEvent.Type type, int seat, long tick, String text) {
        add(type, MatchEvent.Reason.NONE, seat, tick, text);
    }

    public void add(MatchEvent.Type type, MatchEvent.Reason reason, int seat, long tick, String text) {
        events.add(new Event(type, reason, seat, tick, PlainText.of(text), 0, EMPTY));
    }

    public void addLostCommand(int seat, long tick, ByteBuffer command) {
        String text = "a command never ran, since this seat was absent in tick " + tick;
        events.add(new Event(MatchEvent.Type.WARNING, MatchEvent.Reason.COMMAND_LOST, seat, tick, text, 0, command));
    }

    public void addProgress(int sponsor, long tick, double progress) {
        events.add(new Event(MatchEvent.Type.RESTORING, MatchEvent.Reason.NONE, sponsor, tick, "", progress, EMPTY));
    }

    public void addEffect(long tick, Object effect) {
        effects.add(EffectQueue.Kind.CONFIRMED, tick, effect);
    }

    public void addPredictedEffect(long tick, Object effect) {
        effects.add(EffectQueue.Kind.PREDICTED, tick, effect);
    }

    public void addCancelledEffect(long tick, Object effect) {
        effects.add(EffectQueue.Kind.CANCELLED, tick, effect);
    }

    /** If the listener throws, the next call goes on after the item that it threw on. */
    public int deliver(MatchListener listener) {
        int work = effects.deliver(listener);
        for (Event event; (event = events.poll()) != null; work++) {
            listener.onEvent(event);
        }
        return work;
    }
}
