package dev.lightcone.samples.raid;

import dev.lightcone.Bot;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.window.View;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** The raid, for the command line. */
public final class RaidSample implements Sample<Raid> {
    @Override
    public String name() {
        return "raid";
    }

    @Override
    public Rules rules() {
        return Raid.RULES;
    }

    @Override
    public int mostSeats() {
        return RaidMap.MOST_SEATS;
    }

    @Override
    public Optional<ByteBuffer> plainLockstep() {
        return Optional.of(Raid.plainLockstep());
    }

    @Override
    public Raid create(Setup setup) {
        return new Raid(setup);
    }

    @Override
    public Bot<Raid> bot(BotStyle style) {
        return new RaidBot(style);
    }

    @Override
    public String summary(Raid raid) {
        String gold = Arrays.stream(raid.gold).mapToObj(Integer::toString).collect(Collectors.joining(" : "));
        return (raid.winner() == Raid.NOBODY ? "undecided" : "seat " + raid.winner() + " wins") + ", gold " + gold;
    }

    @Override
    public Optional<View<Raid>> view() {
        return Optional.of(new RaidView());
    }
}
