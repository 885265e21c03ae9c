package dev.lightcone.samples.misbehave;

import dev.lightcone.Match;
import java.util.ArrayDeque;

/**
 * Keeps its log for a tick to itself until it has stepped that tick, and so has seen what the others did in it. In
 * open mode that passes for lag. With commitments the others reveal nothing first, and the wait ends in a verdict.
 */
final class LookingAhead implements Trick {
    private static final int MOST_HELD = 1024;

    private record Held(long tick, int link, Draft packet) {}

    private final ArrayDeque<Held> held = new ArrayDeque<>();

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        int seat = accomplice.seat();
        if (!accomplice.isTimeToCheat() || packet.segmentsOf(seat).isEmpty()) {
            return;
        }
        if (held.size() < MOST_HELD) {
            held.add(
                    new Held(newestBoundTick(accomplice.match()), link, new Draft(packet.bytes(), 0, packet.length())));
        }
        packet.removeIf(frame -> Draft.isSegmentOf(seat, frame));
    }

    @Override
    public void afterPoll(Accomplice accomplice) {
        while (!held.isEmpty() && held.element().tick < accomplice.match().tick()) {
            Held next = held.remove();
            accomplice.smuggle(next.link, next.packet);
        }
    }

    /** A poll steps the confirmed game before it sends, but the predicted one only afterwards. */
    private static long newestBoundTick(Match<?> match) {
        long dueTick = match.setup().rules().prediction() > 0 ? match.predictedTick() : match.tick() - 1;
        return dueTick + match.status(match.seat()).inputDelay();
    }
}
