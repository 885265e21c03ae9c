package dev.lightcone.internal.simulation.oracle;

import dev.lightcone.Setup;
import dev.lightcone.WorldTurn;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.actor.Kind;
import dev.lightcone.math.RandomStream;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;

/**
 * The probe for actors that come and go. Heroes recruit soldiers, who follow their seat's input wherever they have
 * jumped to; the world spawns monsters; all of those fire rockets, which end whom they hit.
 */
final class SquadProbe extends ActorGame<Creature.Hero> implements ProbeGame.Located {
    private final transient Habitat habitat;
    private final GlobalProbe world = new GlobalProbe();

    @SuppressWarnings("UnusedVariable") // It is there to be saved.
    private final byte[] ballast;

    SquadProbe(Setup setup, Terrain terrain, Ledger ledger) {
        this(setup, terrain, new Habitat(setup, terrain.side(), new Witness(ledger)));
    }

    private SquadProbe(Setup setup, Terrain terrain, Habitat habitat) {
        super(
                setup,
                heroes(habitat),
                habitat.kind(2 + terrain.gameActors(), Creature.Monster::new).withChildren(rockets(1, habitat)));
        this.habitat = habitat;
        ballast = terrain.ballast(setup.seed());
        habitat.game = this;
        RandomStream random = new RandomStream(setup.seed());
        for (int seat = 0; seat < setup.seats(); seat++) {
            seat(seat).scatter(random);
            Objects.requireNonNull(seat(seat).recruit(Creature.Soldier.class)).scatter(random);
        }
    }

    @Override
    public Witness witness() {
        return habitat.witness;
    }

    @Override
    public int lastingActors() {
        return habitat.seats;
    }

    @Override
    public long fingerprint(int actor) {
        return hero(actor).memory;
    }

    @Override
    public long trail(int actor) {
        return hero(actor).trail;
    }

    @Override
    public boolean isAlone(int seat, IntToLongFunction frontiers) {
        long tick = frontiers.applyAsLong(seat);
        List<Creature> all = all(Creature.class);
        all.addAll(coming(Creature.class));
        List<Creature> squad = all.stream().filter(it -> it.commander() == seat).toList();
        all.removeAll(squad);
        for (Creature other : all) {
            long lag = tick - frontiers.applyAsLong(other.number());
            if (lag >= habitat.horizonTicks || squad.stream().anyMatch(own -> own.mayMeet(other, tick, lag))) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void stepGlobal(WorldTurn turn) {
        world.step(turn);
        Creature monster = turn.random().nextInt(habitat.tickRate) == 0 ? spawn(Creature.Monster.class) : null;
        if (monster != null) {
            monster.scatter(turn.random());
            monster.memory = world.hash;
        }
    }

    @Override
    protected void onReplaced() {
        habitat.witness.onLoad(this);
    }

    private Creature.Hero hero(int seat) {
        return Objects.requireNonNull(find(Creature.Hero.class, seat));
    }

    private static Kind<Creature.Hero> heroes(Habitat habitat) {
        return habitat.kind(1, Creature.Hero::new)
                .withChildren(
                        habitat.kind(2, Creature.Soldier::new).withChildren(rockets(1, habitat)), rockets(2, habitat));
    }

    private static Kind<Creature.Rocket> rockets(int poolSize, Habitat habitat) {
        return habitat.kind(poolSize, Creature.Rocket::new);
    }
}
