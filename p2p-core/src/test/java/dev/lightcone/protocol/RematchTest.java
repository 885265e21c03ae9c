package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.KickPolicy;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.testing.LinkConditions;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RematchTest {
    private static final Options STAYING = Options.defaults().withRematch(true);

    private final Table<Tally> table =
            new Table<>(Table.RULES.withSeats(3).withLength(120).withKicks(KickPolicy.HOST), Tally::new, 60);

    @Test
    void thePartyPlaysAgainAndAgainInItsSeatsWithNewSeeds() {
        table.network.setConditions(LinkConditions.roundTrip(ofMillis(60)).withLoss(0.1));
        table.sit(STAYING.withReady(false).withSettings(Tally.number(5)).withProfile(Profile.named("Ada")));
        table.sit(STAYING.withProfile(Profile.named("Bo")));
        table.sit(STAYING.withProfile(Profile.named("Cy")));
        table.lobby(0).swap(0, 2);
        Set<Long> seeds = new HashSet<>();

        for (int round = 0; round < 3; round++) {
            table.lobby(0).setReady(true);
            table.finishInAgreement();
            assertThat(table.peers).extracting(peer -> peer.match().seat()).containsExactly(2, 1, 0);
            assertThat(table.lobby(1).players()).extracting(Profile::name).containsExactly("Cy", "Bo", "Ada");
            assertThat(table.match(1).setup().settings()).isEqualTo(Tally.number(5));
            assertThat(seeds.add(table.match(1).setup().seed())).isTrue();
            assertThat(table.peers).allMatch(Node::rematch);
        }
    }

    @Test
    void thePartyChatsBetweenMatches() {
        finish(STAYING.withReady(false), 0, 1, 2);
        table.await(
                "the lobby",
                () -> table.peers.stream().allMatch(peer -> peer.match().phase() == Match.Phase.LOBBY));

        assertThat(table.match(2).chat("again?")).isTrue();
        table.awaitEvent(1, MatchEvent.Type.CHAT);

        assertThat(table.events(1, MatchEvent.Type.CHAT).get(0).seat()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "leaves in the match",
                "leaves at the end",
                "crashes at the end",
                "leaves the new lobby",
                "crashes in the new lobby",
                "crashes while all load"
            })
    void theLowestSeatHostsIfTheHost(String way) {
        Options options =
                way.endsWith("load") ? STAYING.withPatience(ofSeconds(6)).withLoadTimeout(ofSeconds(6)) : STAYING;
        IntStream.range(0, 3).forEach(unused -> table.sit(options));
        table.start().play(500);
        if (way.endsWith("match")) {
            table.match(0).close();
        }
        table.finishInAgreement(1, 2);
        assertThat(table.peer(1).rematch() && table.peer(2).rematch()).isTrue();
        if (way.endsWith("lobby")) {
            table.peer(0).rematch();
            table.lobby(0).setReady(false);
            table.await("the lobby", () -> table.match(2).phase() == Match.Phase.LOBBY);
        }
        if (way.endsWith("load")) {
            table.peer(0).rematch();
            table.await("the draw", () -> table.match(2).phase() == Match.Phase.LOADING);
            table.play(150);
        }
        if (way.startsWith("leaves")) {
            table.match(0).close();
        }
        table.peer(0).crash();

        assertThat(table.await("the start", () -> table.match(2).isPlaying()))
                .isLessThan(ofSeconds(way.startsWith("leaves") ? 2 : 8));
        table.finishInAgreement(1, 2);
        assertThat(table.lobby(2).hostSeat()).isOne();
        assertThat(table.match(2).game().presentTicks).containsExactly(0, 120, 120);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aPlayerWhoComesLateStillJoinsTheOthers(int late) {
        finish(
                STAYING.withReady(false),
                IntStream.range(0, 3).filter(seat -> seat != late).toArray());
        table.play(20_000);

        assertThat(table.peer(late).rematch()).isTrue();
        table.await(
                "the lobby",
                () -> table.lobby(1).players().size() == 3
                        && table.lobby(late).players().equals(table.lobby(1).players())
                        && table.match(1).status(0).presence() == SeatStatus.Presence.PRESENT);
        table.peers.forEach(peer -> peer.match().lobby().setReady(true));

        table.finishInAgreement();
        assertThat(table.match(1).game().presentTicks).containsOnly(120);
    }

    @Test
    void aKickedPlayerStaysOutAndANewcomerComesIn() {
        table.sit(STAYING);
        table.sit(STAYING);
        table.sit(STAYING);
        table.start().play(300).lobby(0).kick(2);
        table.finishInAgreement(0, 1);
        assertThat(table.peer(2).rematch()).isFalse();
        table.peer(0).rematch();
        table.peer(1).rematch();
        table.lobby(0).setReady(false);

        table.peer(2).restart(table.peer(0));
        assertThat(table.awaitEnd(table.peer(2), Outcome.Kind.REFUSED)).contains("kicked");
        table.sit(STAYING);
        table.lobby(0).setReady(true);
        table.finishInAgreement(0, 1, 3);
    }

    @Test
    void aBotComesAlong() {
        table.sit(STAYING);
        table.sit(STAYING);
        table.match(0).addBot(Profile.named("Bot"), Table.fidget());
        table.finishInAgreement();

        assertThat(table.peers).allMatch(Node::rematch);

        table.finishInAgreement();
        assertThat(table.match(1).game().presentTicks).containsOnly(120);
    }

    @Test
    void thereIsNoneWithoutTheOptionBeforeTheEndAfterClosingOrTwice() {
        table.sit(STAYING);
        table.sit(STAYING);
        table.start();
        assertThat(table.match(0).rematch()).isEmpty();
        table.finishInAgreement();

        table.match(1).close();
        assertThat(table.match(1).rematch()).isEmpty();
        assertThat(table.match(2).rematch()).isEmpty();
        assertThat(table.match(0).rematch()).isPresent();
        assertThat(table.match(0).rematch()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aLockOutlastsTheMatchAndItsHostButLetsTheLateIn(int late) {
        Table<Tally> four = new Table<>(table.rules.withSeats(4), Tally::new, 60);
        IntStream.range(0, 3).forEach(unused -> four.sit(STAYING.withReady(false)));
        four.lobby(0).setLocked(true);
        four.lobby(0).start();
        four.peers.forEach(peer -> peer.match().lobby().setReady(true));
        four.finishInAgreement();
        IntStream.range(0, 3)
                .filter(seat -> seat != late)
                .forEach(seat -> four.peer(seat).rematch());

        Node<Tally> stranger = four.play(7000).knock(late == 0 ? 1 : 0, STAYING);
        four.peer(late).rematch();

        assertThat(four.play(2000).match(late).phase()).isEqualTo(Match.Phase.LOBBY);
        assertThat(stranger.match().outcome().map(Outcome::message))
                .get()
                .asString()
                .contains("locked");
    }

    @Test
    void theLastOneLeftWaitsForAnOpponent() {
        IntStream.range(0, 3).forEach(unused -> table.sit(STAYING));
        table.start().match(0).close();
        table.match(2).close();
        table.finishInAgreement(1);

        table.peer(1).rematch();

        assertThat(table.play(1000).match(1).phase()).isEqualTo(Match.Phase.LOBBY);
        table.lobby(1).start();
        table.finishInAgreement(1);
    }

    @ParameterizedTest
    @CsvSource({"2, false", "2, true", "3, false", "3, true"})
    void goingHomeAfterTheEndIsNoAbsenceToThoseStillFinishing(int players, boolean opensTheRematchFirst) {
        for (int seed = 1; seed <= 20; seed++) {
            LinkConditions poor = LinkConditions.roundTrip(ofMillis(60)).withLoss(0.2);
            Table<Tally> party = new Table<>(seed, table.rules.withSeats(players), Tally::new, poor);
            IntStream.range(0, players).forEach(unused -> party.sit(STAYING));
            party.start()
                    .await("the first to finish", () -> !party.peers.stream().allMatch(Node::isRunning));
            Node<Tally> first = party.peers.stream()
                    .filter(peer -> !peer.isRunning())
                    .findFirst()
                    .orElseThrow();

            if (opensTheRematchFirst) {
                first.rematch();
            }
            first.match().close();

            party.playToEnd();
            party.assertNobodyWasAbsent();
        }
    }

    private void finish(Options options, int... stayers) {
        IntStream.range(0, 3).forEach(unused -> table.sit(options));
        table.peers.forEach(peer -> peer.match().lobby().setReady(true));
        table.finishInAgreement();
        assertThat(IntStream.of(stayers).mapToObj(table::peer)).allMatch(Node::rematch);
    }
}
