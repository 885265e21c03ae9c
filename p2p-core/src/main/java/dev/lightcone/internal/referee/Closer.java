package dev.lightcone.internal.referee;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedWriter;
import dev.lightcone.internal.wire.Seats;
import org.agrona.concurrent.UnsafeBuffer;

/** Closes ticks, for all matches in turn: it has the room in which one seat's action is put together. */
final class Closer {
    private final UnsafeBuffer commands = new UnsafeBuffer(new byte[Limits.ACTION_BYTES]);
    private final UnsafeBuffer whole = new UnsafeBuffer(new byte[Limits.ACTION_BYTES]);
    private final UnsafeBuffer action = new UnsafeBuffer(0, 0);
    private final Punctuality punctuality;

    Closer(Punctuality punctuality) {
        this.punctuality = punctuality;
    }

    void close(Feed feed, FeedWriter writer, Presences presences, boolean isLate) {
        long present = presences.present();
        for (int seat = 0; seat < feed.roster().seats(); seat++) {
            Visit visit = presences.visit(seat);
            if (visit != null) {
                action.wrap(whole, 0, visit.moves.close(feed.headTick(), Seats.has(present, seat), commands, whole));
                if (Seats.has(present, seat)) {
                    writer.act(seat, action);
                }
            }
        }
        writer.closeTick();
        punctuality.onClosed(isLate);
    }
}
