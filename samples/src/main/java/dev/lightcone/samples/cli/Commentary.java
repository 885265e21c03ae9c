package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.MatchStats;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.SpatialGame;
import dev.lightcone.samples.Wording;
import java.util.Locale;

/** Prints a line for each event, long wait before the start and change between running free and lockstep, and the outcome. */
final class Commentary implements MatchListener {
    static final String FINAL_HASH = "final hash ";
    static final String REFEREE_KEY = "referee key: ";

    /** Spheres that graze each other would otherwise print a line per tick. */
    private static final int QUIET_TICKS = 15;

    private final Match<Game> match;
    private final Terminal terminal;
    private final WaitLog waits;
    private boolean hasToldResumption;
    private boolean hasToldReferee;
    private String lastLobbyLine = "";
    private int lastProgressTenth = -1;
    private String lastIsland = "";
    private long nextLookTick = Long.MAX_VALUE;

    Commentary(Match<Game> match, Terminal terminal) {
        this.match = match;
        this.terminal = terminal;
        this.waits = new WaitLog(terminal);
    }

    @Override
    public void onEvent(MatchEvent event) {
        noteReferee();
        noteResumption();
        String line = Wording.of(event, match);
        switch (event.type()) {
            case LOBBY -> {
                if (!line.equals(lastLobbyLine)) {
                    terminal.say(line);
                }
                lastLobbyLine = line;
            }
            case RESTORING -> {
                int tenth = (int) (10 * event.progress());
                if (tenth != lastProgressTenth) {
                    terminal.say(line);
                }
                lastProgressTenth = tenth;
            }
            case STARTED -> {
                terminal.say("tick " + event.tick() + ": " + line);
                nextLookTick = event.tick() + 1;
            }
            case ENDED -> {}
            default -> terminal.say("tick " + event.tick() + ": " + line);
        }
    }

    /** Says what no event tells. Call it after each poll. */
    void look() {
        waits.look(match, System.nanoTime());
        noteReferee();
        if (match.isPlaying() && match.tick() >= nextLookTick) {
            if (match.isSpectator()) {
                noteTurn();
            } else {
                noteIsland();
            }
        }
    }

    private void noteReferee() {
        if (!hasToldReferee && match.referee().isPresent()) {
            terminal.say(REFEREE_KEY + match.referee().orElseThrow());
            hasToldReferee = true;
        }
    }

    /** A game that is played in the terminal has no window in which to watch it. */
    private void noteTurn() {
        Rules rules = match.setup().rules();
        nextLookTick = match.tick() + 1;
        if (rules.thinkTime().isPresent()) {
            terminal.say("tick " + (match.tick() - 1) + ": "
                    + Samples.playedBy(rules).summary(match.game()));
        }
    }

    private void noteResumption() {
        if (!hasToldResumption) {
            Wording.resumption(match).ifPresent(line -> {
                terminal.say(line);
                hasToldResumption = true;
            });
        }
    }

    private void noteIsland() {
        long tick = match.tick();
        if (!(match.game() instanceof SpatialGame)) {
            return;
        }
        nextLookTick = tick + 1;
        String mates = Wording.islandMates(match);
        String island = mates.isEmpty() ? "running free" : "in lockstep with " + mates;
        if (!island.equals(lastIsland)) {
            SeatStatus own = match.status(match.seat());
            String delay = mates.isEmpty() ? "" : ", input delay " + Wording.ticks(own.inputDelay());
            terminal.say("tick " + (tick - 1) + ": " + island + delay);
            lastIsland = island;
            nextLookTick = tick + QUIET_TICKS;
        }
    }

    /** Says nothing of a failure, which becomes the command's one error message. */
    void conclude(Outcome outcome) {
        if (outcome.kind() == Outcome.Kind.LEFT) {
            terminal.say("left the match");
        } else if (outcome.kind() == Outcome.Kind.FINISHED) {
            String summary = Samples.playedBy(match.setup().rules()).summary(match.game());
            terminal.say("match ended after " + Wording.ticks(outcome.ticks()) + ": " + summary);
            if (!match.isSpectator()) {
                sayStats(match.stats());
            }
            if (outcome.isContested()) {
                terminal.say("the result is contested: a seat that went unheard may have played on to another end");
            }
            terminal.say(FINAL_HASH + outcome.finalHash());
        }
    }

    private void sayStats(MatchStats stats) {
        terminal.say(String.format(
                Locale.ROOT,
                "ticks: %d free, %d in lockstep, %.1f stalled; mean input delay %.1f",
                stats.freeTicks(),
                stats.lockstepTicks(),
                stats.stalledTicks(),
                stats.meanInputDelay()));
        if (match.setup().rules().prediction() > 0) {
            terminal.say(String.format(
                    Locale.ROOT,
                    "corrections: %d, of %.1f ticks on average and %d at most",
                    stats.corrections(),
                    stats.meanCorrectionTicks(),
                    stats.deepestCorrectionTicks()));
        }
    }
}
