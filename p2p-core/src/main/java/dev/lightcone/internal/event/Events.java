package dev.lightcone.internal.event;

import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.internal.PlainText;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds events and effects until the end of a poll, so that a listener never sees the protocol half way. */
public final class Events {
    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    private final ArrayDeque<Event> events = new ArrayDeque<>();
    private @Nullable Object[] effects = new Object[16];
    private long[] effectTicks = new long[effects.length];
    private int effectsAdded;
    private int effectsDelivered;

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
        if (effectsAdded == effects.length) {
            effects = Arrays.copyOf(effects, 2 * effectsAdded);
            effectTicks = Arrays.copyOf(effectTicks, 2 * effectsAdded);
        }
        effectTicks[effectsAdded] = tick;
        effects[effectsAdded++] = effect;
    }

    /** If the listener throws, the next call goes on after the item that it threw on. */
    public int deliver(MatchListener listener) {
        int work = 0;
        for (; effectsDelivered < effectsAdded; work++) {
            int index = effectsDelivered++;
            Object effect = Objects.requireNonNull(effects[index]);
            effects[index] = null;
            listener.onEffect(effectTicks[index], effect);
        }
        effectsAdded = 0;
        effectsDelivered = 0;
        for (Event event; (event = events.poll()) != null; work++) {
            listener.onEvent(event);
        }
        return work;
    }
}
