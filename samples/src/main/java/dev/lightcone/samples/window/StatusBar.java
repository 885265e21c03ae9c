package dev.lightcone.samples.window;

import dev.lightcone.Match;
import dev.lightcone.MatchStats;
import dev.lightcone.SeatStatus;
import dev.lightcone.samples.Wording;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.Locale;

/** Shows what the library is doing: its mode, the input delay, the worst link, corrections, and whom it waits for. */
final class StatusBar {
    private static final int LABELS = View.HEIGHT + 20;
    private static final int VALUES = View.HEIGHT + 39;
    private static final int CHART_FRAMES = 480;
    private static final int FRAMES_PER_COLUMN = 3;
    private static final int CHART_HEIGHT = 32;

    /** Most waits last a frame or two, which is too short to read. */
    private static final int WAIT_SHOWN_FRAMES = 30;

    private final int[] delays = new int[CHART_FRAMES];
    private final Color[] modes = new Color[CHART_FRAMES];
    private int oldest;
    private String lastWait = "";
    private int waitFramesLeft;

    static void drawBacking(Graphics2D g) {
        g.setColor(Theme.PANEL);
        g.fillRect(0, View.HEIGHT, View.WIDTH, Screen.BAR_HEIGHT);
        g.setColor(Theme.LINE);
        g.fillRect(0, View.HEIGHT, View.WIDTH, 1);
    }

    void draw(Graphics2D g, Match<?> match) {
        if (match.isSpectator()) {
            drawForSpectator(g, match);
        } else {
            drawForPlayer(g, match);
        }
    }

    /** A spectator has no input to delay, and no link to the players. */
    private static void drawForSpectator(Graphics2D g, Match<?> match) {
        drawBacking(g);
        drawMode(g, "WATCHING", Theme.TEXT);
        int seat = match.viewpoint();
        SeatStatus status = match.status(seat);
        long delayMs = match.setup().rules().spectatorDelay().toMillis();
        figure(g, 148, "tick", Long.toString(match.tick()), Theme.TEXT);
        figure(g, 240, "held back by", String.format(Locale.ROOT, "%.1f s", delayMs / 1000.0), Theme.TEXT);
        String label = "seen from seat " + seat + ", " + Wording.of(status.presence());
        figure(g, 350, label, Wording.name(seat, status.profile().name()), Theme.seat(seat));
    }

    private void drawForPlayer(Graphics2D g, Match<?> match) {
        SeatStatus own = match.status(match.seat());
        SeatStatus worst = own;
        for (int seat = 0; seat < match.setup().seats(); seat++) {
            SeatStatus status = match.status(seat);
            if (status.presence() == SeatStatus.Presence.PRESENT
                    && status.roundTrip().compareTo(worst.roundTrip()) > 0) {
                worst = status;
            }
            if (status.waitingFor() != SeatStatus.Wait.NOTHING) {
                lastWait = "seat " + seat + ": " + Wording.of(status.waitingFor());
                waitFramesLeft = WAIT_SHOWN_FRAMES;
            }
        }
        boolean isFree = Wording.islandMates(match).isEmpty();
        boolean isAbsent = own.presence() != SeatStatus.Presence.PRESENT;
        Color mode = isAbsent ? Theme.BAD : isFree ? Theme.GOOD : Theme.CAUTION;
        int delay = own.inputDelay();
        delays[oldest] = delay;
        modes[oldest] = waitFramesLeft == WAIT_SHOWN_FRAMES ? Theme.BAD : mode;
        oldest = (oldest + 1) % CHART_FRAMES;
        waitFramesLeft = Math.max(0, waitFramesLeft - 1);

        drawBacking(g);
        String together = match.setup().rules().prediction() > 0 ? "PREDICTING" : "LOCKSTEP";
        drawMode(g, isAbsent ? "ABSENT" : isFree ? "FREE" : together, mode);
        int delayMs = 1000 * delay / match.setup().rules().tickRate();
        figure(g, 148, "input delay", Wording.ticks(delay) + ", " + delayMs + " ms", Theme.TEXT);
        drawChart(g, 288);
        boolean isHealthy = worst.health() == SeatStatus.Health.GOOD;
        String roundTrip = worst.roundTrip().toMillis() + " ± " + worst.jitter().toMillis() + " ms";
        figure(g, 464, isHealthy ? "round trip" : Wording.of(worst.health()), roundTrip, Theme.TEXT);
        figure(g, 584, "loss", Math.round(100 * worst.loss()) + " %", Theme.TEXT);
        MatchStats stats = match.stats();
        figure(g, 636, "stalled ticks", Long.toString(Math.round(stats.stalledTicks())), Theme.TEXT);
        String depth = String.format(Locale.ROOT, " × %.1f ticks", stats.meanCorrectionTicks());
        figure(g, 726, "corrections", stats.corrections() + (stats.corrections() == 0 ? "" : depth), Theme.TEXT);
        boolean waits = waitFramesLeft > 0;
        figure(g, 860, "waiting for", waits ? lastWait : "nobody", waits ? Theme.BAD : Theme.TEXT);
    }

    private static void drawMode(Graphics2D g, String mode, Color color) {
        g.setColor(Theme.fade(color, 0.16));
        g.fillRoundRect(12, View.HEIGHT + 11, 118, 30, 30, 30);
        Theme.centred(g, mode, Theme.BOLD, color, 71, View.HEIGHT + 31);
    }

    private static void figure(Graphics2D g, int x, String label, String value, Color color) {
        Theme.text(g, label, Theme.SMALL, Theme.DIM, x, LABELS);
        Theme.text(g, value, Theme.BOLD, color, x, VALUES);
    }

    /** The input delay of the last eight seconds, coloured by the mode. */
    private void drawChart(Graphics2D g, int left) {
        int highest = 12;
        for (int delay : delays) {
            highest = Math.max(highest, delay);
        }
        int bottom = View.HEIGHT + 42;
        g.setColor(Theme.BACKGROUND);
        g.fillRect(left, bottom - CHART_HEIGHT, CHART_FRAMES / FRAMES_PER_COLUMN, CHART_HEIGHT);
        for (int age = 0; age < CHART_FRAMES; age += FRAMES_PER_COLUMN) {
            int frame = (oldest + age) % CHART_FRAMES;
            if (modes[frame] != null) {
                int height = 2 + delays[frame] * (CHART_HEIGHT - 2) / highest;
                g.setColor(modes[frame]);
                g.fillRect(left + age / FRAMES_PER_COLUMN, bottom - height, 1, height);
            }
        }
    }
}
