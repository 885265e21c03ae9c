package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import dev.lightcone.net.internal.relay.RelayNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoomTest {
    private final Party party = new Party(1);
    private final Machine server = party.internet.machine(NONE);
    private final RelayNode relay = party.relay(server);

    @Test
    void peersBehindSymmetricNatsPlayThroughTheRelayWhichCannotReadThem() {
        List<byte[]> seen = new ArrayList<>();
        party.internet.tap = datagram -> seen.add(datagram.bytes());
        host(SYMMETRIC, "red");
        guest(SYMMETRIC, "red");
        guest(SYMMETRIC, "red");
        party.seatAll();
        party.run(2000);

        assertThat(party.longestGapMs()).isLessThan(20);
        assertThat(relay.forwarder().packets()).isGreaterThan(6 * 120);
        assertThat(seen).noneMatch(bytes -> new String(bytes, US_ASCII).contains("secret move"));
    }

    @Test
    void peersBehindConeNatsOnlyMeetAtTheRelay() {
        host(CONE, "red");
        guest(CONE, "red");
        party.seatAll();
        long forwarded = relay.forwarder().packets();
        party.run(2000);
        assertThat(relay.forwarder().packets()).isEqualTo(forwarded);

        relay.close();
        party.run(5000);
        assertThat(party.longestGapMs()).isLessThan(20);
    }

    @Test
    void aGuestMayArriveBeforeTheHost() {
        Player guest = guest(SYMMETRIC, "red");
        party.run(8000);
        Player host = host(SYMMETRIC, "red");

        party.await(600, () -> host.hears(guest));
        assertThat(guest.failures).isEmpty();
    }

    @Test
    void aGuestMayArriveJustAfterTheHostWasKilled() {
        Player host = host(SYMMETRIC, "red");
        Player seated = guest(SYMMETRIC, "red");
        party.seatAll();
        party.kill(host);
        Player late = guest(SYMMETRIC, "red");

        party.await(1600, () -> seated.hears(late));
    }

    @Test
    void theMatchResumesWhenTheRelayRestarts() {
        host(SYMMETRIC, "red");
        guest(SYMMETRIC, "red");
        party.seatAll();
        party.relay(server);
        party.run(5000);

        assertThat(party.longestGapMs()).isLessThan(2000);
    }

    @Test
    void aLobbySurvivesTheRelaysRestart() {
        Player host = host(SYMMETRIC, "red");
        Player guest = guest(SYMMETRIC, "red");
        party.await(1000, () -> host.hears(guest));
        host.seatAsNewcomer(guest);
        party.relay(server);
        party.run(3000);

        assertThat(party.isMeshed()).isTrue();
    }

    @Test
    void nothingIsForwardedFromOneRoomToAnother() {
        Player red = host(SYMMETRIC, "red");
        Player blue = host(SYMMETRIC, "blue");
        party.run(500);
        Player.seatTogether(party.running);
        party.run(2000);

        assertThat(relay.rooms().count()).isEqualTo(2);
        assertThat(relay.forwarder().packets()).isZero();
        assertThat(relay.forwarder().dropped()).isPositive();
        assertThat(red.hears(blue)).isFalse();
    }

    @Test
    void aSecondHostIsToldThatTheRoomIsTaken() {
        Player first = host(CONE, "red");
        party.run(500);
        Player second = host(CONE, "red");
        party.run(4000);

        assertThat(second.failures)
                .singleElement()
                .asString()
                .startsWith("REFUSED")
                .contains("\"red\"", "already has a match");
        assertThat(first.failures).isEmpty();
    }

    @Test
    void aNewHostGetsTheRoomOfOneThatWasJustKilled() {
        Player first = host(CONE, "red");
        party.run(500);
        party.kill(first);
        Player second = host(CONE, "red");
        Player guest = guest(CONE, "red");
        party.run(4000);

        assertThat(second.failures).isEmpty();
        assertThat(second.hears(guest)).isTrue();
    }

    @Test
    void aRoomGoesWhenItsPeersHaveLeftOrFallenSilent() {
        Player host = host(CONE, "red");
        Player guest = guest(CONE, "red");
        party.seatAll();
        host.transport.close();
        party.kill(guest);
        party.run(200);
        assertThat(relay.rooms().peers()).isEqualTo(1);

        party.run(10_000);
        assertThat(relay.rooms().count()).isZero();
    }

    @Test
    void aWrongPasswordIsRefusedThroughTheRelay() {
        host(SYMMETRIC, "red");
        party.password = "sesame";
        Player guest = guest(SYMMETRIC, "red");
        party.run(1000);

        assertThat(guest.failures).singleElement().asString().contains("room \"red\"", "has no password");
    }

    @Test
    void mistakingARelayForAPeerOrAPeerForARelayIsExplained() {
        Player peer = party.start(NONE, new Way.Host());
        Player withoutRoom = party.start(CONE, new Way.Join(server.destination()));
        Player withRoom = party.start(CONE, new Way.JoinRoom(party.machine(peer).destination(), "red"));
        party.run(500);

        assertThat(withoutRoom.failures).singleElement().asString().contains("is a relay");
        assertThat(withRoom.failures).singleElement().asString().contains("not a relay");
    }

    private Player host(Nat nat, String room) {
        return party.start(nat, new Way.HostInRoom(server.destination(), room));
    }

    private Player guest(Nat nat, String room) {
        return party.start(nat, new Way.JoinRoom(server.destination(), room));
    }
}
