package dev.lightcone.samples.raid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Setup;
import dev.lightcone.actor.Actor;
import dev.lightcone.actor.Order;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The rules. The heroes begin on an empty stretch of road, out of every monster's and soldier's sight. */
class RaidTest {
    private static final int ROAD = RaidMap.SPACING / 2;
    private static final int HORIZON = Raid.RULES.horizonTicks();

    private final Party party = new Party();

    @AfterEach
    void close() {
        party.close();
    }

    @Test
    void aHeroCrossesTheMapInAMinuteAndStopsAtItsEdge() {
        start(1, raid -> raid.seat(0).x = RaidMap.EDGE - 90 * Hero.SPEED);
        party.host().input(Hero.walk(1, 0));
        party.run(10);
        int before = hero(0).x;
        party.run(60);

        assertThat(60 * (hero(0).x - before)).isEqualTo(2 * RaidMap.EDGE);
        party.run(60);
        assertThat(hero(0).x).isEqualTo(RaidMap.EDGE);
    }

    @Test
    void aRocketFellsAMonsterWhoseGoldGoesToWhoeverWalksOverIt() {
        start(1, raid -> {
            Monster monster = raid.all(Monster.class).get(0);
            monster.breed = Breed.OGRE;
            monster.health = Rocket.DAMAGE;
            monster.x = ROAD + 1_500;
            monster.y = ROAD;
        });
        party.host().submit(new Place(ROAD + 1_500, ROAD).encode());
        party.host().submit(new Place(ROAD, 0).encode());
        party.run(8);
        assertThat(party.raid().all(Rocket.class))
                .as("the second came too soon")
                .hasSize(1);

        party.runUntil(() -> !lootByTheRoad().isEmpty());
        assertThat(lootByTheRoad()).extracting(loot -> loot.gold).containsExactly(Breed.OGRE.gold);
        assertThat(party.raid().gold[0]).isZero();
        party.host().input(Hero.walk(lootByTheRoad().get(0).x > ROAD ? 1 : -1, 0));
        party.runUntil(() -> party.raid().gold[0] > 0);
        assertThat(party.raid().gold[0]).isEqualTo(Breed.OGRE.gold);
    }

    @Test
    void aRocketBurstsAtItsRangeAndSparesItsOwnSide() {
        start(1, raid -> {});
        party.host().submit(new Place(ROAD, ROAD).encode());
        party.run(Hero.RELOAD_TICKS + 5);
        assertThat(hero(0).hurtAtTick).isNegative();

        party.host().submit(new Place(RaidMap.EDGE, ROAD).encode());
        party.runUntil(() -> !party.raid().all(Rocket.class).isEmpty());
        int[] flown = {0};
        party.runUntil(() -> {
            party.raid().all(Rocket.class).forEach(rocket -> flown[0] = rocket.x - ROAD);
            return party.raid().all(Rocket.class).isEmpty();
        });
        assertThat(flown[0]).isEqualTo(Rocket.RANGE);
    }

    @Test
    void aFallenHeroLeavesABountyAndReturnsToItsStartAHorizonLater() {
        start(2, raid -> {
            raid.seat(1).y = ROAD + 1_000;
            raid.seat(1).health = 1;
        });
        party.host().submit(Place.of(hero(1)).encode());
        party.runUntil(() -> hero(1).isAway);
        assertThat(lootByTheRoad()).extracting(loot -> loot.gold).containsExactly(Hero.BOUNTY);

        party.run(HORIZON - 10);
        assertThat(hero(1).isAway).isTrue();
        party.run(30);
        assertThat(Place.of(hero(1))).isEqualTo(RaidMap.camp(1, 0));
        assertThat(hero(1).health).isEqualTo(Hero.HEALTH);
    }

    @Test
    void twoSoldiersWhoFireTogetherFallTogether() {
        List<Integer> duellists = new ArrayList<>();
        start(2, raid -> {
            for (int seat = 0; seat < 2; seat++) {
                Soldier soldier = Squad.of(raid, seat).get(0).soldiers().get(0);
                soldier.x = soldier.goalX = -ROAD + 1_000 * seat;
                soldier.y = soldier.goalY = ROAD;
                soldier.health = Soldier.DAMAGE;
                duellists.add(soldier.number());
            }
        });
        party.run(20);

        assertThat(party.raid().all(Soldier.class))
                .hasSize(2 * Hero.SOLDIERS - 2)
                .noneMatch(soldier -> duellists.contains(soldier.number()));
    }

    @Test
    void aRecruitJoinsItsSquadWhereverThatWasSent() {
        start(1, raid -> Squad.of(raid, 0).get(2).soldiers().get(0).health = 0);
        party.run(5);
        Place camp = RaidMap.camp(0, 2);
        Place goal = new Place(camp.x() - 5_000, camp.y());
        assertThat(squad(2).soldiers()).hasSize(Soldier.SQUAD_SIZE - 1);
        party.host().submit(squad(2).march(goal));
        party.run(Hero.RECRUIT_TICKS + HORIZON + 30);

        assertThat(squad(2).soldiers())
                .hasSize(Soldier.SQUAD_SIZE)
                .allSatisfy(soldier -> assertThat(goal.distance(soldier)).isLessThan(700));
        assertThat(squad(1).goal()).isEqualTo(RaidMap.camp(0, 1));
    }

    @Test
    void aLairSendsANewPackForOneThatFell() {
        Place lair = new Place(RaidMap.lairX(0), RaidMap.lairY(0));
        Predicate<Monster> isOfTheLair = monster -> lair.distance(monster) < Monster.LEASH;
        start(1, raid -> raid.all(Monster.class).stream().filter(isOfTheLair).forEach(it -> it.health = 0));
        party.run(30);
        assertThat(party.raid().all(Monster.class)).noneMatch(isOfTheLair);
        assertThat(party.raid().coming(Monster.class)).hasSize(Raid.PACK).allMatch(isOfTheLair);

        party.run(Raid.SPAWN_TICKS + HORIZON);
        assertThat(party.raid().all(Monster.class)).filteredOn(isOfTheLair).hasSize(Raid.PACK);
    }

    @Test
    void monstersAttackAnArmyOnlyOnceItHasAPlayer() {
        start(1, raid -> {
            for (int seat = 0; seat < 2; seat++) {
                raid.seat(seat).x = RaidMap.lairX(24 * seat);
                raid.seat(seat).y = RaidMap.lairY(24 * seat);
            }
        });
        party.run(120);

        assertThat(hero(0).health).isLessThan(Hero.HEALTH);
        assertThat(hero(1).health).isEqualTo(Hero.HEALTH);
    }

    @Test
    void aTieAtTheTargetIsPlayedOn() {
        start(1, raid -> Arrays.fill(raid.gold, Raid.GOLD_TO_WIN));
        party.run(10);
        assertThat(new RaidSample().summary(party.raid())).isEqualTo("undecided, gold 200 : 200");

        party.runUntil(() -> !party.host().isOpen());
        assertThat(new RaidSample().summary(party.raid())).startsWith("seat 0 wins");
    }

    @Test
    void badBytesMoveNothingOfAnothersAndEndNoMatch() {
        start(2, raid -> {});
        Match<Raid> cheater = party.host();
        RandomStream random = new RandomStream(1);
        for (int length = 0; length <= 20; length++) {
            ByteBuffer noise = ByteBuffer.allocate(length);
            while (noise.hasRemaining()) {
                noise.put((byte) random.nextInt(256));
            }
            cheater.input(noise.flip().duplicate());
            cheater.submit(noise.duplicate());
            cheater.submit(Order.to(party.raid().all(Actor.class), noise));
            party.run(3);
        }
        party.run(Hero.RELOAD_TICKS);
        cheater.submit(
                Order.to(party.raid().all(Actor.class), new Place(Integer.MIN_VALUE, Integer.MAX_VALUE).encode()));
        party.run(60);

        assertThat(cheater.isPlaying()).isTrue();
        assertThat(squad(0).goal()).isEqualTo(new Place(-RaidMap.EDGE, RaidMap.EDGE));
        assertThat(Squad.of(party.raid(), 1))
                .allSatisfy(squad -> assertThat(squad.goal()).isEqualTo(RaidMap.camp(1, squad.index())));
    }

    @Test
    void everyLairButTheMiddleOneHasOneCampOfAFullMatch() {
        assertThat(Squad.all(new Raid(Setup.of(Raid.RULES.withSeats(8), 1))))
                .extracting(Squad::goal)
                .hasSize(RaidMap.LAIRS - 1)
                .doesNotHaveDuplicates();
        assertThatThrownBy(() -> new Raid(Setup.of(Raid.RULES.withSeats(9), 1))).hasMessageContaining("8 seats");
    }

    private void start(int players, Consumer<Raid> arrangement) {
        party.start(Raid.RULES.withPrediction(0), players, Options.defaults(), raid -> {
            for (Hero hero : raid.all(Hero.class)) {
                hero.x = ROAD;
                hero.y = hero.number() == 0 ? ROAD : -ROAD;
            }
            arrangement.accept(raid);
        });
    }

    private Hero hero(int seat) {
        return party.raid().seat(seat);
    }

    private Squad squad(int index) {
        return Squad.of(party.raid(), 0).get(index);
    }

    private List<Loot> lootByTheRoad() {
        return party.raid().all(Loot.class).stream()
                .filter(loot -> new Place(ROAD, ROAD).distance(loot) < Rocket.RANGE)
                .toList();
    }
}
