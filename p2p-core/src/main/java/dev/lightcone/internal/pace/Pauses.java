package dev.lightcone.internal.pace;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.PauseDecoder;
import dev.lightcone.internal.codecs.wire.PauseEncoder;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import java.time.Duration;
import java.util.Arrays;

/**
 * Agreed stops of the clock. A pause changes no state, so it needs no verdict: each peer passes a request on once, and
 * honours it for as long as the seat's budget lasts.
 */
public final class Pauses {
    private final Assembly assembly;
    private final MatchClock clock;
    private final Events events;
    private final long[] usedNs = new long[Limits.SEATS];
    private final long[] leftNs = new long[Limits.SEATS];
    private final long[] ticks = new long[Limits.SEATS];
    private long pausing;

    public Pauses(Assembly assembly, MatchClock clock, Events events) {
        this.assembly = assembly;
        this.clock = clock;
        this.events = events;
        Arrays.fill(ticks, -1);
    }

    public boolean isPaused() {
        return clock.isStopped();
    }

    public boolean pause(Duration duration) {
        int seat = assembly.seat();
        if (!assembly.isActing() || !clock.isRunning() || pausing != 0 || duration.isNegative()) {
            return false;
        }
        Duration budget = Duration.ofNanos(budgetNs(seat));
        long millis = (duration.compareTo(budget) < 0 ? duration : budget).toMillis();
        // Far enough ahead for everyone to hear of it in time.
        long tick = Math.max(clock.tick() + 1 + clock.ticks(assembly.roundTripNs() + 50 * Time.MS), ticks[seat] + 1);
        return millis > 0 && apply(seat, tick, (int) millis);
    }

    public void resume() {
        if (assembly.seat() >= 0) {
            apply(assembly.seat(), ticks[assembly.seat()], 0);
        }
    }

    public void onPause(PauseDecoder pause) {
        int seat = pause.seat();
        MalformedException.unless(seat < assembly.rules().seats() && pause.millis() >= 0, "a pause");
        boolean isSoon = pause.tick() >= 0 && pause.tick() <= clock.tick() + clock.ticks(5 * Time.SECOND);
        if (isSoon && seat != assembly.seat() && Seats.has(assembly.present(), seat)) {
            apply(seat, pause.tick(), pause.millis());
        }
    }

    /** Tells a seat that has just come of the pauses under way, or it would take them for lateness. */
    public void tell(int newcomer) {
        for (int seat : Seats.list(pausing)) {
            send(Seats.of(newcomer), seat, (int) (leftNs[seat] / Time.MS) + 1);
        }
    }

    /** Called once per poll. */
    public void update() {
        for (long s = pausing; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            long elapsedNs = assembly.time().elapsedNs() + assembly.time().sleptNs();
            if (clock.isStopped()) {
                usedNs[seat] += elapsedNs;
                leftNs[seat] -= elapsedNs;
            }
            if (leftNs[seat] <= 0 || !Seats.has(assembly.present(), seat)) {
                end(seat);
            }
        }
    }

    private boolean apply(int seat, long tick, int millis) {
        if (millis > 0 && tick > ticks[seat] && budgetNs(seat) > 0) {
            ticks[seat] = tick;
            leftNs[seat] = Math.min(millis * Time.MS, budgetNs(seat));
            usedNs[seat] += Time.MS; // so that the number of requests is bounded too
            pausing |= Seats.of(seat);
            events.add(MatchEvent.Type.PAUSED, seat, tick, "");
            stopClock();
        } else if (millis == 0 && tick == ticks[seat] && Seats.has(pausing, seat)) {
            end(seat);
        } else {
            return false;
        }
        send(assembly.remotes().audible() | assembly.present(), seat, millis);
        return true;
    }

    private void send(long toSeats, int seat, int millis) {
        PauseEncoder pause = Message.start(new PauseEncoder());
        assembly.remotes()
                .send(
                        toSeats,
                        Message.of(pause.seat((short) seat).tick(ticks[seat]).millis(millis)));
    }

    private void end(int seat) {
        pausing &= ~Seats.of(seat);
        stopClock();
        if (pausing == 0) {
            events.add(MatchEvent.Type.RESUMED, seat, ticks[seat], "");
        }
    }

    private void stopClock() {
        long stopTick = Long.MAX_VALUE;
        for (long s = pausing; s != 0; s &= s - 1) {
            stopTick = Math.min(stopTick, ticks[Seats.first(s)]);
        }
        clock.stopBefore(stopTick);
    }

    private long budgetNs(int seat) {
        return Math.max(0, assembly.rules().pauseLimit().toNanos() - usedNs[seat]);
    }
}
