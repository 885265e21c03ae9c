package dev.lightcone.protocol;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lightcone.GameFactory;
import dev.lightcone.KickPolicy;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.replay.Replay;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Taking a seat from its owner in a running match. */
class KickTest {
    private static final Rules RULES = Table.RULES.withLength(1200);

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.lightcone.protocol.ReturnTest#games")
    void aMajorityKicksAndASubstituteTakesTheSeat(GameFactory<? extends Tally> game) {
        Rules rules = RULES.withSeats(4).withKicks(KickPolicy.VOTE);
        Table<? extends Tally> table = new Table<>(rules, game, 60);
        table.sit(Options.defaults().withRecording(folder.resolve("match.lcr")));
        table.start().play(1000);

        assertThat(table.lobby(0).kick(3)).isTrue();
        assertThat(table.lobby(1).kick(3)).isTrue();
        table.play(2000).assertNobodyWasAbsent();
        assertThat(table.events(3, MatchEvent.Type.MOTION))
                .extracting(MatchEvent::text)
                .last()
                .asString()
                .endsWith("1 more must");

        table.lobby(2).kick(3);
        assertThat(table.awaitEnd(table.peer(3), Outcome.Kind.EVICTED)).contains("kicked");
        table.awaitPresence(0, 3, SeatStatus.Presence.FREE);
        assertThat(table.events(0, MatchEvent.Type.FREED))
                .extracting(MatchEvent::seat, MatchEvent::reason)
                .containsExactly(tuple(3, MatchEvent.Reason.KICKED));
        table.play(200).peer(3).restart(table.peer(1));
        assertThat(table.awaitEnd(table.peer(3), Outcome.Kind.REFUSED)).contains("kicked");

        assertThat(table.sit(Options.defaults().withProfile(Profile.named("Sub")))
                        .match()
                        .seat())
                .isEqualTo(3);
        table.finishInAgreement(0, 1, 2, 4);
        assertThat(table.match(1).status(3).profile().name()).isEqualTo("Sub");
        assertThat(table.match(1).game().lastPresentTick[3]).isEqualTo(1199);
        try (Replay<? extends Tally> replay = Replay.open(folder.resolve("match.lcr"), rules.gameId(), game)) {
            assertThat(replay.verify(share -> {})).isEqualTo(table.outcome(0).finalHash());
            assertThat(replay.setup().rules().kicks()).isEqualTo(KickPolicy.VOTE);
        }
    }

    @Test
    void byDefaultNobodyMayKick() {
        Table<Tally> table = playing(3, KickPolicy.NOBODY);

        assertThat(Table.RULES.kicks()).isEqualTo(KickPolicy.NOBODY);
        assertThat(table.lobby(0).kick(2) || table.lobby(1).kick(2)).isFalse();
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @Test
    void noVoteKicksFromADuel() {
        Table<Tally> table = playing(2, KickPolicy.VOTE);
        table.lobby(0).kick(1);

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @Test
    void votesThatAreHalfAMinuteApartDoNotAddUp() {
        Table<Tally> table =
                new Table<>(RULES.withLength(2400).withSeats(3).withKicks(KickPolicy.VOTE), Tally::new, 60).start();
        table.play(500).lobby(0).kick(2);
        table.play(31_000).lobby(1).kick(2);

        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void theHostKicksAloneIfTheRulesTrustIt(int seats) {
        Table<Tally> table = playing(seats, KickPolicy.HOST);

        assertThat(table.lobby(1).kick(0)).isFalse();
        assertThat(table.lobby(0).kick(seats - 1)).isTrue();

        assertThat(table.awaitEnd(table.peer(seats - 1), Outcome.Kind.EVICTED)).contains("kicked");
        table.finishInAgreement(IntStream.range(0, seats - 1).toArray());
        assertThat(table.match(0).status(seats - 1).presence()).isEqualTo(SeatStatus.Presence.FREE);
        assertThat(table.outcome(0).isContested())
                .as("one of two is no majority")
                .isEqualTo(seats == 2);
    }

    @Test
    void withoutTheHostTheOthersVote() {
        Table<Tally> table = playing(4, KickPolicy.HOST);
        table.match(0).close();
        table.play(1000);

        assertThat(table.lobby(1).kick(3) && table.lobby(2).kick(3)).isTrue();

        table.awaitEnd(table.peer(3), Outcome.Kind.EVICTED);
        table.finishInAgreement(1, 2);
    }

    @ParameterizedTest
    @CsvSource({"true, 3000", "false, 3000", "true, 12000", "false, 12000"})
    void whoeverLostTheSeatWhileCutOffLearnsWhyEvenIfItHasSeceded(boolean isKicked, int millis) {
        Table<Tally> table = playing(3, KickPolicy.HOST);
        table.isolate(2);
        table.awaitPresence(0, 2, SeatStatus.Presence.ABSENT);
        assertThat(isKicked ? table.lobby(0).kick(2) : table.lobby(0).free(2)).isTrue();
        table.play(millis).network.heal();

        assertThat(table.awaitEnd(table.peer(2), Outcome.Kind.EVICTED))
                .contains(isKicked ? "kicked" : "freed this seat");
        table.finishInAgreement(0, 1);
    }

    @Test
    void aSeatThatWasLeftIsFreedAndItsOldOwnerMayTakeItAgain() {
        Table<Tally> table = playing(2, KickPolicy.VOTE);
        assertThat(table.lobby(0).free(1)).as("while it is present").isFalse();
        table.match(1).close();
        table.awaitPresence(0, 1, SeatStatus.Presence.ABSENT);

        assertThat(table.lobby(0).free(1)).isTrue();
        table.awaitPresence(0, 1, SeatStatus.Presence.FREE);
        table.peer(1).restart(table.peer(0));

        table.finishInAgreement();
        assertThat(table.match(0).game().lastPresentTick).containsOnly(1199);
    }

    @Test
    void aBotPlaysAFreedSeatUntilItsPeerLeaves() {
        Table<Tally> table = playing(3, KickPolicy.HOST);
        table.peer(2).crash();
        table.awaitPresence(0, 2, SeatStatus.Presence.ABSENT);
        table.lobby(0).free(2);
        table.awaitPresence(1, 2, SeatStatus.Presence.FREE);

        AtomicBoolean hasSpoken = new AtomicBoolean();
        assertThat(table.match(1).addBot(Profile.named("Bot"), match -> {
                    if (match.status(match.seat()).presence() == SeatStatus.Presence.PRESENT
                            && !hasSpoken.getAndSet(true)) {
                        match.submit(Tally.number(7));
                    }
                }))
                .isTrue();
        table.await("its command", () -> table.match(0).game().commands.get(2).contains(7));
        assertThat(table.match(0).status(2).profile().name()).isEqualTo("Bot");

        table.match(1).close();
        table.finishInAgreement(0);
        assertThat(table.events(0, MatchEvent.Type.ABSENT))
                .extracting(MatchEvent::reason)
                .endsWith(MatchEvent.Reason.LEFT, MatchEvent.Reason.LEFT);
    }

    @Test
    void theHostFillsItsLobbyWithBotsAndHearsOfOneTooMany() {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(3).withLength(120), Tally::new, 60);
        table.sit(Options.defaults());
        table.sit(Options.defaults());

        assertThat(table.match(1).addBot(Profile.named("Guest's"), Table.fidget()))
                .isFalse();
        table.match(0).addBot(Profile.named("Bot"), Table.fidget());
        table.match(0).addBot(Profile.named("Bot"), Table.fidget());

        table.finishInAgreement();
        assertThat(table.match(1).game().presentTicks).containsOnly(120);
        assertThat(table.events(0, MatchEvent.Type.WARNING))
                .singleElement()
                .extracting(MatchEvent::text)
                .asString()
                .contains("bot", "full");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aVoteThatHasLapsedCanBeCastAgainWhileNoTickPasses(boolean isTurnBased) {
        Rules rules = isTurnBased ? Rules.turnBased("test/1", ofMinutes(2)) : RULES.withPauseLimit(ofMinutes(2));
        Table<Tally> table = new Table<>(rules.withSeats(3).withKicks(KickPolicy.VOTE), Tally::new, 60).start();
        table.play(500).match(2).pause(ofMinutes(2));
        table.play(1000).lobby(0).kick(2);

        table.play(31_000).lobby(0).kick(2);
        table.lobby(1).kick(2);

        assertThat(table.play(2000).match(0).status(2).presence()).isEqualTo(SeatStatus.Presence.FREE);
    }

    @Test
    void aSubstituteHasItsOwnTimeToPause() {
        Rules rules = RULES.withSeats(3).withKicks(KickPolicy.HOST).withPauseLimit(ofSeconds(5));
        Table<Tally> table = new Table<>(rules, Tally::new, 60).start();
        table.play(500).match(2).pause(ofSeconds(5));
        table.play(6000).lobby(0).kick(2);
        table.awaitPresence(0, 2, SeatStatus.Presence.FREE);
        Match<Tally> substitute = table.sit(Options.defaults()).match();

        table.play(2000);
        assertThat(substitute.pause(ofSeconds(5))).isTrue();

        assertThat(table.play(1000).match(0).isPaused()).isTrue();
        table.finishInAgreement(0, 1, 3);
        assertThat(table.events(0, MatchEvent.Type.ABSENT)).hasSize(1);
        assertThat(substitute.stats().rejectedPackets()).isZero();
    }

    @Test
    void aSubstituteForTheHostIsNoHost() {
        Table<Tally> table = playing(2, KickPolicy.HOST);
        table.match(0).close();
        table.awaitPresence(1, 0, SeatStatus.Presence.ABSENT);
        assertThat(table.lobby(1).hostSeat()).isZero();
        table.lobby(1).free(0);

        Match<Tally> substitute = table.play(500).knock(1, Options.defaults()).match();
        table.awaitPresence(1, 0, SeatStatus.Presence.PRESENT);

        assertThat(substitute.lobby().hostSeat()).isEqualTo(-1);
        assertThat(table.lobby(1).hostSeat()).isEqualTo(-1);
    }

    @Test
    void aLockDoesNotKeepOutTheHostsOwnBots() {
        Table<Tally> table = new Table<>(Table.RULES.withLength(60), Tally::new, 60);
        table.sit(Options.defaults());
        table.lobby(0).setLocked(true);

        table.match(0).addBot(Profile.named("Bot"), Table.fidget());

        table.finishInAgreement();
        assertThat(table.match(0).game().presentTicks).containsOnly(60);
    }

    @Test
    void aPeerRunsNoMoreBotsThanThereAreOtherSeats() {
        Table<Tally> table = playing(3, KickPolicy.NOBODY);

        assertThat(IntStream.range(0, 50).filter(unused -> table.match(0).addBot(Profile.named("Bot"), Table.fidget())))
                .hasSize(2);
    }

    private static Table<Tally> playing(int seats, KickPolicy policy) {
        return new Table<>(RULES.withSeats(seats).withKicks(policy), Tally::new, 60)
                .start()
                .play(1000);
    }
}
