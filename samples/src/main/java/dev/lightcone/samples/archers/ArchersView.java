package dev.lightcone.samples.archers;

import dev.lightcone.Match;
import dev.lightcone.Setup;
import dev.lightcone.samples.window.Controls;
import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.Color;
import java.awt.Graphics2D;
import java.nio.ByteBuffer;
import java.util.BitSet;

/** Makes five ticks a second feel instant: it draws between ticks, and shows an order before it runs. */
final class ArchersView implements View<Archers> {
    private final Commander commander = new Commander();
    private final BattlePainter battle = new BattlePainter();
    private long replayTick = -1;
    private long replayTickSinceNs;

    @Override
    public void control(Match<Archers> match, Controls controls) {
        commander.control(match, controls);
    }

    @Override
    public void draw(Graphics2D g, Match<Archers> match) {
        Archers game = match.predicted();
        battle.drawGround(g, game);

        // The archers salute and their places light up now; they will march two ticks later, on every peer alike.
        BitSet saluting = new BitSet();
        for (ByteBuffer command : match.pendingCommands()) {
            Order order = Order.decode(command).orElseThrow();
            int size = game.group(match.seat(), order.archers()).size();
            battle.drawPlaces(g, order.formation(size), size);
            saluting.or(order.archers());
        }
        battle.drawArmies(g, game, progress(match), commander.selected, saluting);

        if (commander.dragged != null) {
            g.setColor(Theme.fade(Color.WHITE, 0.12));
            g.fill(commander.dragged);
            g.setColor(Color.WHITE);
            g.draw(commander.dragged);
        }
        Scoreboard.draw(g, match.setup(), match.game(), match.tick(), match.seat());
    }

    /** Returns how much of the last tick's movement to show, from 0 to 1. */
    static double progress(Match<Archers> match) {
        return Math.max(0, match.renderTime(match.viewpoint()) - (match.predictedTick() - 1));
    }

    @Override
    public void drawReplay(Graphics2D g, Setup setup, Archers game, long tick, Controls controls) {
        if (tick != replayTick) {
            replayTick = tick;
            replayTickSinceNs = System.nanoTime();
        }
        double progress = Math.min(1, (System.nanoTime() - replayTickSinceNs) / 1e9 * ArchersSample.TICK_RATE);
        battle.drawGround(g, game);
        battle.drawArmies(g, game, progress, new BitSet(), new BitSet());
        Scoreboard.draw(g, setup, game, tick, -1);
    }

    @Override
    public String help() {
        return "hold the hill  ·  drag selects  ·  A selects all, C the camp  ·  right click marches";
    }
}
