package dev.lightcone.samples.raid;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.WorldTurn;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.actor.Kind;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;

/**
 * The raid's simulation: each seat has a {@link Hero} and three squads of {@link Soldier}s, far apart. {@link Monster}s
 * come out of their lairs and drop {@link Loot}, and the first seat to lead with 200 gold wins.
 *
 * <p>This class is the global state: the gold, and how many monsters each lair has out.
 */
public final class Raid extends ActorGame<Hero> {
    public static final Rules RULES = Rules.realTime("raid/1", 60).withPrediction(24);

    static final int GOLD_TO_WIN = 200;
    static final int NOBODY = -1;
    static final int PACK = 3;
    static final int SPAWN_TICKS = 420;

    private static final int MIDDLE_SPAWN_TICKS = 210;

    // A number stays taken for a horizon after its actor's end, so each pool is larger than what lives at once.
    private static final Kind<Rocket> ROCKETS = Kind.of(7, Rocket::new).withBurst(Rocket.SPEED, Rocket.RANGE);
    private static final Kind<Soldier> SOLDIERS =
            Kind.of(Hero.SOLDIERS + 2, Soldier::new).withSpeed(Hero.SPEED);
    private static final Kind<Loot> LOOT = Kind.of(4, Loot::new);
    private static final Kind<Hero> HEROES = Kind.of(Hero::new)
            .withSpeed(Hero.SPEED)
            .withBurst(Rocket.SPEED, Rocket.RANGE)
            .withChildren(ROCKETS, SOLDIERS, LOOT);
    private static final Kind<Monster> MONSTERS = Kind.of(2 * PACK * RaidMap.LAIRS, Monster::new)
            .withSpeed(Breed.GOBLIN.speed)
            .withChildren(LOOT);

    final int[] gold;
    private final int[] packs = new int[RaidMap.LAIRS];

    public Raid(Setup setup) {
        super(setup, HEROES, MONSTERS);
        if (setup.seats() > RaidMap.MOST_SEATS) {
            throw new IllegalArgumentException("the map has camps for " + RaidMap.MOST_SEATS + " seats");
        }
        gold = new int[setup.seats()];
        int heroRadius = setup.settings().equals(plainLockstep()) ? 2 * RaidMap.EDGE : Creature.SIGHT;
        for (int seat = 0; seat < setup.seats(); seat++) {
            seat(seat).radius = heroRadius;
            seat(seat).deploy(RaidMap.start(seat, setup.profile(seat)));
        }
        RandomStream random = new RandomStream(setup.seed());
        for (int lair = 0; lair < RaidMap.LAIRS; lair++) {
            fill(lair, random);
        }
    }

    /** Returns the host's settings under which the heroes' spheres always touch, so that everyone waits for everyone. */
    static ByteBuffer plainLockstep() {
        return ByteBuffer.wrap(new byte[] {1});
    }

    @Override
    protected void stepGlobal(WorldTurn turn) {
        for (int i = 0; i < turn.announcementCount(); i++) {
            long news = turn.announcement(i).getLong();
            if (News.isGold(news)) {
                gold[News.subject(news)] += News.amount(news);
            } else {
                packs[News.subject(news)]--;
            }
        }
        for (int lair = 0; lair < RaidMap.LAIRS; lair++) {
            int interval = lair == RaidMap.MIDDLE ? MIDDLE_SPAWN_TICKS : SPAWN_TICKS;
            if (turn.tick() % interval == 0) {
                fill(lair, turn.random());
            }
        }
        if (winner() != NOBODY) {
            turn.end(ByteBuffer.wrap(new byte[] {(byte) winner()}));
        }
    }

    /** Returns the seat that has more gold than any other, or {@link #NOBODY}. */
    int leader() {
        int leader = NOBODY;
        int most = -1;
        for (int seat = 0; seat < gold.length; seat++) {
            if (gold[seat] >= most) {
                leader = gold[seat] > most ? seat : NOBODY;
                most = gold[seat];
            }
        }
        return leader;
    }

    int winner() {
        int leader = leader();
        return leader != NOBODY && gold[leader] >= GOLD_TO_WIN ? leader : NOBODY;
    }

    private void fill(int lair, RandomStream random) {
        for (Monster monster; packs[lair] < PACK && (monster = spawn(Monster.class)) != null; packs[lair]++) {
            monster.settle(lair, random);
        }
    }
}
