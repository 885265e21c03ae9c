package dev.lightcone.samples.archers;

import dev.lightcone.Bot;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.window.View;
import java.util.Optional;
import java.util.StringJoiner;

/** The archers for the command line. */
public final class ArchersSample implements Sample<Archers> {
    static final int TICK_RATE = 5;

    @Override
    public String name() {
        return "archers";
    }

    /** Five minutes of 200 ms ticks. An order given in tick 10 runs in tick 12. */
    @Override
    public Rules rules() {
        return Rules.realTime("archers/1", TICK_RATE)
                .withProtection(Protection.OPEN)
                .withInputDelay(2)
                .withLength(5 * 60 * TICK_RATE);
    }

    @Override
    public Archers create(Setup setup) {
        return new Archers(setup);
    }

    @Override
    public Bot<Archers> bot(BotStyle style) {
        return new General(style);
    }

    @Override
    public String summary(Archers game) {
        StringJoiner text = new StringJoiner("; ");
        for (int seat = 0; seat < game.sides.length; seat++) {
            int seconds = game.scores[game.sides[seat]] / TICK_RATE;
            text.add("seat " + seat + " held the hill for " + seconds + " s, " + game.standing(seat) + " standing");
        }
        return text.toString();
    }

    @Override
    public Optional<View<Archers>> view() {
        return Optional.of(new ArchersView());
    }
}
