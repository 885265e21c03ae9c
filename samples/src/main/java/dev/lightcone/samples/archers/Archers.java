package dev.lightcone.samples.archers;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * King of the hill: in each tick, the side with the most archers on the hill scores. Archers shoot by themselves when
 * they stand still, at where the enemy stood, so marching dodges a volley. Woods stop half of the arrows.
 *
 * <p>Armies spread over the whole field, so spheres would buy nothing: this is a plain {@link Game}.
 */
public final class Archers implements Game {
    static final int COUNT = 1500;
    private static final int SCATTER = 8;
    private static final int HIT_RADIUS = 3;

    final Field field;
    final List<Archer> archers = new ArrayList<>(COUNT);
    /** By seat: the first seat of its team. Team 0 means that a player fights alone. */
    final int[] sides;
    /** By side: the ticks for which it has held the hill. */
    final int[] scores;

    Archers(Setup setup) {
        field = new Field(setup.seed());
        sides = new int[setup.seats()];
        scores = new int[setup.seats()];
        for (int seat = 0; seat < setup.seats(); seat++) {
            sides[seat] = side(setup, seat);
            int size = COUNT * (seat + 1) / setup.seats() - archers.size();
            Spot camp = Field.camp(seat, setup.seats());
            Formation formation = new Formation(camp, Field.HILL.minus(camp).angle(), size);
            for (int index = 0; index < size; index++) {
                archers.add(new Archer(seat, formation.place(index)));
            }
        }
    }

    private static int side(Setup setup, int seat) {
        int team = setup.profile(seat).team();
        int first = 0;
        while (first < seat && (team == 0 || setup.profile(first).team() != team)) {
            first++;
        }
        return first;
    }

    @Override
    public void step(Turn turn) {
        for (int seat = 0; seat < sides.length; seat++) {
            for (int i = 0; i < turn.commandCount(seat); i++) {
                obey(seat, turn.command(seat, i));
            }
        }
        archers.forEach(Archer::advance);
        RandomStream random = turn.random(0);
        for (Archer archer : archers) {
            if (archer.canShoot()) {
                shoot(archer, random);
            }
        }
        // Only after everyone has shot, or the lower seats would strike first.
        for (Archer archer : archers) {
            if (archer.flightLeft > 0 && --archer.flightLeft == 0) {
                land(archer, random);
            }
        }
        int holder = holder();
        if (holder >= 0) {
            scores[holder]++;
        }
    }

    private void obey(int seat, ByteBuffer command) {
        Order.decode(command).ifPresent(order -> {
            List<Archer> group = group(seat, order.archers());
            order.formation(group.size()).march(group);
        });
    }

    /** Returns those of the chosen archers that would follow an order from the seat. */
    List<Archer> group(int seat, BitSet chosen) {
        return chosen.stream()
                .mapToObj(archers::get)
                .filter(archer -> archer.seat == seat && archer.isStanding())
                .toList();
    }

    private void shoot(Archer archer, RandomStream random) {
        // A stride with no factor in common with COUNT visits everyone, and spreads the arrows over the enemy's front.
        int start = random.nextInt(COUNT);
        for (int i = 0; i < COUNT; i++) {
            Archer other = archers.get((start + 611 * i) % COUNT);
            if (isEnemy(archer, other) && archer.place.isWithin(other.place, Archer.RANGE)) {
                Spot miss = Spot.of(scatter(random), scatter(random));
                archer.shootAt(other.place.plus(miss), Archer.RELOAD + random.nextInt(5));
                return;
            }
        }
        archer.reloadLeft = 1 + random.nextInt(3); // with nobody in range, looking in every tick is wasted
    }

    private static int scatter(RandomStream random) {
        return random.nextInt(2 * SCATTER + 1) - SCATTER;
    }

    private void land(Archer shooter, RandomStream random) {
        if (field.isWooded(shooter.aim) && random.nextBoolean()) {
            return;
        }
        for (Archer other : archers) {
            if (isEnemy(shooter, other) && shooter.aim.isWithin(other.place, HIT_RADIUS)) {
                other.wound();
                return;
            }
        }
    }

    private boolean isEnemy(Archer archer, Archer other) {
        return other.isFighting() && sides[archer.seat] != sides[other.seat];
    }

    /** Returns the side that has more archers on the hill than any other, or -1. */
    int holder() {
        int[] counts = new int[sides.length];
        for (Archer archer : archers) {
            if (archer.isFighting() && archer.place.isWithin(Field.HILL, Field.HILL_RADIUS)) {
                counts[sides[archer.seat]]++;
            }
        }
        int holder = -1;
        int most = 0;
        for (int side = 0; side < counts.length; side++) {
            if (counts[side] >= most) {
                holder = counts[side] > most ? side : -1;
                most = counts[side];
            }
        }
        return holder;
    }

    long standing(int seat) {
        return archers.stream()
                .filter(archer -> archer.seat == seat && archer.isStanding())
                .count();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (int score : scores) {
            out.writeInt(score);
        }
        for (Archer archer : archers) {
            archer.save(out);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int side = 0; side < scores.length; side++) {
            scores[side] = in.readInt();
        }
        for (Archer archer : archers) {
            archer.load(in);
        }
    }
}
