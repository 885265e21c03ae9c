package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Outcome;
import dev.lightcone.internal.feed.Audience;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import dev.lightcone.net.internal.mesh.VirtualMatches.Program;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whole refereed and watched matches behind routers. */
class FeedRoutesTest {
    private final VirtualMatches matches = new VirtualMatches();

    @BeforeEach
    void admitSpectators() {
        matches.rules = matches.rules.withSpectators(20);
    }

    @Test
    void aRefereedPlayerGetsItsSeatBackAfterAnOutageAndAfterARestartElsewhere() {
        Destination referee = matches.referee();
        Way room = new Way.JoinRoom(referee, "red");
        Program host = matches.start(NONE, new Way.Refereed(referee, "red", key -> true, true), Password.NONE);
        Program guest = matches.start(SYMMETRIC, room, Password.NONE);
        matches.awaitPlaying(host, guest);
        Program atThePlayersPort = matches.watch(CONE, host.address());

        guest.machine().isOn = false;
        matches.run(7000);
        assertThat(host.playsWith(guest)).isFalse();
        guest.machine().rebootRouter();
        guest.machine().isOn = true;
        matches.awaitPlaying(host, guest);

        matches.kill(guest);
        Program again = matches.start(matches.internet.machine(CONE), room, Password.NONE, guest.signer());
        matches.awaitPlaying(host, again);
        assertThat(again.match().seat()).isEqualTo(guest.match().seat());
        assertKeepUp(List.of(again, atThePlayersPort), host);
    }

    @Test
    void aTreeInARelaysRoomOutlivesTheHost() {
        Destination relay = matches.relay();
        Way room = new Way.JoinRoom(relay, "red");
        matches.players = 3;
        Program host = matches.start(SYMMETRIC, new Way.HostInRoom(relay, "red"), Password.NONE);
        Program guest = matches.start(SYMMETRIC, room, Password.NONE);
        matches.awaitPlaying(host, guest, matches.start(SYMMETRIC, room, Password.NONE));
        List<Program> spectators = watch(SYMMETRIC, room);
        assertKeepUp(spectators, host);

        matches.kill(host);
        matches.run(5000);

        assertKeepUp(spectators, guest);
    }

    @Test
    void aTreeBehindHomeRoutersOutlivesItsFirstSpectators() {
        Program host = matches.host(Password.NONE);
        matches.awaitPlaying(host, matches.start(CONE, host.address(), Password.NONE));
        List<Program> first = watch(CONE, host.address());
        assertKeepUp(first, host);
        List<Program> later = watch(CONE, host.address());
        assertKeepUp(later, host);

        first.forEach(matches::kill);
        matches.run(5000);

        assertKeepUp(later, host);
    }

    @Test
    void spectatorsThatCannotMeetEachOtherAreToldSoAndTheFirstOnesWatchOn() {
        Program host = matches.host(Password.NONE);
        matches.awaitPlaying(host, matches.start(CONE, host.address(), Password.NONE));
        List<Program> spectators = watch(SYMMETRIC, host.address());

        matches.await(() ->
                spectators.stream().anyMatch(spectator -> !spectator.match().isOpen()));

        assertThat(spectators)
                .filteredOn(spectator -> !spectator.match().isOpen())
                .allMatch(spectator -> spectator.match().outcome().orElseThrow().kind() == Outcome.Kind.UNREACHABLE);
        assertThat(spectators)
                .filteredOn(spectator -> spectator.match().isPlaying())
                .hasSize(Audience.MOST_FED_BY_A_PEER);
    }

    private List<Program> watch(Nat nat, Way way) {
        return Stream.generate(() -> matches.watch(nat, way))
                .limit(Audience.MOST_FED_BY_A_PEER + 2)
                .toList();
    }

    private void assertKeepUp(List<Program> followers, Program player) {
        long tick = player.match().tick() + 5;
        matches.await(
                () -> followers.stream().allMatch(follower -> follower.match().tick() > tick));
        assertThat(followers).allMatch(follower -> follower.match().isPlaying());
    }
}
