package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.LightconeException;
import dev.lightcone.Match;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole refereed matches through the public entry points, on loopback. */
@Timeout(60)
class RefereeTest {
    private final Rules rules =
            Rules.realTime("tally/1", 120).withLength(60).withSpectators(1).withRevealTimeout(Duration.ofSeconds(20));
    private final List<String> games = List.of(rules.gameId());
    private final Options options = Options.defaults();
    private final Network network = Network.defaults().withBindAddress("127.0.0.1");
    private final Network inRoom = network.withRoom("red");

    @Test
    void aMatchWithAPasswordABotAndASpectatorLeavesASignedReplay(@TempDir Path folder) throws IOException {
        Path identityFile = folder.resolve("referee.key");
        Path replays = folder.resolve("replays");
        RefereeSettings settings = RefereeSettings.defaults()
                .withIdentity(Identity.loadOrCreate(identityFile))
                .withReplayFolder(replays);
        try (Referee referee = Referee.open("127.0.0.1", 0, settings);
                Loopback loopback = new Loopback(referee::poll)) {
            String address = "127.0.0.1:" + referee.port();
            Network hosting = inRoom.withReferee(address)
                    .withRefereeKey(referee.fingerprint())
                    .withPassword("sesame");
            Match<Tally> host =
                    loopback.add(Lightcone.host(hosting, rules.withSeats(3), Tally::new, options.withPlayers(3)));
            assertThat(host.addBot(Profile.named("Bot"), bot -> {})).isTrue();
            loopback.await(() -> host.invitation().isPresent());
            Match<Tally> spectator =
                    loopback.add(Lightcone.watch(host.invitation().orElseThrow(), network, games, Tally::new, options));
            Match<Tally> stranger = loopback.add(Lightcone.join(address, inRoom, games, Tally::new, options));
            assertThat(loopback.awaitEnd(stranger)).contains("REFUSED", "password");
            loopback.await(() -> spectator.phase() == Match.Phase.LOBBY);

            Match<Tally> guest =
                    loopback.add(Lightcone.join(address, inRoom.withPassword("sesame"), games, Tally::new, options));

            loopback.assertFinishAlike();
            assertThat(guest.referee()).contains(referee.fingerprint());
            assertThat(guest.game().sum).as("more than one seat's input").isGreaterThan(60);
            assertThat(referee.closedTicks()).isGreaterThanOrEqualTo(60);
        }

        try (Stream<Path> files = Files.list(replays);
                Replay<Tally> replay = Replay.open(files.findFirst().orElseThrow(), rules.gameId(), Tally::new)) {
            assertThat(replay.signature().orElseThrow().signer())
                    .isEqualTo(Identity.loadOrCreate(identityFile).fingerprint());
        }
    }

    @Test
    void aRoomPastTheLimitAndAWrongPinAreRefusedWhileAnInvitedGuestPlays() {
        try (Referee referee =
                        Referee.open("127.0.0.1", 0, RefereeSettings.defaults().withMaxRooms(1));
                Loopback loopback = new Loopback(referee::poll)) {
            Network hosting = inRoom.withReferee("127.0.0.1:" + referee.port());
            Match<Tally> host = loopback.add(Lightcone.host(hosting.withInvitedOnly(true), rules, Tally::new, options));
            loopback.await(() -> referee.rooms() == 1);
            String invitation = host.invitation().orElseThrow();

            Match<Tally> second = loopback.add(Lightcone.host(hosting.withRoom("blue"), rules, Tally::new, options));
            Network pinning = network.withRefereeKey("0".repeat(32));
            Match<Tally> wary = loopback.add(Lightcone.join(invitation, pinning, games, Tally::new, options));
            assertThat(loopback.awaitEnd(second)).contains("REFUSED");
            assertThat(loopback.awaitEnd(wary)).contains("REFUSED", referee.fingerprint());
            assertThat(referee.refusedRooms()).isPositive();

            loopback.add(Lightcone.join(invitation, network, games, Tally::new, options));
            loopback.assertFinishAlike();
        }
    }

    @Test
    void settingsThatCannotWorkAreRefusedWhereTheyAreGiven(@TempDir Path folder) throws IOException {
        Network pinned = network.withRefereeKey("AB".repeat(16));
        assertThat(pinned.refereeKey()).contains("ab".repeat(16));
        Map.of(
                        network.withReferee("127.0.0.1"),
                        "give a room",
                        inRoom.withReferee("127.0.0.1").withRelay("127.0.0.1"),
                        "not both",
                        pinned,
                        "that referee's address")
                .forEach((unsound, advice) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> Lightcone.host(unsound, rules, Tally::new, options))
                        .withMessageContaining(advice));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Lightcone.join("127.0.0.1", pinned, games, Tally::new, options))
                .withMessageContaining("name the room");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> network.withRefereeKey("abcd"))
                .withMessageContaining("32 hex digits");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RefereeSettings.defaults().withMaxRooms(0));

        RefereeSettings blocked = RefereeSettings.defaults().withReplayFolder(Files.createFile(folder.resolve("file")));
        assertThatThrownBy(() -> Referee.open("127.0.0.1", 0, blocked))
                .isInstanceOf(LightconeException.class)
                .hasMessageContaining("Can't write replays");
    }
}
