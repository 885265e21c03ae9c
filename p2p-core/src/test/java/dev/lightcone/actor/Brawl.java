package dev.lightcone.actor;

import dev.lightcone.Rewind;
import dev.lightcone.Rewindable;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.math.RandomStream;
import java.util.List;

/** Puppets wander, jump, breed, and end each other; each remembers its island, and whom it saw where. */
final class Brawl extends Stage implements Rewindable {
    Brawl(Setup setup) {
        super(setup, (self, turn) -> act(self, turn, setup.seats()));
    }

    @Override
    protected void stepGlobal(WorldTurn turn) {
        Puppet puppet = turn.random().nextInt(8) == 0 ? spawn(Puppet.class) : null;
        if (puppet != null) {
            put(puppet, turn.random().nextInt(1000));
        }
    }

    private static void act(Puppet self, Turn turn, int seats) {
        RandomStream random = turn.random(self.number());
        List<Puppet> near = self.near(Puppet.class, self.radius);
        try (Rewind unused = turn.rewind(turn.actor(0))) {
            near.forEach(other -> self.commands = 31 * self.commands + other.x + other.commands);
        }
        self.commands += turn.size() + self.input().hashCode();
        self.moveTowards(self.x + random.nextInt(41) - 20, 0, random.nextInt(11));
        if (random.nextInt(25) == 0) {
            self.relocate(random.nextInt(1000), 0);
        }
        if (self.number() < seats && random.nextInt(5) == 0) {
            Puppet child = random.nextInt(3) == 0 ? self.recruit(Puppet.class) : self.spawn(Puppet.class);
            if (child != null) {
                child.radius = 60;
            }
        }
        Puppet victim = near.isEmpty() ? self : near.get(0);
        if (victim.number() >= seats && random.nextInt(20) == 0) {
            victim.end();
        }
    }
}
