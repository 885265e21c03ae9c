package dev.lightcone.samples.brawler;

import dev.lightcone.Match;
import dev.lightcone.Setup;
import dev.lightcone.samples.Wording;
import dev.lightcone.samples.window.Controls;
import dev.lightcone.samples.window.View;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The brawler's use of a match: what comes from the predicted game, and what waits for the confirmed one. */
final class BrawlerView implements View<Brawler> {
    private final Keyboard keyboard = new Keyboard();
    private final Scenery scenery = new Scenery();
    private final Sparks sparks = new Sparks();
    private final Scoreboard scoreboard = new Scoreboard();
    private final List<Animator> animators = List.of(new Animator(), new Animator());
    private final double[] pose = new double[2];
    private boolean showsGhosts;

    @Override
    public void control(Match<Brawler> match, Controls controls) {
        match.input(Buttons.input(keyboard.read(controls, match.predictedTick())));
    }

    @Override
    public void adjust(Controls controls) {
        showsGhosts ^= controls.wasKeyPressed(KeyEvent.VK_G);
    }

    @Override
    public void onPredictedEffect(long tick, Object effect) {
        if (effect instanceof Brawler.Hit hit) {
            sparks.add(tick, hit);
        }
    }

    @Override
    public void onCancelledEffect(long tick, Object effect) {
        if (effect instanceof Brawler.Hit hit) {
            sparks.cancel(tick, hit);
        }
    }

    /** A knock-out can't be taken back gracefully, so it waits until it is certain. */
    @Override
    public void onEffect(long tick, Object effect) {
        if (effect instanceof Brawler.KnockOut) {
            sparks.flash();
        }
    }

    @Override
    public void draw(Graphics2D g, Match<Brawler> match) {
        Brawler predicted = match.predicted();
        Brawler confirmed = match.game();
        double moment = match.renderTime(match.viewpoint());
        List<Figure> figures = new ArrayList<>();
        for (int seat = 0; seat < Brawler.SEATS; seat++) {
            match.pose(seat, pose);
            String name = seat == match.seat()
                    ? "you"
                    : Wording.name(seat, match.status(seat).profile().name());
            Posture posture = animators.get(seat).follow(predicted, seat, moment);
            figures.add(new Figure(seat, name, predicted.fighters[seat], pose[0], pose[1], posture));
        }
        drawScene(g, predicted, confirmed, figures, moment);
        if (showsGhosts) {
            for (Figure figure : figures) {
                Fighter ghost = confirmed.fighters[figure.seat()];
                Posture posture = Postures.of(confirmed, figure.seat(), (double) match.tick());
                FighterPainter.drawGhost(g, new Figure(figure.seat(), "", ghost, ghost.x, ghost.y, posture));
            }
        }
        Scoreboard.drawNote(
                g,
                showsGhosts
                        ? "ghosts: the confirmed game, " + Wording.ticks(match.predictedTick() - match.tick())
                                + " behind"
                        : "G shows the confirmed game");
    }

    @Override
    public void drawReplay(Graphics2D g, Setup setup, Brawler game, long tick, Controls controls) {
        List<Figure> figures = new ArrayList<>();
        for (int seat = 0; seat < Brawler.SEATS; seat++) {
            Fighter fighter = game.fighters[seat];
            String name = Wording.name(seat, setup.profile(seat).name());
            Posture posture = animators.get(seat).follow(game, seat, (double) tick);
            figures.add(new Figure(seat, name, fighter, fighter.x, fighter.y, posture));
        }
        drawScene(g, game, game, figures, (double) tick);
    }

    @Override
    public String help() {
        return "A, D walk; away blocks  ·  W jumps  ·  S crouches  ·  J light  ·  K heavy  ·  L uppercut";
    }

    private void drawScene(Graphics2D g, Brawler predicted, Brawler confirmed, List<Figure> figures, double moment) {
        scenery.draw(g);
        figures.forEach(figure -> FighterPainter.drawShadow(g, figure));
        figures.stream()
                .sorted(Comparator.comparing(figure -> figure.fighter().state == Fighter.State.ATTACKING))
                .forEach(figure -> FighterPainter.draw(g, figure, predicted.hitStop, moment));
        sparks.draw(g, figures, moment);
        scoreboard.draw(g, predicted, confirmed, figures);
        Banners.draw(g, predicted, confirmed, figures);
    }
}
