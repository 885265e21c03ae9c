package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import dev.lightcone.net.internal.referee.LinkLimits;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefereeLinkTest {
    private static final LinkLimits ROOMY = LinkLimits.forRooms(200, 16);

    private final Party party = new Party(1);
    private final Machine server = party.internet.machine(NONE);
    private final Signer identity = party.identity();
    private EchoingReferee referee = party.referee(server, identity, ROOMY);

    @Test
    void aGuestThatNamesOnlyTheRoomFindsOutThatARefereeHasIt() {
        Player guest = party.start(SYMMETRIC, new Way.JoinRoom(server.destination(), "red"));

        awaitEcho(guest);

        assertThat(guest.transport.key(guest.transport.referee())).isEqualTo(identity.key());
        assertThat(guest.transport.contact()).isEqualTo(Transport.NO_LINK);
        assertThat(guest.transport.roomSecret()).isEqualTo(new byte[32]);
        assertThat(guest.failures).isEmpty();
        assertThat(party.machine(guest).streams).isEmpty();
    }

    @Test
    void eachWhoExpectsSomethingElseAtAnAddressIsToldWhatIsThere() {
        Machine relay = party.internet.machine(NONE);
        party.relay(relay);
        Player forRelay = party.start(CONE, new Way.HostInRoom(server.destination(), "red"));
        Player forPeer = party.start(CONE, new Way.Join(server.destination()));
        Player forReferee = party.start(CONE, new Way.Refereed(relay.destination(), "red", key -> true, true));
        Player pinning = party.start(CONE, new Way.Refereed(relay.destination(), "red", identity.key()::equals, false));

        party.run(500);

        assertThat(forRelay.failures).singleElement().asString().contains("REFUSED", "is a referee, not a relay");
        assertThat(forPeer.failures).singleElement().asString().contains("is a referee. Name the room");
        assertThat(forReferee.failures).singleElement().asString().contains("is a relay, not a referee");
        assertThat(pinning.failures).singleElement().asString().contains("is a relay", "referee's key");
    }

    @Test
    void aRefereeWithAnotherKeyThanThePinnedOneIsNamedAndHearsNothing() {
        Player guest = party.start(
                CONE,
                new Way.Refereed(server.destination(), "red", party.identity().key()::equals, false));

        party.run(1000);

        assertThat(guest.failures)
                .singleElement()
                .asString()
                .contains(identity.key().fingerprint(), "not the pinned one");
        assertThat(guest.transport.referee()).isEqualTo(Transport.NO_LINK);
        assertThat(referee.packets).isZero();
    }

    @Test
    void theFirstKeyIsKeptForTheWholeMatch() {
        Player host = awaitEcho(host("red"));
        EchoingReferee impostor = party.referee(server, party.identity(), ROOMY);
        party.run(4000);
        assertThat(impostor.packets).isZero();
        assertThat(host.failures).isEmpty();

        referee = party.referee(server, identity, ROOMY);
        awaitEcho(host);
    }

    @Test
    void theLinkOutlastsALongOutageAndANewAddress() {
        Player host = awaitEcho(host("red"));
        int link = referee.transport.link(host.key());

        party.machine(host).rebootRouter();
        party.run(100);
        awaitEcho(host);
        party.machine(host).isOn = false;
        party.run(20_000);
        party.machine(host).rebootRouter();
        party.machine(host).isOn = true;
        awaitEcho(host);
        assertThat(referee.transport.link(host.key())).isEqualTo(link);

        party.machine(host).isOn = false;
        party.run(100);
        referee.transport.release(link);
        party.run(20_000);
        party.machine(host).isOn = true;
        awaitEcho(host);
        assertThat(host.failures).isEmpty();
    }

    @Test
    void aPasswordGivesOneSecretPerRoomAndReferee() {
        Machine other = party.internet.machine(NONE);
        party.referee(other, party.identity(), ROOMY);
        party.password = "sesame";
        Player host = host("red");
        Player guest = party.start(CONE, new Way.JoinRoom(server.destination(), "red"));
        Player nextDoor = host("blue");
        Player elsewhere = party.start(CONE, new Way.JoinRoom(other.destination(), "red"));
        party.run(1000);

        assertThat(host.transport.roomSecret())
                .isEqualTo(guest.transport.roomSecret())
                .isNotEqualTo(new byte[32])
                .isNotEqualTo(requireNonNull(nextDoor.transport.roomSecret()))
                .isNotEqualTo(requireNonNull(elsewhere.transport.roomSecret()));
        assertThat(party.stretches).isEqualTo(4);
    }

    @Test
    void aRefereedPlayerTakesSpectatorsWithThePasswordAtItsOwnPort() {
        party.password = "sesame";
        Player host = awaitEcho(party.start(NONE, new Way.Refereed(server.destination(), "red", key -> true, true)));
        Player spectator = party.watch(CONE, party.through(host));
        party.password = null;
        Player stranger = party.watch(CONE, party.through(host));

        party.await(2000, () -> host.hears(spectator));
        assertThat(stranger.failures).singleElement().asString().contains("needs a password");
    }

    @Test
    void spectatorsMeetWhereTheRefereeSeesThemAndThenLeaveItInPeace() {
        Player one = awaitEcho(party.watch(CONE, new Way.JoinRoom(server.destination(), "red")));
        Player other = awaitEcho(party.watch(CONE, new Way.JoinRoom(server.destination(), "red")));
        one.targets = List.of(
                one.transport.meet(other.key(), referee.transport.whereabouts(referee.transport.link(other.key()))));
        other.targets = List.of(
                other.transport.meet(one.key(), referee.transport.whereabouts(referee.transport.link(one.key()))));
        party.await(1000, () -> one.hears(other) && other.hears(one));
        referee.transport.release(referee.transport.link(one.key()));
        referee.transport.release(referee.transport.link(other.key()));

        party.run(9000);
        long sentBytes = server.sentBytes;
        party.run(9000);
        assertThat(server.sentBytes).isEqualTo(sentBytes);

        one.targets = List.of(one.transport.meet(identity.key(), new byte[0]));
        awaitEcho(one);
    }

    @Test
    void pastItsLimitOfLinksANewcomerIsRefusedUntilOneIsReleased() {
        referee = party.referee(server, identity, new LinkLimits(3, 1));
        List<Player> players = Stream.generate(() -> host("red")).limit(3).toList();
        party.await(1000, () -> players.stream().allMatch(player -> player.from(referee.key).ticks > 0));

        Player late = host("red");
        party.await(500, () -> !late.failures.isEmpty());
        assertThat(late.failures).singleElement().asString().contains("REFUSED", "is full");
        assertThat(players).allMatch(player -> player.failures.isEmpty());

        party.kill(late);
        party.kill(players.get(0));
        party.run(200);
        referee.transport.release(referee.transport.link(players.get(0).key()));
        awaitEcho(host("red"));
    }

    @Test
    void oneAddressHasALimitOfItsOwn() {
        referee = party.referee(server, identity, new LinkLimits(10, 1));
        Player first = awaitEcho(host("red"));
        party.running.remove(first);

        Player second = party.start(party.machine(first), way("red"), party.identity());

        party.await(1000, () -> !second.failures.isEmpty());
        awaitEcho(host("red"));
    }

    @Test
    void aFloodOnOneLinkIsCutToItsRate() {
        Player host = awaitEcho(host("red"));
        host.targets = Collections.nCopies(100, host.transport.referee());
        referee.packets = 0;

        party.run(2000);

        assertThat(referee.packets).isBetween(2 * 2000, 2 * 2000 + 500);
        assertThat(referee.transport.rejectedPackets()).isGreaterThan(7000);
    }

    private Way way(String room) {
        return new Way.Refereed(server.destination(), room, key -> true, true);
    }

    private Player host(String room) {
        return party.start(SYMMETRIC, way(room));
    }

    private Player awaitEcho(Player player) {
        int before = player.from(referee.key).ticks;
        party.await(2000, () -> player.from(referee.key).ticks > before + 10);
        return player;
    }
}
