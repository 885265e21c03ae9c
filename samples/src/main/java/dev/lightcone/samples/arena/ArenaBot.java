package dev.lightcone.samples.arena;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.math.RandomStream;
import dev.lightcone.samples.BotStyle;
import org.jspecify.annotations.Nullable;

/**
 * Plays the arena as a person does, by input and commands. Only those reach the other peers, so a bot needn't be
 * deterministic, and may read fighters that stand at different ticks.
 */
final class ArenaBot implements Bot<Arena> {
    private static final int THINK_TICKS = 8;
    private static final int DUEL_DISTANCE = Arena.RANGE * 2 / 3;

    /** Fighting, fleeing and coming back keep the spheres apart for about half of the time. */
    private static final int MEET_CYCLE_TICKS = 360;

    private static final int FLEE_FROM_TICK = 135;
    private static final int FLEE_UNTIL_TICK = 275;

    private final BotStyle style;
    private long thoughtAtTick = -THINK_TICKS;
    private double wishX;
    private double wishY;

    ArenaBot(BotStyle style) {
        this.style = style;
    }

    @Override
    public void play(Match<Arena> match) {
        long tick = match.predictedTick();
        if (Math.abs(tick - thoughtAtTick) < THINK_TICKS) {
            return;
        }
        thoughtAtTick = tick;
        Arena arena = match.predicted();
        Fighter me = arena.fighters[match.seat()];
        Fighter rival = nearestRival(arena, me);
        RandomStream random = new RandomStream(match.setup().seed() + tick * arena.fighters.length + match.seat());

        wishX = 0;
        wishY = 0;
        long phase = tick % MEET_CYCLE_TICKS;
        if (style == BotStyle.APART) {
            ArenaMap.Place home = arena.map.home(match.seat());
            pull(home.x() - me.x, home.y() - me.y, Math.hypot(home.x() - me.x, home.y() - me.y) / Arena.RANGE);
            flee(arena, me, ArenaMap.HOME_SPACING / 2);
        } else if (style == BotStyle.MEET && phase >= FLEE_FROM_TICK && phase < FLEE_UNTIL_TICK) {
            flee(arena, me, ArenaMap.HOME_SPACING);
        } else if (rival != null) {
            double distance = Math.sqrt((double) me.distanceSquared(rival));
            pull(rival.x - me.x, rival.y - me.y, Math.min(3, 2 * (distance / DUEL_DISTANCE - 1)));
            pull(-me.x, -me.y, 0.2);
        }
        double jink = Math.toRadians(random.nextInt(360));
        pull(Math.cos(jink), Math.sin(jink), 1);
        double length = Math.hypot(wishX, wishY);
        match.input(Arena.walk(sign(wishX / length), sign(wishY / length)));

        boolean inRange = rival != null && rival.alive && me.distanceSquared(rival) < (long) Arena.RANGE * Arena.RANGE;
        if (rival != null && inRange && tick >= me.loadedAtTick && random.nextBoolean()) {
            int spread = 2 * Fighter.RADIUS;
            match.submit(Arena.shootAt(
                    rival.x - spread + random.nextInt(2 * spread), rival.y - spread + random.nextInt(2 * spread)));
        }
    }

    private static @Nullable Fighter nearestRival(Arena arena, Fighter me) {
        Fighter nearest = null;
        for (Fighter other : arena.fighters) {
            boolean isNearer = nearest == null || me.distanceSquared(other) < me.distanceSquared(nearest);
            if (other != me && other.present && isNearer) {
                nearest = other;
            }
        }
        return nearest;
    }

    private void flee(Arena arena, Fighter me, int sight) {
        for (Fighter other : arena.fighters) {
            double distance = Math.sqrt((double) me.distanceSquared(other));
            if (other.present && distance > 0 && distance < sight) {
                pull(me.x - other.x, me.y - other.y, 2 * sight / distance);
            }
        }
    }

    private void pull(double dx, double dy, double strength) {
        double length = Math.max(1, Math.hypot(dx, dy));
        wishX += strength * dx / length;
        wishY += strength * dy / length;
    }

    /** Rounds one component of a unit vector towards the nearest of the eight directions. */
    private static int sign(double component) {
        return Math.abs(component) > 0.38 ? (int) Math.signum(component) : 0;
    }
}
