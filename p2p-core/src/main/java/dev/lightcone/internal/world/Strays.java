package dev.lightcone.internal.world;

import dev.lightcone.Game;
import dev.lightcone.Rules;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Notices, at next to no cost, a live instance that differs from the settled one where no actor's checksum shows it.
 * Checkpoints would never tell, since they are the settled instance's, but each player sees its own live one.
 */
final class Strays {
    /** A larger state isn't saved twice more for this. */
    private static final int MOST_STATE_BYTES = 64 * 1024;

    private final Game liveGame;
    private final Game settledGame;
    private final GlobalTurn live;
    private final GlobalTurn settled;
    private final int intervalTicks;
    private final StateBuffer liveState = new StateBuffer();
    private final StateBuffer settledState = new StateBuffer(MOST_STATE_BYTES);
    private long newestTick;
    private long nextStateTick;

    Strays(Game liveGame, Game settledGame, GlobalTurn live, GlobalTurn settled, Rules rules) {
        this.liveGame = liveGame;
        this.settledGame = settledGame;
        this.live = live;
        this.settled = settled;
        intervalTicks =
                Math.max(rules.tickRate(), (int) (rules.checkpointInterval().toSeconds() * rules.tickRate()));
        nextStateTick = rules.checkpointInterval().isZero() ? Long.MAX_VALUE : intervalTicks;
    }

    void onLiveStep(long tick) {
        newestTick = Math.max(newestTick, tick);
    }

    /** Compares the instances when both have completed the tick's global state. */
    @Nullable
    GameFault find(long tick) {
        if (live.heard() != settled.heard()) {
            return stray(tick, "announcements differ", "a step reads global state, or something outside its spheres");
        }
        if (live.said() != settled.said()) {
            return stray(tick, "broadcasts or result differ", "stepWorld reads actors");
        }
        boolean isLevel = newestTick == tick;
        return isLevel && tick >= nextStateTick && !areStatesEqual(tick)
                ? stray(tick, "saved state differs", "stepWorld reads actors, or islands share something")
                : null;
    }

    private boolean areStatesEqual(long tick) {
        try {
            settledState.clear();
            settledGame.save(settledState);
            liveState.clear();
            liveGame.save(liveState);
        } catch (Throwable e) {
            if (!settledState.hasOverflowed()) {
                throw new GameFault(tick, GameFault.NO_ACTOR, "save", e);
            }
        }
        if (settledState.hasOverflowed()) {
            nextStateTick = Long.MAX_VALUE;
            return true;
        }
        nextStateTick = tick + intervalTicks;
        return Arrays.equals(liveState.array(), 0, liveState.length(), settledState.array(), 0, settledState.length());
    }

    private static GameFault stray(long tick, String what, String likelyCause) {
        return new GameFault(
                tick,
                GameFault.NO_ACTOR,
                "the game's " + what + " between two runs of the same actions, so " + likelyCause);
    }
}
