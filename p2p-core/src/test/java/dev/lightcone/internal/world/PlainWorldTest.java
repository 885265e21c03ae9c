package dev.lightcone.internal.world;

import static dev.lightcone.internal.world.SeededActions.action;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PlainWorldTest {
    private static final Rules RULES = Rules.realTime("tally/1", 60);

    @Test
    void aTickWaitsForEverySeatAndForTheClock() {
        SeededActions actions = new SeededActions(1).knowUpTo(5);
        actions.learn(0, 10);
        World<Tally> world = Worlds.create(Setup.of(RULES.withSeats(64), 1), setup -> new Tally(), actions);

        assertThat(world.advance(2)).isEqualTo(3);
        assertThat(world.advance(100)).isEqualTo(2);
        assertThat(world.frontier(63)).isEqualTo(5);
        assertThat(world.seatsInReach(63, 5)).isEqualTo(Long.MAX_VALUE);
        assertThat(world.settledGame()).isSameAs(world.game());
    }

    @Test
    void theMatchStopsAtItsLength() {
        World<Tally> world =
                Worlds.played(Setup.of(RULES.withLength(7), 1), setup -> new Tally(), new SeededActions(1), 100);

        assertThat(world.isOver()).isTrue();
        assertThat(world.settledTick()).isEqualTo(7);
        assertThat(world.result()).isEmpty();
    }

    @Test
    void theGameEndsTheMatchAfterTheTick() {
        World<Tally> world = play(100, turn -> {
            if (turn.tick() == 4) {
                turn.end(ByteBuffer.wrap(new byte[] {1, 2}));
            }
        });

        assertThat(world.settledTick()).isEqualTo(5);
        assertThat(world.result()).containsExactly(1, 2);
    }

    @Test
    void inputsAndCommandsAreReadOnlyBigEndianAndReadableInAnyOrder() {
        World<Tally> world = play(2, turn -> {
            ByteBuffer input = turn.input(0);
            assertThat(input.isReadOnly()).isTrue();
            assertThat(input.getShort()).isEqualTo((short) 0x0102);
            input.order(ByteOrder.LITTLE_ENDIAN);
            assertThat(turn.command(1, 2)).isEqualTo(ByteBuffer.wrap(new byte[] {5, 6}));
            assertThat(turn.command(1, 0)).isEqualTo(ByteBuffer.wrap(new byte[] {4}));
            assertThat(turn.command(0, 1).remaining()).isZero();
            assertThatThrownBy(() -> turn.command(0, 3)).isInstanceOf(IndexOutOfBoundsException.class);
        });

        assertThat(world.settledTick()).isEqualTo(2);
    }

    @Test
    void anActorsRandomNumbersGoOnWithinATickAndNeverChange() {
        List<Long> drawn = new ArrayList<>();

        play(2, turn -> {
            drawn.add(turn.random(0).nextLong());
            drawn.add(turn.random(1).nextLong());
            drawn.add(turn.random(0).nextLong());
        });

        assertThat(drawn)
                .containsExactly(
                        0xE28195DDD9EE4956L,
                        0xC1D0439C2E54B27EL,
                        0x6735FA339A2F4459L,
                        0x91DF2B1652002E2DL,
                        0x645A5A3A2C385F36L,
                        0x41CBCD9523C8B530L);
    }

    @Test
    void anExceptionInAStepNamesTheTick() {
        assertThatThrownBy(() -> play(10, turn -> turn.actor((int) turn.tick())))
                .isInstanceOf(GameFault.class)
                .hasMessageStartingWith("at tick 2, actor 0: the game's step threw")
                .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void whatOnlyOtherKindsOfGameCanDoIsRefused() {
        assertThatThrownBy(() -> play(1, turn -> turn.rewind(0))).hasMessageContaining("Rewindable");
        assertThatThrownBy(() -> play(1, turn -> turn.announce(0, ByteBuffer.allocate(0))))
                .hasMessageContaining("SpatialGame");
    }

    private static World<Tally> play(int ticks, Consumer<Turn> step) {
        byte[] action = action(0, new byte[] {1, 2}, new byte[] {4}, new byte[0], new byte[] {5, 6});
        return Worlds.played(
                Setup.of(RULES, 1),
                setup -> new Tally() {
                    @Override
                    public void step(Turn turn) {
                        step.accept(turn);
                    }
                },
                SeededActions.always(action),
                ticks);
    }
}
