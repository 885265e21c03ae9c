package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.actor.Actor;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An actor of a {@link SquadProbe}. It rests for a while, and then spends its fuel at its very top speed. */
abstract class Creature extends Actor {
    private static final int RADIUS = 50;

    final transient Habitat habitat;
    long memory;

    private long jumpTick = Body.NO_JUMP;
    private int jumpX;
    private int jumpY;

    /** A seat's own. */
    static final class Hero extends Creature {
        long trail;

        Hero(Habitat habitat) {
            super(habitat);
        }

        @Override
        void act(Turn turn, RandomStream random) {
            roam(turn, random);
            if (oncePer(1, random)) {
                raise(recruit(Soldier.class), random);
            }
            GlobalProbe.announce(turn, number(), memory, habitat.tickRate);
        }
    }

    static final class Soldier extends Creature {
        Soldier(Habitat habitat) {
            super(habitat);
        }

        @Override
        void act(Turn turn, RandomStream random) {
            roam(turn, random);
            dieOfAge(random);
        }
    }

    static final class Monster extends Creature {
        Monster(Habitat habitat) {
            super(habitat);
        }

        @Override
        void act(Turn turn, RandomStream random) {
            roam(turn, random);
            dieOfAge(random);
        }
    }

    static final class Rocket extends Creature {
        private int age;

        Rocket(Habitat habitat) {
            super(habitat);
        }

        @Override
        void act(Turn turn, RandomStream random) {
            List<Creature> hit = ++age > habitat.tickRate / 4 ? near(Creature.class, radius) : List.of();
            move(number(), habitat.burstSpeed);
            if (!hit.isEmpty() && !(hit.get(0) instanceof Hero)) {
                announce(hit.get(0).memory);
                hit.get(0).end();
                end();
            } else if (oncePer(1, random)) {
                end();
            }
        }
    }

    Creature(Habitat habitat) {
        this.habitat = habitat;
    }

    abstract void act(Turn turn, RandomStream random);

    @Override
    protected final void step(Turn turn) {
        if (turn.actor(0) == number()) {
            habitat.island = hashIsland(turn);
        }
        memory = habitat.witness.remember(
                memory,
                habitat.island,
                turn,
                number(),
                habitat.seats + habitat.game().gameActors());
        for (int i = 0; i < turn.broadcastCount(); i++) {
            memory = Mix.of(memory, turn.broadcast(i));
        }
        jumpTick = jumpTick == turn.tick() ? Body.NO_JUMP : jumpTick;
        act(turn, turn.random(number()));
    }

    final void scatter(RandomStream random) {
        x = random.nextInt(habitat.side);
        y = random.nextInt(habitat.side);
        radius = RADIUS;
    }

    /** Returns whether the cone of another, who trails by so many ticks, may touch this one in the tick. */
    final boolean mayMeet(Creature other, long tick, long lag) {
        long growth = lag <= 0 ? 0 : habitat.steadySpeed * lag + habitat.maxFuel;
        Sphere own = place(jumpTick == tick);
        boolean mayHaveJumped = other.jumpTick != Body.NO_JUMP && other.jumpTick <= tick;
        return Body.touch(own, other.place(false), growth)
                || (mayHaveJumped && Body.touch(own, other.place(true), growth));
    }

    final void roam(Turn turn, RandomStream random) {
        ByteBuffer input = input();
        int heading = input.hasRemaining() ? input.get(input.position()) : (int) (turn.tick() / habitat.tickRate);
        boolean rests = (turn.tick() / habitat.tickRate + number()) % 3 == 0;
        move(this instanceof Hero ? heading : heading + number(), rests ? 0 : habitat.burstSpeed);
        boolean isOrdered = commander() >= 0 && ProbeCommand.isGiven(ProbeCommand.Kind.RELOCATE, turn, commander());
        if (jumpTick == Body.NO_JUMP && (isOrdered || oncePer(10, random))) {
            jumpTick = turn.tick() + habitat.horizonTicks;
            jumpX = random.nextInt(habitat.side);
            jumpY = random.nextInt(habitat.side);
            relocate(jumpX, jumpY);
        }
        if (oncePer(1, random)) {
            raise(spawn(Rocket.class), random);
        }
    }

    final void move(int heading, int distance) {
        int edge = heading % 2 == 0 ? habitat.side : 0;
        boolean isAcross = (heading & 2) == 0;
        moveTowards(isAcross ? edge : x, isAcross ? y : edge, distance);
    }

    final void raise(@Nullable Creature child, RandomStream random) {
        if (child != null) {
            child.memory = memory;
            child.radius = RADIUS;
            child.move(random.nextInt(4), habitat.burstSpeed);
        }
        memory = Mix.of(memory, child == null ? -1 : child.number());
    }

    final void dieOfAge(RandomStream random) {
        if (oncePer(6, random)) {
            end();
        }
    }

    final boolean oncePer(int seconds, RandomStream random) {
        return random.nextInt(seconds * habitat.tickRate) == 0;
    }

    private Sphere place(boolean isAfterJump) {
        return new Sphere().set(isAfterJump ? jumpX : x, isAfterJump ? jumpY : y, 0, radius);
    }

    private long hashIsland(Turn turn) {
        Ledger book = habitat.witness.beforeStep(habitat.game(), turn);
        long hash = turn.tick();
        for (int i = 0; i < turn.size(); i++) {
            Creature member = Objects.requireNonNull(find(Creature.class, turn.actor(i)));
            if (member instanceof Hero hero) {
                hero.trail = book.extend(hero.trail, turn, hero.number());
                hash = Mix.of(hash, hero.trail);
            }
            hash = Mix.of(Mix.of(Mix.of(Mix.of(hash, member.number()), member.memory), member.x), member.y);
        }
        return hash;
    }
}
