package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The host runs the lobby. */
class RoomTest {
    private static final Options UNREADY = Options.defaults().withReady(false);

    private final Table<Tally> table = new Table<>(Table.RULES.withSeats(4).withLength(300), Tally::new, 60);

    @Test
    void anIdleStrangerIsKickedAndCannotComeBackBeforeOrAfterTheStart() {
        table.sit(Options.defaults().withPlayers(2));
        Node<Tally> idler = table.sit(UNREADY);
        table.sit(UNREADY);
        table.play(200);
        assertThat(table.lobby(0).isAwaited(1)).isTrue();
        assertThat(table.lobby(0).timeLeft()).isEmpty();

        assertThat(table.lobby(0).kick(1)).isTrue();
        assertThat(table.awaitEnd(idler, Outcome.Kind.REFUSED)).contains("kicked");
        idler.restart(table.peer(0));
        assertThat(table.awaitEnd(idler, Outcome.Kind.REFUSED)).contains("kicked");

        table.lobby(2).setReady(true);
        table.await("the start", () -> table.match(2).isPlaying());
        idler.restart(table.peer(2));
        assertThat(table.awaitEnd(idler, Outcome.Kind.REFUSED)).contains("kicked");
        table.finishInAgreement(0, 2);
        assertThat(table.match(0).game().presentTicks).containsExactly(300, 300, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whoeverIsSentAwayLearnsWhyThoughTheNoticeIsLost(boolean isKicked) {
        table.sit(UNREADY);
        Node<Tally> guest = table.sit(UNREADY);
        table.isolate(1);

        assertThat(isKicked ? table.lobby(0).kick(1) : table.lobby(0).free(1)).isTrue();
        table.play(8000).network.heal();

        assertThat(table.awaitEnd(guest, Outcome.Kind.REFUSED))
                .contains(isKicked ? "kicked" : "taken this player's seat away");
    }

    @Test
    void aPlayerWhoseSeatWasFreedMayJoinAgain() {
        table.sit(UNREADY);
        Node<Tally> guest = table.sit(Options.defaults());
        table.lobby(0).free(1);
        table.awaitEnd(guest, Outcome.Kind.REFUSED);

        guest.restart(table.peer(0));
        table.lobby(0).setReady(true);

        table.start().finishInAgreement();
    }

    @Test
    void onlyTheHostRunsTheRoomAndItCannotKickItselfOrNobody() {
        table.sit(UNREADY);
        Lobby guest = table.sit(UNREADY).match().lobby();

        assertThatIllegalStateException().isThrownBy(() -> guest.kick(0));
        assertThatIllegalStateException().isThrownBy(() -> guest.free(0));
        assertThatIllegalStateException().isThrownBy(() -> guest.swap(0, 1));
        assertThatIllegalStateException().isThrownBy(() -> guest.setLocked(true));
        assertThatIllegalArgumentException().isThrownBy(() -> table.lobby(0).swap(0, 4));
        assertThat(List.of(-1, 0, 2, 64)).noneMatch(table.lobby(0)::kick);
    }

    @Test
    void aLockKeepsNewcomersOutUntilItIsLifted() {
        table.sit(UNREADY);
        table.sit(Options.defaults());
        table.lobby(0).setLocked(true);

        assertThat(table.awaitEnd(table.knock(0, Options.defaults()), Outcome.Kind.REFUSED))
                .contains("locked");
        assertThat(table.play(200).lobby(1).isLocked()).isTrue();

        table.lobby(0).setLocked(false);
        table.lobby(0).setReady(true);
        table.start().finishInAgreement();
    }

    @Test
    void aLockOutlastsTheStartButLetsAPlayerReturn() {
        table.sit(UNREADY.withPlayers(2));
        table.sit(Options.defaults());
        table.lobby(0).setLocked(true);
        table.lobby(0).setReady(true);
        table.start(2);

        assertThat(table.awaitEnd(table.knock(1, Options.defaults()), Outcome.Kind.REFUSED))
                .contains("locked");
        table.peer(1).restart(table.peer(0));
        table.finishInAgreement();
    }

    @Test
    void theHostArrangesTheSeatsAndALateJoinerTakesTheGap() {
        table.sit(UNREADY.withPlayers(2).withProfile(Profile.named("Ada")));
        table.sit(Options.defaults().withProfile(Profile.named("Bo")));
        table.lobby(0).swap(0, 3);
        table.lobby(0).swap(1, 0);
        table.lobby(0).setReady(true);
        table.start(2);

        assertThat(table.peers).extracting(peer -> peer.match().seat()).containsExactly(3, 0);
        assertThat(table.lobby(1).hostSeat()).isEqualTo(3);
        assertThat(table.lobby(1).players()).extracting(Profile::name).containsExactly("Bo", "", "", "Ada");
        assertThat(table.match(1).setup().profile(3).name()).isEqualTo("Ada");
        assertThat(table.match(1).status(1).presence()).isEqualTo(SeatStatus.Presence.FREE);

        assertThat(table.sit(Options.defaults()).match().seat()).isOne();
        table.finishInAgreement();
    }

    @Test
    void everyPeerSeesOneFingerprintForASeatInTheLobbyAndTheMatch() {
        table.sit(UNREADY.withPlayers(2));
        table.sit(Options.defaults());
        String fingerprint = table.match(0).status(1).fingerprint();
        assertThat(fingerprint)
                .matches("[0-9a-f]{32}")
                .isEqualTo(table.match(1).status(1).fingerprint())
                .isNotEqualTo(table.match(1).status(0).fingerprint());

        table.lobby(0).setReady(true);
        table.start(2).sit(Options.defaults());

        assertThat(table.match(2).status(1).fingerprint()).isEqualTo(fingerprint);
        assertThat(table.match(2).status(3).fingerprint()).isEmpty();
    }

    @Test
    void aGuestWhoseLineIsDownSeesTheWaitAndComesBackByItself() {
        table.sit(UNREADY.withPlayers(2));
        table.sit(Options.defaults());
        table.lobby(0).setLocked(true);
        table.isolate(1);
        table.play(6000);

        assertThat(table.lobby(0).players()).hasSize(1);
        assertThat(table.lobby(1).isAwaited(0)).isTrue();
        assertThat(table.lobby(1).timeLeft().orElseThrow()).isBetween(ofSeconds(8), ofMillis(9100));

        table.network.heal();
        table.lobby(0).setReady(true);
        table.finishInAgreement();
        assertThat(table.events(1, MatchEvent.Type.WARNING))
                .extracting(MatchEvent::reason)
                .containsExactly(MatchEvent.Reason.DROPPED_FROM_LOBBY);
    }

    @Test
    void aGuestWhosePlaceWasTakenMeanwhileIsToldSo() {
        table.sit(UNREADY.withLobbyTimeout(ofSeconds(2)));
        IntStream.range(1, 4).forEach(unused -> table.sit(Options.defaults()));
        table.isolate(1);
        table.play(2500).sit(Options.defaults());
        table.network.heal();

        assertThat(table.awaitEnd(table.peer(1), Outcome.Kind.REFUSED)).contains("silent for too long", "full");
    }

    @ParameterizedTest
    @ValueSource(strings = {"timeout", "start", "kick"})
    void theWaitForAGuestThatCrashedWhileLoadingIsSeenSetAndEnded(String way) {
        table.sit(UNREADY.withPlayers(2).withLoadTimeout(ofSeconds(20)));
        table.sit(Options.defaults());
        table.sit(PeerProgram.of(
                table.rules,
                setup -> {
                    table.peer(2).crash();
                    return new Tally(setup);
                },
                Options.defaults()));
        table.lobby(0).setReady(true);
        table.play(8000);

        for (int viewer = 0; viewer < 2; viewer++) {
            assertThat(table.match(viewer).phase()).isEqualTo(Match.Phase.LOADING);
            assertThat(IntStream.range(0, 4).filter(table.lobby(viewer)::isAwaited))
                    .containsExactly(2);
            assertThat(table.lobby(viewer).timeLeft().orElseThrow()).isBetween(ofSeconds(12), ofSeconds(13));
        }
        if (way.equals("start")) {
            table.lobby(0).start();
        } else if (way.equals("kick")) {
            table.lobby(0).kick(2);
        }

        Duration waited = table.await("the start", () -> table.match(1).isPlaying());
        assertThat(waited.toSeconds()).isBetween(way.equals("timeout") ? 12L : 0L, way.equals("timeout") ? 14L : 1L);
        assertThat(table.lobby(1).timeLeft()).isEmpty();
        table.finishInAgreement(0, 1);
    }

    @Test
    void aGuestThatLoadsForTooLongIsToldWhenItPollsAgain() {
        table.sit(UNREADY.withPlayers(2).withLoadTimeout(ofSeconds(5)));
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        table.lobby(0).setReady(true);
        table.await("the draw", () -> Peer.logs(table.match(2)) != null);
        table.peer(2).sleep(ofSeconds(7));

        assertThat(table.awaitEnd(table.peer(2), Outcome.Kind.REFUSED)).contains("stopped waiting for this peer");
        table.finishInAgreement(0, 1);
    }

    @Test
    void aGameMayRepeatItsChoicesInEveryFrame() {
        IntStream.range(0, 4).forEach(unused -> table.sit(UNREADY));

        table.await("the start", () -> {
            for (int seat = 0; seat < 4; seat++) {
                table.lobby(seat).setProfile(Profile.named("P" + seat));
                table.lobby(seat).setReady(true);
            }
            return table.match(3).isPlaying();
        });

        table.finishInAgreement();
    }
}
