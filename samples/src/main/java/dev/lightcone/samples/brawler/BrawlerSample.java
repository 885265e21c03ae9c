package dev.lightcone.samples.brawler;

import dev.lightcone.Bot;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.window.View;
import java.util.Optional;

/** The brawler, for the command line. */
public final class BrawlerSample implements Sample<Brawler> {
    @Override
    public String name() {
        return "brawler";
    }

    @Override
    public Rules rules() {
        return Brawler.RULES;
    }

    @Override
    public int mostSeats() {
        return Brawler.SEATS;
    }

    @Override
    public Brawler create(Setup setup) {
        return new Brawler(setup);
    }

    /** The stage is too small to keep apart on, so every style fights. */
    @Override
    public Bot<Brawler> bot(BotStyle style) {
        return new BrawlerBot();
    }

    @Override
    public String summary(Brawler game) {
        String rounds = "rounds " + game.wins[0] + " : " + game.wins[1];
        if (!game.isDecided()) {
            return "undecided, " + rounds + ", health " + game.fighters[0].health + " : " + game.fighters[1].health;
        }
        return (game.leader() == Brawler.NOBODY ? "a draw, " : "seat " + game.leader() + " wins, ") + rounds;
    }

    @Override
    public Optional<View<Brawler>> view() {
        return Optional.of(new BrawlerView());
    }
}
