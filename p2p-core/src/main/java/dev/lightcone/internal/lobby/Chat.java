package dev.lightcone.internal.lobby;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.wire.ChatDecoder;
import dev.lightcone.internal.codecs.wire.ChatEncoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.List;

/** Lines of text between players, outside the ticks. */
public final class Chat {
    private static final int MOST_CHARACTERS = 500;
    private static final int BURST = 10;

    private final Time time;
    private final Events events;

    /** By seat, when its allowance of one line a second will be whole again. */
    private final long[] restedNs = new long[Limits.SEATS];

    public Chat(Time time, Events events) {
        this.time = time;
        this.events = events;
    }

    /** Says this peer's own line. */
    public boolean say(int seat, long tick, String line, List<Remote> listeners) {
        Check.range("a chat line's length", line.codePointCount(0, line.length()), 0, MOST_CHARACTERS);
        return seat >= 0 && !listeners.isEmpty() && pass(seat, tick, line, listeners, BURST);
    }

    /** Takes another's line, and passes it on to any listeners. The network may bunch lines, so it allows more. */
    public void hear(int seat, long tick, ChatDecoder chat, List<Remote> listeners) {
        String line = Wire.text(chat::wrapLine);
        MalformedException.unless(line.codePointCount(0, line.length()) <= MOST_CHARACTERS, "a chat line");
        if (seat >= 0) {
            pass(seat, tick, line, listeners, 2 * BURST);
        }
    }

    private boolean pass(int seat, long tick, String line, List<Remote> listeners, int burst) {
        long nextNs = Math.max(restedNs[seat], time.nowNs()) + Time.SECOND;
        if (nextNs - time.nowNs() > burst * Time.SECOND) {
            return false;
        }
        restedNs[seat] = nextNs;
        events.add(MatchEvent.Type.CHAT, seat, tick, line);
        Message message =
                Message.of(Message.start(new ChatEncoder()).seat((short) seat).line(PlainText.of(line)));
        listeners.forEach(listener -> listener.channel().send(message));
        return true;
    }
}
