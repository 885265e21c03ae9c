package dev.lightcone.actor;

import dev.lightcone.GameFactory;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import java.nio.ByteBuffer;
import java.time.Duration;

/** A world of puppets whose steps a test writes. Seat n stands at x = 1000 n; all have a radius of 100. */
class Stage extends ActorGame<Stage.Puppet> {
    static final int HORIZON = 20;
    static final Rules RULES = Rules.realTime("stage/1", 20).withHorizon(Duration.ofSeconds(1));

    interface Script {
        void step(Puppet self, Turn turn);
    }

    static class Puppet extends Actor {
        final transient Script script;
        int steps;
        int commands;
        int lastCommandLength;

        Puppet(Script script) {
            this.script = script;
        }

        @Override
        protected void step(Turn turn) {
            steps++;
            script.step(this, turn);
        }

        @Override
        protected void onCommand(Turn turn, ByteBuffer command) {
            commands++;
            lastCommandLength = command.remaining();
        }
    }

    Stage(Setup setup, Script script) {
        super(setup, puppets(1, script).withChildren(puppets(3, script)), puppets(3, script));
        for (int seat = 0; seat < setup.seats(); seat++) {
            seat(seat).x = 1000 * seat;
            seat(seat).radius = 100;
        }
    }

    static World<Stage> world(GameFactory<Stage> factory, byte[]... commands) {
        return Worlds.create(
                Setup.of(RULES, 1), factory, SeededActions.always(SeededActions.action(0, new byte[1], commands)));
    }

    static World<Stage> playing(Script script) {
        return world(setup -> new Stage(setup, script));
    }

    Puppet put(Puppet puppet, int x) {
        puppet.x = x;
        puppet.radius = 100;
        return puppet;
    }

    private static Kind<Puppet> puppets(int poolSize, Script script) {
        return Kind.of(poolSize, () -> new Puppet(script)).withSpeed(2).withBurst(10, 24);
    }
}
