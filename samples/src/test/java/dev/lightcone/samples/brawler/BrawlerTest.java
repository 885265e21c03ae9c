package dev.lightcone.samples.brawler;

import static dev.lightcone.samples.brawler.Buttons.DOWN;
import static dev.lightcone.samples.brawler.Buttons.HEAVY;
import static dev.lightcone.samples.brawler.Buttons.LEFT;
import static dev.lightcone.samples.brawler.Buttons.LIGHT;
import static dev.lightcone.samples.brawler.Buttons.RIGHT;
import static dev.lightcone.samples.brawler.Buttons.UP;
import static dev.lightcone.samples.brawler.Buttons.UPPERCUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.math.RandomStream;
import dev.lightcone.samples.brawler.Brawler.Hit;
import dev.lightcone.samples.brawler.Brawler.KnockOut;
import dev.lightcone.samples.brawler.Brawler.Phase;
import dev.lightcone.samples.brawler.Fighter.State;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BrawlerTest {
    private final Bout bout = new Bout().closeIn();

    @ParameterizedTest
    @EnumSource(names = {"JAB", "KICK", "LOW_KICK", "SWEEP", "UPPERCUT"})
    void aMoveHitsOnceWhenItsStartUpIsOverHoweverLongItIsHeld(Move move) {
        assertThat(bout.hold(buttonsFor(move), 0).runUntilContact()).isEqualTo(move.startUp + 1);

        assertThat(bout.run(120).effects).containsExactly(new Hit(1, move, false));
        assertThat(bout.right.health).isEqualTo(Fighter.FULL_HEALTH - move.damage);
    }

    @Test
    void aMoveOutOfRangeMissesAndMustStillRecover() {
        bout.right.x = bout.left.x + Boxes.range(Move.KICK) + 1;
        bout.hold(HEAVY, 0).run(1);

        assertThat(bout.runUntil(() -> bout.left.state == State.FREE)).isEqualTo(Move.KICK.ticks());
        assertThat(bout.effects).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "KICK, false, true", "KICK, true, true",
        "SWEEP, false, false", "SWEEP, true, true",
        "AIR_KICK, false, true", "AIR_KICK, true, false"
    })
    void lowsAreBlockedCrouchingAndJumpInsStanding(Move move, boolean crouches, boolean isBlocked) {
        int guard = RIGHT | (crouches ? DOWN : 0);
        bout.right.x = Fighter.WALL;
        bout.left.x = Fighter.WALL - 1000;
        if (move == Move.AIR_KICK) {
            bout.hold(UP, guard).run(26);
        }
        bout.hold(buttonsFor(move), guard).runUntilContact();

        assertThat(bout.effects).containsExactly(new Hit(1, move, isBlocked));
        assertThat(bout.right.health).isEqualTo(Fighter.FULL_HEALTH - (isBlocked ? 0 : move.damage));
    }

    @ParameterizedTest
    @CsvSource({"false, 16", "true, 11"})
    void aJabFreezesBothThenStunsAndPushesItsVictim(boolean blocks, int stunTicks) {
        bout.hold(LIGHT, blocks ? RIGHT : 0).runUntilContact();
        int x = bout.right.x;

        bout.hold(0, LEFT).run(Move.Weight.LIGHT.hitStop);
        assertThat(bout.right.x).isEqualTo(x);
        assertThat(bout.left.frame).isEqualTo(Move.JAB.startUp);

        assertThat(bout.runUntil(() -> bout.right.state == State.FREE)).isEqualTo(stunTicks);
        assertThat(bout.right.x).isGreaterThan(x + 200);
    }

    @ParameterizedTest
    @CsvSource({"5, ATTACKING", "6, FREE"})
    void anEarlyPressComesOutInTheFirstFreeFrameUnlessItIsTooEarly(int ticksEarly, State expected) {
        bout.right.x = Fighter.WALL;
        bout.hold(HEAVY, 0).run(Move.KICK.ticks() - ticksEarly);
        bout.hold(LIGHT, 0).run(ticksEarly + 1);

        assertThat(bout.left.state).isEqualTo(expected);
        assertThat(bout.left.frame).isZero();
    }

    @Test
    void aJabCancelsIntoAKickThatCannotBeBlocked() {
        bout.hold(LIGHT, 0).runUntilContact();
        bout.hold(HEAVY, RIGHT).runUntilContact();

        assertThat(bout.effects).containsExactly(new Hit(1, Move.JAB, false), new Hit(1, Move.KICK, false));
        assertThat(bout.right.comboHits).isEqualTo(2);
    }

    @Test
    void jabsInTheCornerPushTheAttackerOutOfRange() {
        bout.right.x = Fighter.WALL;
        bout.left.x = Fighter.WALL - 2 * Fighter.HALF_WIDTH;
        for (int press = 0; press < 100; press++) {
            bout.hold(LIGHT, 0).run(1).hold(0, 0).run(1);
        }

        assertThat(bout.effects).hasSizeBetween(2, 4);
    }

    @Test
    void aFighterThatIsSweptCannotBeHitUntilItIsUp() {
        bout.hold(HEAVY | DOWN, 0).runUntil(() -> bout.right.state == State.DOWN);
        bout.runUntil(() -> bout.left.state == State.FREE);
        bout.closeIn().hold(LIGHT | DOWN, 0).runUntil(() -> bout.right.state == State.FREE);

        assertThat(bout.left.move).isEqualTo(Move.LOW_KICK);
        assertThat(bout.effects).containsExactly(new Hit(1, Move.SWEEP, false));
    }

    @Test
    void fightersCannotWalkThroughEachOtherButTurnRoundAfterAJump() {
        bout.hold(RIGHT, LEFT).run(30);
        assertThat(bout.right.x - bout.left.x).isEqualTo(2 * Fighter.HALF_WIDTH);

        bout.hold(RIGHT | UP, 0).run(1).hold(0, 0).run(60);
        assertThat(bout.left.x).isGreaterThan(bout.right.x);
        assertThat(bout.left.facing).isEqualTo(-1);
        assertThat(bout.right.facing).isEqualTo(1);
    }

    @Test
    void twoKnockOutsWinTheMatch() {
        for (int round = 1; round <= 2; round++) {
            bout.hold(0, 0).runUntil(() -> bout.game.phase == Phase.FIGHT);
            assertThat(bout.game.round).isEqualTo(round);
            assertThat(bout.left.health).isEqualTo(Fighter.FULL_HEALTH);
            bout.left.health = 1;
            bout.closeIn().hold(0, LIGHT).runUntil(() -> bout.game.phase == Phase.ROUND_OVER);
        }
        bout.runUntil(() -> bout.result != null);

        assertThat(bout.effects).filteredOn(new KnockOut(0)::equals).hasSize(2);
        assertThat(bout.result).isEqualTo(ByteBuffer.wrap(new byte[] {0, 2}));
        assertThat(new BrawlerSample().summary(bout.game)).isEqualTo("seat 1 wins, rounds 0 : 2");
    }

    @Test
    void whenTimeRunsOutTheHealthierFighterWinsTheRound() {
        bout.right.health--;

        assertThat(bout.runUntil(() -> bout.game.phase != Phase.FIGHT)).isEqualTo(Brawler.ROUND_TICKS);
        assertThat(new BrawlerSample().summary(bout.game)).isEqualTo("undecided, rounds 1 : 0, health 1000 : 999");
    }

    @Test
    void attacksInOneTickTradeAndADoubleKnockOutCountsForBoth() {
        bout.left.health = bout.right.health = 1;
        bout.game.wins[0] = bout.game.wins[1] = 1;
        bout.hold(LIGHT, LIGHT).runUntil(() -> bout.result != null);

        assertThat(new BrawlerSample().summary(bout.game)).isEqualTo("a draw, rounds 2 : 2");
    }

    @Test
    void aCopyHasTheWholeStateWhateverBytesThePlayersSend() {
        RandomStream random = new RandomStream(1);
        Brawler copy = new Bout().game;
        while (bout.result == null) {
            bout.hold(random.nextInt(256), random.nextInt(256)).run(1 + random.nextInt(12));
            copy.copyFrom(bout.game);

            assertThat(copy.dump()).isEqualTo(bout.game.dump());
        }
        assertThat(copy).usingRecursiveComparison().isEqualTo(bout.game);
    }

    private static int buttonsFor(Move move) {
        return switch (move) {
            case JAB, AIR_PUNCH -> LIGHT;
            case KICK, AIR_KICK -> HEAVY;
            case LOW_KICK -> LIGHT | DOWN;
            case SWEEP -> HEAVY | DOWN;
            case UPPERCUT -> UPPERCUT;
        };
    }
}
