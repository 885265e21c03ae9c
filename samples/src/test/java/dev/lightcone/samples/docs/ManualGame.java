package dev.lightcone.samples.docs;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.Rules;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** A game that the manual shows, with rules and a new bot for each seat. */
public record ManualGame<G extends Game>(Rules rules, GameFactory<G> factory, Supplier<Bot<G>> bots) {
    public static List<ManualGame<?>> all() {
        return List.of(
                new ManualGame<>(
                        Rules.turnBased("auction/1", Duration.ofSeconds(2)), Auction::new, () -> ManualGame::bid),
                new ManualGame<>(Rules.realTime("darts/1", 60), Darts::new, () -> ManualGame::steer),
                new ManualGame<>(
                        Rules.realTime("fencers/1", 60).withPrediction(24),
                        setup -> new Fencers(),
                        () -> ManualGame::press),
                new ManualGame<>(Rules.realTime("tug/1", 60), setup -> new FirstGame(), () -> ManualGame::press),
                new ManualGame<>(Rules.realTime("gallery/1", 60), setup -> new Gallery(), () -> ManualGame::shoot),
                new ManualGame<>(Rules.realTime("meadow/1", 60), Meadow::new, () -> MeadowTest::chase),
                new ManualGame<>(Rules.realTime("skirmish/1", 60), Skirmish::new, SkirmishTest::general));
    }

    @Override
    public String toString() {
        return rules.gameId() + " at " + rules.tickRate() + " Hz";
    }

    private static void bid(Match<Auction> match) {
        if (match.isThinking()) {
            match.submit(ByteBuffer.wrap(new byte[] {(byte) (10 + match.seat())}));
            match.endTurn();
        }
    }

    private static void steer(Match<Darts> match) {
        match.input(ByteBuffer.allocate(Short.BYTES).putShort(0, (short) match.tick()));
    }

    private static void press(Match<?> match) {
        match.input(ByteBuffer.wrap(new byte[] {(byte) (match.tick() / 7 + match.seat())}));
    }

    private static void shoot(Match<Gallery> match) {
        press(match);
        if (match.tick() % 20 == 0) {
            match.submit(ByteBuffer.allocate(Long.BYTES).putLong(0, match.game().positions[1 - match.seat()]));
        }
    }
}
