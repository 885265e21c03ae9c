package dev.lightcone.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Fields that would be saved wrongly, and so desync whoever loads a checkpoint, are refused by name. */
@SuppressWarnings("UnusedVariable") // The library reads them.
class ActorFieldsTest {
    private static final Stage.Script IDLE = (self, turn) -> {};

    private record Point(int x, int y) {}

    private static final class Purse {
        int gold;
    }

    private static final class Walker extends Actor {
        final Point[] path = {new Point(0, 0), new Point(0, 0)};

        @Override
        protected void step(Turn turn) {
            if (turn.tick() == 3 && number() == 1) {
                path[1] = new Point(5, 5);
            }
        }
    }

    private static final class Holder extends Actor {
        final Purse purse;
        final Point home;
        final int[] slots;

        Holder(Purse purse, Point home, int[] slots) {
            this.purse = purse;
            this.home = home;
            this.slots = slots;
        }
    }

    @SuppressWarnings("HidingField")
    private static final class Hider extends Actor {
        int x;
    }

    @Test
    void anElementThatIsReplaced() {
        assertThatThrownBy(() -> of(Walker::new).advance(9))
                .hasMessageContainingAll("tick 3", "actor 1", "Walker.path[1]", "replaced");
    }

    @Test
    void anElementOfTheGlobalStateThatIsReplaced() {
        class Bank extends Stage {
            final Purse[] purses = {new Purse(), new Purse()};

            Bank(Setup setup) {
                super(setup, IDLE);
            }

            @Override
            protected void stepGlobal(WorldTurn turn) {
                purses[0] = purses[turn.tick() == 4 ? 1 : 0];
            }
        }

        assertThatThrownBy(() -> Stage.world(Bank::new).advance(9))
                .hasMessageContainingAll("tick 4", "Bank.purses[0]", "replaced");
    }

    @Test
    void aPartThatActorsShareUnlessItCannotChange() {
        Purse purse = new Purse();
        Point home = new Point(1, 2);
        int[] slots = new int[2];

        assertThatThrownBy(() -> of(() -> new Holder(purse, home, new int[2])))
                .hasMessageContainingAll("Holder.purse", "shared");
        assertThatThrownBy(() -> of(() -> new Holder(new Purse(), home, slots)))
                .hasMessageContainingAll("Holder.slots", "shared");
        assertThat(of(() -> new Holder(new Purse(), home, new int[2])).advance(0))
                .isPositive();
    }

    @Test
    void aFactoryWhoseActorsDiffer() {
        AtomicInteger count = new AtomicInteger();

        assertThatThrownBy(() -> of(() -> new Holder(new Purse(), new Point(0, 0), new int[count.incrementAndGet()])))
                .hasMessageContainingAll("Holder", "equal");
    }

    @Test
    void aFieldThatHidesTheSpheres() {
        assertThatThrownBy(() -> Kind.of(Hider::new)).hasMessageContainingAll("Hider.x", "hides");
    }

    @Test
    void aFieldOfTheGamesAtOnceAndNotAtTheFirstCheckpoint() {
        class Keeper extends Stage {
            final Setup kept;

            Keeper(Setup setup) {
                super(setup, IDLE);
                kept = setup;
            }
        }

        assertThatThrownBy(() -> Stage.world(Keeper::new)).hasMessageContainingAll("Keeper.kept", "transient");
    }

    private static <A extends Actor> World<ActorGame<A>> of(Supplier<A> actors) {
        return Worlds.create(
                Setup.of(Stage.RULES, 1), setup -> new ActorGame<A>(setup, Kind.of(actors)) {}, new SeededActions(1));
    }
}
