package dev.lightcone.internal.determinism;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import dev.lightcone.math.RandomStream;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first run: bots play, which writes the script and the trace. They aren't asked again, so they may be random. */
final class Rehearsal {
    /** A quarter of a second of a view lag's 1/256 ticks. */
    private static final int VIEW_LAG_PER_HERTZ = 64;

    private Rehearsal() {}

    static <G extends Game> @Nullable Difference play(
            Setup setup, GameFactory<G> factory, Bot<G> bot, int ticks, Script script, Trace trace) {
        try {
            World<G> world = new World<>(setup, factory, script, World.Observer.NONE, null);
            List<Puppet<G>> puppets = IntStream.range(0, setup.seats())
                    .mapToObj(seat -> new Puppet<>(setup, world, seat))
                    .toList();
            RandomStream random = new RandomStream(setup.seed());
            Checkpoint state = new Checkpoint();
            state.capture(world);
            trace.add(world, state);
            for (int tick = 0; tick < ticks && !world.isOver(); tick++) {
                byte[][] actions = new byte[setup.seats()][0];
                for (Puppet<G> puppet : puppets.subList(0, presentSeats(setup.seats(), tick, ticks))) {
                    bot.play(puppet);
                    int viewLag =
                            random.nextInt(VIEW_LAG_PER_HERTZ * setup.rules().tickRate());
                    actions[puppet.seat()] = puppet.takeAction(viewLag);
                }
                script.add(actions, absence(tick, ticks));
                world.advance(tick);
                state.capture(world);
                trace.add(world, state);
            }
            return null;
        } catch (GameFault fault) {
            return Difference.of(fault);
        }
    }

    /** The last seat goes and returns near the end, so that the game's code for absence runs too. */
    private static int presentSeats(int seats, int tick, int ticks) {
        return 20L * tick / ticks == 18 ? seats - 1 : seats;
    }

    /** Half of that time goes to each kind of absence from which a seat can return. */
    private static Turn.Presence absence(int tick, int ticks) {
        return 40L * tick / ticks % 2 == 0 ? Turn.Presence.ABSENT : Turn.Presence.LEFT;
    }
}
