package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.transport.WhereaboutsEncoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.invitation.InvitationText;
import dev.lightcone.net.internal.invitation.Pin;
import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class MeetingTest {
    private final Party party = new Party(1);

    @Test
    void twoSpectatorsBehindRoutersMeetWithThePasswordAndOutliveTheirSource() {
        party.password = "sesame";
        Player host = party.start(NONE, new Way.Host());
        Player one = heardBy(host, party.watch(CONE, party.through(host)));
        Player other = heardBy(host, party.watch(CONE, party.through(host)));

        introduce(host, one, other);
        party.kill(host);
        party.run(30_000);

        assertThat(one.hears(other) && other.hears(one)).isTrue();
        assertThat(party.stretches).isEqualTo(2);
        assertThat(party.machine(one).streams).isEmpty();
    }

    @Test
    void aSpectatorAloneMeetsAPlayerThatItCanReach() {
        List<Player> players = party.match(NONE);
        Player host = players.get(0);
        Player guest = players.get(1);
        Player spectator = heardBy(host, party.watch(SYMMETRIC, party.through(host)));
        byte[] whereabouts = host.transport.whereabouts(host.linkTo(guest));
        party.kill(host);

        spectator.targets = List.of(spectator.transport.meet(guest.key(), whereabouts));

        party.await(500, () -> guest.hears(spectator));
    }

    @Test
    void inARelaysRoomSpectatorsMeetThroughItButAreNobodysContact() {
        Machine server = party.internet.machine(NONE);
        party.relay(server);
        Way room = new Way.JoinRoom(server.destination(), "red");
        Player host = party.start(SYMMETRIC, new Way.HostInRoom(server.destination(), "red"));
        Player one = heardBy(host, party.watch(SYMMETRIC, room));
        Player other = heardBy(host, party.watch(SYMMETRIC, room));
        introduce(host, one, other);
        assertThat(InvitationText.read(one.transport.invitation().orElseThrow()).pin())
                .isEqualTo(Pin.of(host.key()));

        party.kill(host);
        party.run(2000);
        Player guest = party.start(SYMMETRIC, room);
        party.run(2000);

        assertThat(guest.transport.contact()).isEqualTo(Transport.NO_LINK);
        assertThat(one.hears(other)).isTrue();
    }

    @Test
    void aSpectatorsInvitationLeadsToItAndItsGuestAdmitsThoseWithThePassword() {
        party.password = "sesame";
        Player host = party.start(NONE, new Way.Host());
        Player first = heardBy(host, party.watch(NONE, party.through(host)));
        party.run(200);
        Invitation invitation = InvitationText.read(first.transport.invitation().orElseThrow());
        Way invited = new Way.Invited(invitation, List.of(party.machine(first).destination()));

        Player second = heardBy(first, party.watch(NONE, invited, Password.ofInvited(invitation.secret())));
        Player third = heardBy(second, party.watch(CONE, party.through(second)));

        assertThat(third.failures).isEmpty();
    }

    @Test
    void aReleasedContactIsLeftAloneUntilItIsAskedForAgain() {
        Player host = party.start(NONE, new Way.Host());
        Player spectator = heardBy(host, party.watch(CONE, party.through(host)));
        spectator.targets = List.of();
        spectator.transport.release(spectator.transport.contact());
        party.run(100);
        host.transport.release(host.from(spectator).link);
        party.run(500);
        long sentBytes = party.machine(spectator).sentBytes;

        party.run(20_000);
        assertThat(party.machine(spectator).sentBytes).isEqualTo(sentBytes);

        spectator.targets = null;
        heardBy(host, spectator);
    }

    @Test
    void playersWhoLoseEachOtherAreNotRoutedThroughASpectatorThatReachesBoth() {
        List<Player> players = party.match(NONE);
        Player host = players.get(0);
        Player guest = players.get(1);
        Player spectator = heardBy(host, party.watch(NONE, party.through(host)));
        int toGuest = spectator.transport.meet(guest.key(), host.transport.whereabouts(host.linkTo(guest)));
        spectator.targets = List.of(spectator.transport.contact(), toGuest);
        heardBy(guest, spectator);
        guest.transport.meet(spectator.key(), new byte[0]);

        party.internet.block(party.machine(host), party.machine(guest));
        party.internet.block(party.machine(guest), party.machine(host));
        party.run(5000);

        assertThat(host.hears(guest) || guest.hears(host)).isFalse();
        assertThat(host.hears(spectator) && guest.hears(spectator)).isTrue();
    }

    @Test
    void meetingsLeaveALinkForEverySeat() {
        Player host = party.start(NONE, new Way.Host());

        long met = IntStream.range(0, Transport.MAX_LINKS)
                .map(i -> host.transport.meet(party.identity().key(), new byte[0]))
                .filter(link -> link != Transport.NO_LINK)
                .count();

        assertThat(met).isEqualTo(Links.MAX_NEWCOMERS);
        for (int seat = 1; seat < Limits.SEATS; seat++) {
            assertThat(host.transport.link(party.identity().key())).isNotEqualTo(Transport.NO_LINK);
        }
    }

    @Test
    void falseWhereaboutsDrawAFewHellosAndThenNothing() {
        Player spectator = party.start(NONE, new Way.Host());
        Machine bystander = party.internet.machine(NONE);
        List<Long> times = new ArrayList<>();
        party.internet.tap = datagram -> times.add(party.internet.nowNs());

        for (int i = 0; i < Links.MAX_NEWCOMERS; i++) {
            spectator.transport.meet(
                    party.identity().key(), at(bystander.address().getAddress().getAddress(), 7777));
        }
        party.run(30_000);

        assertThat(times)
                .hasSizeBetween(1, 25 * 10 + 12)
                .allMatch(ns -> ns <= Meetings.EFFORT_NS + MILLISECONDS.toNanos(10));
    }

    @Test
    void whereaboutsThatNameNoSingleMachineAreNotDialled() {
        Player spectator = party.start(NONE, new Way.Host());
        byte[] name = Arrays.copyOf(at(new byte[4], 0), WhereaboutsEncoder.BLOCK_LENGTH + 9);
        System.arraycopy("localhost".getBytes(US_ASCII), 0, name, WhereaboutsEncoder.BLOCK_LENGTH, 9);

        for (byte[] whereabouts : List.of(
                new byte[0],
                new byte[5],
                new byte[Transport.MAX_WHEREABOUTS_BYTES],
                name,
                at(new byte[4], 7777),
                at(new byte[] {-1, -1, -1, -1}, 7777),
                at(new byte[] {(byte) 224, 0, 0, 1}, 7777))) {
            assertThat(spectator.transport.meet(party.identity().key(), whereabouts))
                    .isNotEqualTo(Transport.NO_LINK);
        }
        party.run(1000);

        assertThat(party.machine(spectator).sentBytes).isZero();
    }

    private static byte[] at(byte[] ipv4, int port) {
        byte[] mapped = ByteBuffer.allocate(16).putInt(8, 0xFFFF).put(12, ipv4).array();
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[WhereaboutsEncoder.BLOCK_LENGTH]);
        new WhereaboutsEncoder()
                .wrap(buffer, 0)
                .putAddress(mapped, 0, mapped.length)
                .port(port);
        return buffer.byteArray();
    }

    private Player heardBy(Player source, Player spectator) {
        party.await(3000, () -> source.hears(spectator));
        return spectator;
    }

    private void introduce(Player source, Player one, Player other) {
        one.targets = List.of(one.transport.meet(other.key(), source.transport.whereabouts(source.from(other).link)));
        other.targets = List.of(other.transport.meet(one.key(), source.transport.whereabouts(source.from(one).link)));
        party.await(1000, () -> one.hears(other) && other.hears(one));
    }
}
