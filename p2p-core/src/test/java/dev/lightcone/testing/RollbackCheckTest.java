package dev.lightcone.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Bot;
import dev.lightcone.Copyable;
import dev.lightcone.Game;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.world.Swarm;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The stage of a {@link DeterminismCheck} that rolls back at every tick. */
class RollbackCheckTest {
    private static final Rules RULES = Rules.realTime("boxers/1", 20).withHorizon(Duration.ofSeconds(1));
    private static final int TICKS = 80;
    private static final AtomicInteger ROLLBACKS = new AtomicInteger();

    @Test
    void aGameWithRewindsBroadcastsAndRelocationsIsCopiedWhole() {
        Setup setup = Swarm.setup(RULES.withSeats(4).withPrediction(5), 1, 6, 600);
        Bot<Swarm> bot = match -> match.submit(ByteBuffer.allocate(8).putLong(0, match.tick() * 31 + match.seat()));

        DeterminismCheck.of(setup, RollbackCheckTest::countingRollbacks, bot)
                .withTicks(TICKS)
                .run();

        assertThat(ROLLBACKS.get())
                .as("loads into an instance that has stepped")
                .isGreaterThanOrEqualTo(TICKS - 1);
    }

    @Test
    void aFieldMissingFromTheCopyIsNamed() {
        assertCaught(
                RULES, setup -> new Boxers(Flaw.FORGETS_STUN), "the copy differs", "stun: ", "copyFrom leaves out");
    }

    @Test
    void anArraySharedWithTheCopyIsCaught() {
        assertCaught(RULES, setup -> new Boxers(Flaw.SHARES_HEALTH), "changed its original", "health: ");
    }

    @Test
    void aCacheThatSurvivesTheCopyIsCaught() {
        assertCaught(RULES, setup -> new Boxers(Flaw.KEEPS_CACHE), "stepped unlike its original", "health: ");
    }

    @Test
    void aLoadThatAddsToAListIsCaughtOnceTheRulesPredict() {
        assertCaught(RULES.withPrediction(5), setup -> new Hoarder(), "the copy differs", "without clearing it");
    }

    private static Swarm countingRollbacks(Setup setup) {
        return new Swarm(setup) {
            private boolean hasStepped;

            @Override
            public void step(Turn turn) {
                hasStepped = true;
                super.step(turn);
            }

            @Override
            public void load(DataInput in) throws IOException {
                ROLLBACKS.addAndGet(hasStepped ? 1 : 0);
                super.load(in);
            }
        };
    }

    private static void assertCaught(Rules rules, DeterminismCheck.Factory<Game> factory, String... words) {
        DeterminismCheck<Game> check =
                DeterminismCheck.of(Setup.of(rules, 1), factory, match -> {}).withTicks(TICKS);

        assertThatThrownBy(check::run).isInstanceOf(AssertionError.class).hasMessageContainingAll(words);
    }

    private enum Flaw {
        FORGETS_STUN,
        SHARES_HEALTH,
        KEEPS_CACHE
    }

    private static final class Boxers implements Copyable<Boxers> {
        private final Flaw flaw;
        private int[] health = {1000};
        private int stun;
        private int doubledStun;

        Boxers(Flaw flaw) {
            this.flaw = flaw;
        }

        @Override
        public void step(Turn turn) {
            health[0] -= 1 + doubledStun;
            stun = turn.random(0).nextInt(100);
            doubledStun = 2 * stun;
        }

        @Override
        public void copyFrom(Boxers other) {
            health = flaw == Flaw.SHARES_HEALTH ? other.health : other.health.clone();
            stun = flaw == Flaw.FORGETS_STUN ? stun : other.stun;
            doubledStun = flaw == Flaw.KEEPS_CACHE ? doubledStun : other.doubledStun;
        }

        @Override
        public void save(DataOutput out) throws IOException {
            out.writeInt(health[0]);
            out.writeInt(stun);
        }

        @Override
        public void load(DataInput in) throws IOException {
            health[0] = in.readInt();
            stun = in.readInt();
            doubledStun = 2 * stun;
        }

        @Override
        public String dump() {
            return "health=" + health[0] + "\nstun=" + stun;
        }
    }

    private static final class Hoarder implements Game {
        private final List<Integer> loot = new ArrayList<>();

        @Override
        public void step(Turn turn) {
            loot.add((int) turn.tick());
        }

        @Override
        public void save(DataOutput out) throws IOException {
            out.writeInt(loot.size());
            for (int item : loot) {
                out.writeInt(item);
            }
        }

        @Override
        public void load(DataInput in) throws IOException {
            for (int left = in.readInt(); left > 0; left--) {
                loot.add(in.readInt());
            }
        }
    }
}
