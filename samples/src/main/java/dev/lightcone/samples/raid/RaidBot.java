package dev.lightcone.samples.raid;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.actor.Actor;
import dev.lightcone.samples.BotStyle;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plays the raid as a person does, by input, commands and orders. Its far squads hold their camps; its style says where
 * the hero and the first squad go.
 */
final class RaidBot implements Bot<Raid> {
    private static final int THINK_TICKS = 10;
    private static final int MEET_CYCLE_TICKS = 480;
    private static final int RETREAT_FROM_TICK = 170;
    private static final int RETREAT_UNTIL_TICK = 410;
    private static final int FIGHT_DISTANCE = 1_300;
    private static final int RETREAT_DISTANCE = 6_500;
    private static final int ROAM = 1_800;
    private static final int CLOSE_ENOUGH = THINK_TICKS * Hero.SPEED;

    private final BotStyle style;
    private long thoughtAtTick = -THINK_TICKS;

    RaidBot(BotStyle style) {
        this.style = style;
    }

    @Override
    public void play(Match<Raid> match) {
        long tick = match.predictedTick();
        if (Math.abs(tick - thoughtAtTick) < THINK_TICKS) {
            return;
        }
        thoughtAtTick = tick;
        Raid raid = match.predicted();
        Hero hero = raid.seat(match.seat());
        Place station = station(match.seat(), tick);

        Place goal = nearest(raid.all(Loot.class).stream(), station, ROAM).orElse(station);
        match.input(Hero.walk(sign(goal.x() - hero.x), sign(goal.y() - hero.y)));
        if (!match.pendingCommands().isEmpty()) {
            return;
        }
        for (Squad squad : Squad.of(raid, match.seat())) {
            Place wanted = squad.index() == 0 ? station : RaidMap.camp(match.seat(), squad.index());
            if (!squad.goal().equals(wanted)) {
                match.submit(squad.march(wanted));
            }
        }
        if (!hero.isAway && tick - hero.attackedAtTick >= 2 * Hero.RELOAD_TICKS) {
            Stream<Creature> enemies =
                    raid.all(Creature.class).stream().filter(other -> isEnemy(raid, other, match.seat()));
            nearest(enemies, Place.of(hero), Rocket.RANGE).ifPresent(aim -> match.submit(aim.encode()));
        }
    }

    private Place station(int seat, long tick) {
        long phase = tick % MEET_CYCLE_TICKS;
        boolean retreats = phase >= RETREAT_FROM_TICK && phase < RETREAT_UNTIL_TICK;
        return switch (style) {
            case APART -> RaidMap.camp(seat, 0);
            case TOGETHER -> RaidMap.fromTheMiddle(seat, FIGHT_DISTANCE);
            case MEET -> RaidMap.fromTheMiddle(seat, retreats ? RETREAT_DISTANCE : FIGHT_DISTANCE);
        };
    }

    private static boolean isEnemy(Raid raid, Creature other, int seat) {
        int side = other.commander();
        return side != seat && !other.isAway && (side == Raid.NOBODY || raid.seat(side).hasPlayer);
    }

    private static Optional<Place> nearest(Stream<? extends Actor> actors, Place from, int within) {
        return actors.filter(actor -> from.distance(actor) < within)
                .min(Comparator.comparingDouble(from::distance))
                .map(Place::of);
    }

    private static int sign(int distance) {
        return Math.abs(distance) < CLOSE_ENOUGH ? 0 : Integer.signum(distance);
    }
}
