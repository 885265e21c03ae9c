package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.simulation.Dice;
import java.nio.ByteBuffer;

/** Plays a probe game for one process: chases, flees and wanders, with a fresh input in every poll and commands. */
public final class ProbeBot implements Bot<ProbeGame> {
    private static final int COMMANDS_PER_SECOND = 3;

    private enum Mood {
        CHASE,
        FLEE,
        WANDER
    }

    private final int author;
    private final Dice dice;
    private final ByteBuffer input = ByteBuffer.allocate(Long.BYTES + 1);
    private Mood mood = Mood.WANDER;
    private int target;
    private long lastTick = -1;
    private int polls;
    private int pollsPerInput = 1;
    private int submitted;
    private boolean isQuiet;

    /** The author numbers this process: higher than any that held its seat before. */
    public ProbeBot(int author, Dice dice) {
        this.author = author;
        this.dice = dice;
    }

    /** Returns a number that grows with each input given to a seat, across restarts. */
    public static long stamp(ByteBuffer input) {
        return input.getLong(input.position() + 1);
    }

    public int author() {
        return author;
    }

    /** Returns how many commands the match has accepted. */
    public int submitted() {
        return submitted;
    }

    /** Holds each input for so many polls, so that it can be guessed. */
    public ProbeBot holding(int pollCount) {
        pollsPerInput = pollCount;
        return this;
    }

    /** Stops submitting commands of its own accord. */
    public void fallQuiet() {
        isQuiet = true;
    }

    public boolean submit(Match<?> match, ProbeCommand.Kind kind, int length) {
        boolean isAccepted = match.submit(new ProbeCommand(kind, author, submitted, length).bytes());
        submitted += isAccepted ? 1 : 0;
        return isAccepted;
    }

    @Override
    public void play(Match<ProbeGame> match) {
        if (match.seat() < 0) {
            return;
        }
        if (match.tick() != lastTick) {
            lastTick = match.tick();
            think(match, match.setup().rules().tickRate());
        }
        if (polls % pollsPerInput == 0) {
            match.input(input.put(0, heading(match)).putLong(1, (long) author << Integer.SIZE | polls));
        }
        polls++;
        if (match.isThinking() && dice.chance(0.1)) {
            match.endTurn();
        }
    }

    private void think(Match<ProbeGame> match, int tickRate) {
        if (dice.below(2L * tickRate) == 0) {
            mood = dice.chance(0.6) ? Mood.CHASE : dice.chance(0.5) ? Mood.FLEE : Mood.WANDER;
            target = dice.between(0, match.setup().seats() - 1);
        }
        if (!isQuiet && dice.below(tickRate) < COMMANDS_PER_SECOND) {
            submit(match, dice.chance(0.05) ? ProbeCommand.Kind.RELOCATE : ProbeCommand.Kind.NOTHING, length());
        }
    }

    private int length() {
        if (dice.chance(0.03)) {
            return dice.chance(0.05) ? Limits.COMMAND_BYTES : dice.between(900, 4000);
        }
        return dice.between(ProbeCommand.SHORTEST, 40);
    }

    private byte heading(Match<ProbeGame> match) {
        if (mood == Mood.WANDER || !(match.game() instanceof ProbeGame.Located game)) {
            return (byte) dice.between(0, 7);
        }
        return (byte) (game.headingTo(match.seat(), target) ^ (mood == Mood.FLEE ? 1 : 0));
    }
}
