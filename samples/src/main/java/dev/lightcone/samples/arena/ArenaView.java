package dev.lightcone.samples.arena;

import static java.awt.event.KeyEvent.VK_TAB;

import dev.lightcone.Match;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.samples.Wording;
import dev.lightcone.samples.window.Controls;
import dev.lightcone.samples.window.View;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.MouseEvent;
import java.awt.geom.Point2D;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arena's use of a match while it is shown: input, commands, poses, frontiers and effects. */
final class ArenaView implements View<Arena> {
    private final Camera camera = new Camera();
    private final ArenaPainter painter = new ArenaPainter(camera);
    private final Beams beams = new Beams(camera);
    private final double[] pose = new double[2];
    private @Nullable Point aim;
    private long nextShotTick;
    private int followedSeat;

    @Override
    public void control(Match<Arena> match, Controls controls) {
        match.input(Arena.walk(controls.walkX(), controls.walkY()));
        Point target = camera.toMap(controls.mouse());
        // The spare tick keeps a falling input delay from running this shot before the gun has reloaded.
        if (controls.isButtonDown(MouseEvent.BUTTON1) && match.predictedTick() >= nextShotTick) {
            match.submit(Arena.shootAt(target.x, target.y));
            nextShotTick = match.predictedTick() + Arena.RELOAD_TICKS * 4 / 3 + 1;
        }
        aim = target;
    }

    @Override
    public void onPredictedEffect(long tick, Object effect) {
        beams.add(tick, (Arena.Shot) effect);
    }

    @Override
    public void onCancelledEffect(long tick, Object effect) {
        beams.cancel(tick, (Arena.Shot) effect);
    }

    @Override
    public void draw(Graphics2D g, Match<Arena> match) {
        Arena arena = match.predicted();
        Arena confirmed = match.game();
        long bindingTick =
                match.predictedTick() + match.status(match.viewpoint()).inputDelay();
        List<Figure> figures = new ArrayList<>();
        for (int seat = 0; seat < arena.fighters.length; seat++) {
            SeatStatus status = match.status(seat);
            if (seat == match.viewpoint() || status.presence() != SeatStatus.Presence.FREE) {
                long unseenTicks = seat == match.viewpoint() ? 0 : Math.max(0, bindingTick - match.frontier(seat));
                match.pose(seat, pose);
                figures.add(new Figure(
                        seat,
                        seat == match.seat()
                                ? "you"
                                : Wording.name(seat, status.profile().name()),
                        arena.fighters[seat],
                        new Point2D.Double(pose[0], pose[1]),
                        match.renderTime(seat),
                        place(confirmed.fighters[seat]),
                        Arena.RANGE + Fighter.SPEED * (int) unseenTicks,
                        seat != match.viewpoint() && status.isInLockstep()));
            }
        }
        Figure own = drawScene(g, arena, confirmed.scores, figures, match.viewpoint());
        if (aim != null) {
            painter.drawAim(g, own, aim);
        }
        // A shot may have to wait out an input delay, so mark its target at once.
        for (ByteBuffer shot : match.pendingCommands()) {
            painter.drawPendingShot(g, new Point(shot.getInt(), shot.getInt()));
        }
    }

    @Override
    public void drawReplay(Graphics2D g, Setup setup, Arena arena, long tick, Controls controls) {
        if (controls.wasKeyPressed(VK_TAB)) {
            followedSeat = (followedSeat + 1) % setup.seats();
        }
        Fighter followed = arena.fighters[followedSeat];
        List<Figure> figures = new ArrayList<>();
        for (int seat = 0; seat < setup.seats(); seat++) {
            Fighter fighter = arena.fighters[seat];
            boolean touches =
                    seat != followedSeat && followed.distanceSquared(fighter) <= 4L * Arena.RANGE * Arena.RANGE;
            String name = Wording.name(seat, setup.profile(seat).name());
            figures.add(new Figure(
                    seat, name, fighter, place(fighter), (double) tick, place(fighter), Arena.RANGE, touches));
        }
        drawScene(g, arena, arena.scores, figures, followedSeat);
    }

    @Override
    public String help() {
        return "WASD walks  ·  the mouse aims and shoots";
    }

    private Figure drawScene(Graphics2D g, Arena arena, int[] scores, List<Figure> figures, int seat) {
        Figure own = figures.stream()
                .filter(figure -> figure.seat() == seat)
                .findAny()
                .orElseThrow();
        Point2D here = own.position();
        Point2D rival = figures.stream()
                .filter(figure -> figure.seat() != seat && figure.fighter().present)
                .map(Figure::position)
                .min(Comparator.comparingDouble(here::distanceSq))
                .orElse(here);
        camera.follow(here, rival);

        painter.drawFloor(g, arena, (long) own.moment());
        boolean isInLockstep = figures.stream().anyMatch(Figure::isInLockstep);
        for (Figure figure : figures) {
            painter.drawSphere(g, figure, figure.seat() == seat ? isInLockstep : figure.isInLockstep());
        }
        beams.draw(g, figures);
        figures.forEach(figure -> painter.drawFighter(g, figure));
        Panels.drawScores(g, scores, figures);
        Panels.drawMinimap(g, arena.map, figures);
        return own;
    }

    private static Point2D place(Fighter fighter) {
        return new Point(fighter.x, fighter.y);
    }
}
