package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.HeadDecoder;
import dev.lightcone.internal.codecs.transport.HelloDecoder;
import dev.lightcone.internal.codecs.transport.RetryEncoder;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.mesh.VirtualInternet.Datagram;
import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** How a match's salt gets around, and what it may cost. */
class PasswordTest {
    private final Party party = new Party(1);
    private final SplittableRandom random = new SplittableRandom(2);

    PasswordTest() {
        party.password = "sesame";
    }

    @Test
    void aRestartedHostAndALateJoinerLearnTheSaltFromAGuest() {
        List<Player> players = party.match(NONE);
        Player guest = players.get(1);
        party.kill(players.get(0));

        Player restarted = party.start(party.internet.machine(SYMMETRIC), party.through(guest), players.get(0).signer);
        Player late = party.start(SYMMETRIC, party.through(guest));
        party.await(1000, () -> guest.hears(restarted) && guest.hears(late));
        Player.seatTogether(party.running);

        party.await(1000, party::isMeshed);
        assertThat(party.stretches).as("one for each that joined").isEqualTo(3);
    }

    @Test
    void theSaltCrossesARelayEvenAfterTheHostHasLeft() {
        Machine server = party.internet.machine(NONE);
        party.relay(server);
        Way room = new Way.JoinRoom(server.destination(), "red");
        Player host = party.start(SYMMETRIC, new Way.HostInRoom(server.destination(), "red"));
        Player seated = party.start(SYMMETRIC, room);
        party.seatAll();
        party.kill(host);

        Player late = party.start(SYMMETRIC, room);
        party.password = "barley";
        Player wrong = party.start(SYMMETRIC, room);
        party.run(3000);

        assertThat(List.of(late, wrong)).filteredOn(seated::hears).containsExactly(late);
        assertThat(wrong.failures).singleElement().asString().contains("Wrong password");
    }

    @Test
    void aGuestWithoutASeatFollowsItsHostIntoANewMatchWithANewSalt() {
        Player first = party.start(NONE, new Way.Host());
        Player guest = party.start(CONE, party.through(first));
        party.await(1000, () -> first.hears(guest));
        party.running.remove(first);

        Player second = party.start(party.machine(first), new Way.Host(), first.signer);

        party.await(3000, () -> second.hears(guest));
        assertThat(party.stretches).isEqualTo(2);
    }

    @Test
    void falseSaltsCostAJoiningGuestLittleAndDoNotKeepItOutOnceTheyStop() {
        Player host = party.start(NONE, new Way.Host());
        Player guest = party.start(NONE, party.through(host));
        party.internet.tap = this::answerWithAFalseSalt;
        party.run(6000);
        assertThat(party.stretches).isEqualTo(3);

        party.internet.tap = datagram -> {};

        party.await(3000, () -> host.hears(guest));
    }

    @Test
    void noSaltFromAnyoneMakesASeatedPeerStretchAgain() {
        List<Player> players = party.match(NONE);
        Machine host = party.machine(players.get(0));
        Machine guest = party.machine(players.get(1));
        party.internet.block(host, guest);
        party.internet.block(guest, host);
        party.internet.tap = this::answerWithAFalseSalt;
        party.run(10_000);
        party.internet.unblockAll();

        party.await(2000, party::isMeshed);
        assertThat(party.stretches).isOne();
    }

    @Test
    void aCallersSaltIsNeverStretched() {
        Machine nobody = party.internet.machine(NONE);
        Player waiting = party.start(NONE, new Way.Join(nobody.destination()));
        Machine stranger = party.internet.machine(NONE);
        party.internet.tap = datagram -> {
            if (isHello(datagram)) {
                byte[] hello = datagram.bytes().clone();
                hello[HelloDecoder.saltEncodingOffset()] = 1;
                party.internet.inject(
                        new Datagram(stranger.address(), party.machine(waiting).address(), hello));
            }
        };
        party.run(2000);

        assertThat(party.stretches).isZero();
    }

    private void answerWithAFalseSalt(Datagram hello) {
        if (isHello(hello)) {
            long dialId = new HelloDecoder()
                    .wrap(new UnsafeBuffer(hello.bytes()), 0, HelloDecoder.BLOCK_LENGTH, Handshake.VERSION)
                    .dialId();
            byte[] retry = new byte[RetryEncoder.BLOCK_LENGTH];
            random.nextBytes(retry);
            new RetryEncoder()
                    .wrap(new UnsafeBuffer(retry), 0)
                    .dialId(dialId)
                    .head()
                    .sessionId(0)
                    .kind(DatagramKind.RETRY);
            party.internet.inject(new Datagram(hello.to(), hello.from(), retry));
        }
    }

    private static boolean isHello(Datagram datagram) {
        return datagram.bytes()[HeadDecoder.kindEncodingOffset()] == DatagramKind.HELLO.value();
    }
}
