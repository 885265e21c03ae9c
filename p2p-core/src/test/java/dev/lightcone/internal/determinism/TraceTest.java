package dev.lightcone.internal.determinism;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.actor.Actor;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.actor.Kind;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class TraceTest {
    private static final class Stone extends Actor {}

    private static final class Quarry extends ActorGame<Stone> {
        Quarry(Setup setup, int numbers, int stones) {
            super(setup, Kind.of(Stone::new), Kind.of(numbers, Stone::new));
            for (int i = 0; i < stones; i++) {
                spawn(Stone.class);
            }
        }
    }

    @Test
    void unusedNumbersTakeNoRoom() throws IOException {
        assertThat(bytes(traceOf(played(2000, 1)))).isEqualTo(bytes(traceOf(played(1, 1))));
    }

    @Test
    void anActorThatOnlyOneRunHasIsNamed() {
        World<?> fewer = played(5, 1);
        World<?> more = played(5, 2);

        assertThat(traceOf(fewer).compare(fewer, Worlds.checkpoint(fewer))).isNull();
        assertThat(traceOf(fewer).compare(more, Worlds.checkpoint(more)).actor())
                .isEqualTo(3);
        assertThat(traceOf(more).compare(fewer, Worlds.checkpoint(fewer)).actor())
                .isEqualTo(3);
    }

    private static World<?> played(int numbers, int stones) {
        Setup setup = Setup.of(Rules.realTime("quarry/1", 20), 1);
        return Worlds.played(setup, it -> new Quarry(it, numbers, stones), new SeededActions(1), 1);
    }

    /** Only its entry after the first tick is of use. */
    private static Trace traceOf(World<?> world) {
        Trace trace = new Trace();
        trace.add(world, Worlds.checkpoint(world));
        trace.add(world, Worlds.checkpoint(world));
        return trace;
    }

    private static int bytes(Trace trace) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(trace);
        }
        return bytes.size();
    }
}
