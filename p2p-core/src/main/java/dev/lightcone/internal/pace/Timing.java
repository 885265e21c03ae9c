package dev.lightcone.internal.pace;

import dev.lightcone.Options;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.verdict.Assembly;

/** The parts of a match's pace, put together for its rules. */
public record Timing(
        MatchClock clock, Needs needs, InputDelay delay, Pace pace, Pauses pauses, RenderTimes renderTimes) {

    public static Timing of(Assembly assembly, Options options, Events events) {
        MatchClock clock = new MatchClock(assembly);
        Needs needs = new Needs(assembly, clock);
        InputDelay delay = new InputDelay(assembly, clock, needs);
        Pace pace = assembly.rules()
                .thinkTime()
                .<Pace>map(thinkTime -> new TurnPace(assembly, thinkTime))
                .orElseGet(() -> new ClockPace(assembly, clock, delay));
        RenderTimes renderTimes = new RenderTimes(clock, assembly.time(), options.interpolation());
        return new Timing(clock, needs, delay, pace, new Pauses(assembly, clock, events), renderTimes);
    }

    public boolean isTurnBased() {
        return pace instanceof TurnPace;
    }
}
