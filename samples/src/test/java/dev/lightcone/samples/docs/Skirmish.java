package dev.lightcone.samples.docs;

import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.actor.Actor;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.actor.Kind;
import java.nio.ByteBuffer;
import java.util.List;

/** The game of docs/spatial-games.md: heroes and their soldiers hunt monsters for the loot that they drop. */
final class Skirmish extends ActorGame<Skirmish.Hero> {
    static final int WIDTH = 30_000;
    static final int WALK = 10;
    static final int FLIGHT = 60;
    static final int RANGE = 1200;
    static final int SIGHT = 600;
    static final int TOUCH = 80;
    static final int LOOT_TO_WIN = 5;

    static final Kind<Rocket> ROCKETS = Kind.of(8, Rocket::new).withBurst(FLIGHT, RANGE);
    static final Kind<Soldier> SOLDIERS = Kind.of(10, Soldier::new).withSpeed(WALK);
    static final Kind<Hero> HEROES =
            Kind.of(Hero::new).withSpeed(WALK).withBurst(FLIGHT, RANGE).withChildren(ROCKETS, SOLDIERS);
    static final Kind<Monster> MONSTERS = Kind.of(40, Monster::new).withChildren(Kind.of(Loot::new));

    final int[] scores;

    Skirmish(Setup setup) {
        super(setup, HEROES, MONSTERS);
        scores = new int[setup.seats()];
        for (int seat = 0; seat < setup.seats(); seat++) {
            Hero hero = seat(seat);
            hero.x = WIDTH * seat / setup.seats();
            hero.radius = SIGHT;
            for (Soldier soldier; (soldier = hero.recruit(Soldier.class)) != null; ) {
                soldier.radius = SIGHT;
            }
        }
    }

    @Override
    protected void stepGlobal(WorldTurn turn) {
        Monster monster = turn.tick() % 60 == 0 ? spawn(Monster.class) : null;
        if (monster != null) {
            monster.x = turn.random().nextInt(WIDTH);
            monster.y = turn.random().nextInt(WIDTH);
        }
        for (int i = 0; i < turn.announcementCount(); i++) {
            int seat = (int) turn.announcement(i).getLong();
            if (++scores[seat] == LOOT_TO_WIN) {
                turn.end(ByteBuffer.wrap(new byte[] {(byte) seat}));
                return;
            }
        }
    }

    /** Walks to where it is ordered, and picks up loot. */
    static class Soldier extends Actor {
        boolean isMarching;
        int goalX;
        int goalY;

        @Override
        protected void onCommand(Turn turn, ByteBuffer command) {
            if (command.remaining() == 8) {
                isMarching = true;
                goalX = command.getInt();
                goalY = command.getInt();
            }
        }

        @Override
        protected void step(Turn turn) {
            for (Loot loot : near(Loot.class, TOUCH)) {
                loot.end();
                announce(commander());
            }
            isMarching = isMarching && !moveTowards(goalX, goalY, WALK);
        }
    }

    /** Also fires at the nearest monster. */
    static final class Hero extends Soldier {
        @Override
        protected void step(Turn turn) {
            List<Monster> monsters = near(Monster.class, SIGHT);
            Rocket rocket = turn.tick() % 30 == 0 && !monsters.isEmpty() ? spawn(Rocket.class) : null;
            if (rocket != null) {
                rocket.radius = TOUCH;
                rocket.goalX = monsters.get(0).x;
                rocket.goalY = monsters.get(0).y;
            }
            super.step(turn);
        }
    }

    static final class Rocket extends Actor {
        int goalX;
        int goalY;

        @Override
        protected void step(Turn turn) {
            for (Monster monster : near(Monster.class, TOUCH)) {
                monster.spawn(Loot.class);
                monster.end();
            }
            if (moveTowards(goalX, goalY, FLIGHT) || fuel() == 0) {
                end();
            }
        }
    }

    static final class Monster extends Actor {}

    static final class Loot extends Actor {}
}
