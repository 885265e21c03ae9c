package dev.lightcone.samples.window;

import dev.lightcone.Game;
import dev.lightcone.replay.Replay;
import dev.lightcone.samples.Idle;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;

/**
 * Shows a replay at its own pace, with a bar to pause and seek.
 *
 * @param <G> the game
 */
public final class ReplayScreen<G extends Game> {
    private static final int JUMP_SECONDS = 5;
    private static final int BAR_LEFT = 100;
    private static final int BAR_WIDTH = View.WIDTH - 2 * BAR_LEFT - 24;
    private static final int BAR_TOP = View.HEIGHT + 15;
    private static final String HELP = "Space pauses  ·  ← → jump 5 s  ·  Home restarts  ·  click the bar to seek";

    private final Screen screen;
    private final Replay<G> replay;
    private final View<G> view;
    private final List<Replay.Verdict> verdicts;
    private final int tickRate;
    private boolean isPaused;
    private double ticksDue;

    public ReplayScreen(Screen screen, Replay<G> replay, View<G> view) {
        this.screen = screen;
        this.replay = replay;
        this.view = view;
        verdicts = replay.verdicts();
        tickRate = replay.setup().rules().tickRate();
    }

    /** Plays from the start until the window is dismissed or the caller wants to stop, and closes the window. */
    public void run(BooleanSupplier shouldStop) {
        try (screen) {
            seek(replay.firstTick());
            long lastFrameNs = System.nanoTime();
            while (!screen.isDismissed() && !shouldStop.getAsBoolean()) {
                if (screen.beginFrame()) {
                    long nowNs = System.nanoTime();
                    control(screen.controls());
                    advance((double) (nowNs - lastFrameNs) / 1e9);
                    screen.paint(this::draw);
                    lastFrameNs = nowNs;
                }
                Idle.briefly();
            }
        }
    }

    private void control(Controls controls) {
        isPaused ^= controls.wasKeyPressed(KeyEvent.VK_SPACE);
        if (controls.wasKeyPressed(KeyEvent.VK_LEFT)) {
            seek(replay.tick() - (long) JUMP_SECONDS * tickRate);
        } else if (controls.wasKeyPressed(KeyEvent.VK_RIGHT)) {
            seek(replay.tick() + (long) JUMP_SECONDS * tickRate);
        } else if (controls.wasKeyPressed(KeyEvent.VK_HOME)) {
            seek(replay.firstTick());
        } else if (controls.isButtonDown(MouseEvent.BUTTON1) && controls.pressedAt().y > View.HEIGHT) {
            seek(replay.firstTick() + length() * (controls.mouse().x - BAR_LEFT) / BAR_WIDTH);
        }
    }

    /** Leaves half a tick due, so that a frame's jitter doesn't make steps come in twos and noughts. */
    private void seek(long tick) {
        replay.seek(Math.max(replay.firstTick(), Math.min(replay.endTick(), tick)));
        ticksDue = 0.5;
    }

    private void advance(double seconds) {
        ticksDue += isPaused ? 0 : Math.min(seconds, 0.25) * tickRate;
        for (; ticksDue >= 1; ticksDue--) {
            long tick = replay.tick();
            replay.step(effect -> {
                view.onPredictedEffect(tick, effect);
                view.onEffect(tick, effect);
            });
        }
    }

    private void draw(Graphics2D g) {
        Screen.paintView(
                g,
                clipped -> view.drawReplay(clipped, replay.setup(), replay.game(), replay.tick(), screen.controls()));
        StatusBar.drawBacking(g);
        String state = replay.tick() == replay.endTick() ? "END" : isPaused ? "PAUSED" : "REPLAY";
        Theme.text(g, state, Theme.BOLD, isPaused ? Theme.CAUTION : Theme.TEXT, 16, BAR_TOP + 16);
        int played = offset(replay.tick());
        g.setColor(Theme.LINE);
        g.fillRoundRect(BAR_LEFT, BAR_TOP, BAR_WIDTH, 6, 6, 6);
        g.setColor(Theme.seat(0));
        g.fillRoundRect(BAR_LEFT, BAR_TOP, played, 6, 6, 6);
        for (Replay.Verdict verdict : verdicts) {
            g.setColor(verdict.isPresent() ? Theme.GOOD : Theme.BAD);
            g.fillRect(BAR_LEFT + offset(verdict.tick()), BAR_TOP - 4, 2, 14);
        }
        g.setColor(Theme.TEXT);
        g.fillOval(BAR_LEFT + played - 7, BAR_TOP - 4, 14, 14);
        String time = clock(replay.tick()) + " / " + clock(replay.endTick());
        Theme.rightAligned(g, time, Theme.BOLD, Theme.TEXT, View.WIDTH - 16, BAR_TOP + 16);
        Theme.centred(g, HELP, Theme.SMALL, Theme.DIM, View.WIDTH / 2, BAR_TOP + 27);
    }

    private long length() {
        return Math.max(1, replay.endTick() - replay.firstTick());
    }

    private int offset(long tick) {
        return (int) Math.max(0, Math.min(BAR_WIDTH, (tick - replay.firstTick()) * BAR_WIDTH / length()));
    }

    private String clock(long tick) {
        return String.format(Locale.ROOT, "%d:%02d", tick / tickRate / 60, tick / tickRate % 60);
    }
}
