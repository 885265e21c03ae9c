package dev.lightcone.samples.raid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.arena.ArenaMap;
import dev.lightcone.testing.DeterminismCheck;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaidMatchTest {
    private static final int TICKS = 480;

    /** As the command line asks for it. */
    private static final Profile IN_THE_MIDDLE = ArenaMap.startingInTheMiddle(Profile.named(""));

    private final Party party = new Party();

    @AfterEach
    void close() {
        party.close();
    }

    @Test
    void isDeterministic() {
        List<RaidBot> bots = List.of(new RaidBot(BotStyle.TOGETHER), new RaidBot(BotStyle.TOGETHER));
        Bot<Raid> both = match -> bots.get(match.seat()).play(match);
        Setup setup = Setup.of(Raid.RULES, 1).withProfiles(List.of(IN_THE_MIDDLE, IN_THE_MIDDLE));

        DeterminismCheck.of(setup, RaidMatchTest::wounded, both).withTicks(380).run();
    }

    @Test
    void aPredictedMatchWithALateJoinerEndsWithOneConfirmedWinner() {
        party.network.setConditions(
                LinkConditions.roundTrip(Duration.ofMillis(120)).withLoss(0.02));
        Options options = Options.defaults().withProfile(IN_THE_MIDDLE);
        party.start(Raid.RULES.withSeats(3), 2, options, raid -> Arrays.fill(raid.gold, 0, 2, Raid.GOLD_TO_WIN - 15));
        party.peers.forEach(peer -> peer.setBot(new RaidBot(BotStyle.TOGETHER)));
        party.run(60);
        party.join(options).setBot(new RaidBot(BotStyle.APART));

        assertThat(party.network.runToEnd(Duration.ofMinutes(1))).isTrue();

        int winner = party.raid().winner();
        assertThat(party.raid().gold[winner]).isGreaterThanOrEqualTo(Raid.GOLD_TO_WIN);
        assertThat(party.raid().gold[2]).isPositive();
        assertThat(party.host().stats().corrections()).isPositive();
        assertThat(party.peers).hasSize(3).allSatisfy(peer -> {
            Outcome outcome = peer.match().outcome().orElseThrow();
            assertThat(outcome.isConfirmed()).as(outcome.message()).isTrue();
            assertThat(outcome.result()).isEqualTo(ByteBuffer.wrap(new byte[] {(byte) winner}));
            assertThat(peer.events()).extracting(MatchEvent::type).doesNotContain(MatchEvent.Type.WARNING);
        });
    }

    @ParameterizedTest
    @CsvSource({"APART, 300, 100, 100", "TOGETHER, 100, 0, 10", "MEET, 100, 20, 80"})
    void aBotsStyleSaysHowMuchOfTheMatchItRunsFree(BotStyle style, int roundTripMs, int leastPercent, int mostPercent) {
        party.network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(roundTripMs)));
        play(
                style,
                style == BotStyle.APART
                        ? Options.defaults()
                        : Options.defaults().withProfile(IN_THE_MIDDLE),
                TICKS);

        assertThat(party.peers)
                .allSatisfy(peer -> assertThat(100 * peer.match().stats().freeTicks() / TICKS)
                        .isBetween((long) leastPercent, (long) mostPercent));
    }

    @Test
    void plainLockstepMakesDistantArmiesWaitForEachOther() {
        play(BotStyle.APART, Options.defaults().withSettings(Raid.plainLockstep()), 120);

        assertThat(party.host().stats().lockstepTicks()).isEqualTo(120);
    }

    /** Brings a hero's return and a recruit's arrival into the first seconds. */
    private static Raid wounded(Setup setup) {
        Raid raid = new Raid(setup);
        raid.seat(1).health = 0;
        raid.all(Soldier.class).get(0).health = 0;
        return raid;
    }

    private void play(BotStyle style, Options options, int ticks) {
        party.start(Raid.RULES.withLength(ticks), 2, options, raid -> {});
        party.peers.forEach(peer -> peer.setBot(new RaidBot(style)));
        assertThat(party.network.runToEnd(Duration.ofMinutes(1))).isTrue();
        assertThat(party.host().outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.FINISHED);
    }
}
