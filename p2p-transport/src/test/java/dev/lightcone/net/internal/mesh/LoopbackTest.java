package dev.lightcone.net.internal.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lightcone.MatchException;
import dev.lightcone.Outcome;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.room.RoomTransport;
import dev.lightcone.net.FreePort;
import dev.lightcone.net.Network;
import dev.lightcone.net.Relay;
import dev.lightcone.net.internal.Environments;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The whole transport as a match gets it: Noise over Aeron over UDP, in real time. */
@Timeout(120)
class LoopbackTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final List<Player> players = new ArrayList<>();
    private final List<Relay> relays = new ArrayList<>();
    private final int port = FreePort.find();
    private final long startNs = System.nanoTime();

    @AfterEach
    void closeAll() {
        players.forEach(player -> player.transport.close());
        relays.forEach(Relay::close);
    }

    @Test
    void guestsJoinByAddressAndByNameAndThenTalkDirectly() {
        Player host = host(Network.defaults());
        Player first = join("127.0.0.1:" + port, Network.defaults());
        Player second = join(" localhost : " + port, Network.defaults());
        await(() -> host.hears(first) && host.hears(second));

        Player.seatTogether(players);

        await(() -> first.hears(second) && second.hears(first) && first.isDirectTo(second));
        assertThat(second.transport.contactName()).isEqualTo("localhost:" + port);
    }

    @Test
    void anIpv6GuestAndAnIpv4GuestShareAMatch() throws IOException {
        assumeTrue(
                NetworkInterface.getByInetAddress(InetAddress.getAllByName("::1")[0]) != null,
                "this machine has no IPv6");
        Player host = host(Network.defaults());
        Player six = join("[::1]:" + port, Network.defaults());
        Player four = join("127.0.0.1:" + port, Network.defaults());
        await(() -> host.hears(six) && host.hears(four));

        Player.seatTogether(players);

        await(() -> six.hears(four) && four.hears(six));
        assertThat(host.transport.route(host.linkTo(six)).orElseThrow())
                .asString()
                .contains("0:0:0:1");
    }

    @Test
    void peersMeetInARoomOfARelay() {
        Relay relay = Relay.open(port);
        relays.add(relay);
        Network inRoom = Network.defaults().withRoom("red").withPassword("sesame");
        Player guest = join("127.0.0.1:" + port, inRoom);
        Player host = add(Environments.host(inRoom.withRelay("127.0.0.1:" + port)));

        await(() -> host.hears(guest));

        assertThat(List.of(relay.rooms(), relay.peers())).containsExactly(1, 2);
        assertThat(relay.forwardedPackets()).isPositive();
        assertThat(relay.forwardedBytes()).isGreaterThan(relay.forwardedPackets());
    }

    @Test
    @DisabledOnOs(value = OS.MAC, disabledReason = "its loopback has one IPv4 address")
    void peersAndARelayThatAreBoundToAnAddressUseNoOther() {
        relays.add(Relay.open("127.0.0.2", port));
        Network inRoom = Network.defaults().withRoom("red");
        Player host = host(inRoom.withRelay("127.0.0.2:" + port).withBindAddress("127.0.0.3"));
        Player guest = join("127.0.0.2:" + port, inRoom.withPort(port).withBindAddress("127.0.0.4"));
        await(() -> host.hears(guest));

        Player.seatTogether(players);

        await(() -> host.isDirectTo(guest) && guest.isDirectTo(host));
        assertThat(host.transport.route(host.linkTo(guest)).orElseThrow())
                .asString()
                .contains("127.0.0.4");
        assertThat(guest.transport.route(guest.linkTo(host)).orElseThrow())
                .asString()
                .contains("127.0.0.3");
    }

    @Test
    void aBindAddressThatCannotWorkIsExplained() {
        assertThatThrownBy(() -> host(Network.defaults().withBindAddress("203.0.113.7")))
                .isInstanceOf(MatchException.class)
                .hasMessageContainingAll("203.0.113.7", "this machine's own");
        assertThatThrownBy(() -> join("[::1]:" + port, Network.defaults().withBindAddress("127.0.0.1")))
                .isInstanceOf(MatchException.class)
                .hasMessageContaining("has no IPv4 address");
    }

    @Test
    void aPortInUseIsNamed() {
        host(Network.defaults());

        assertThatThrownBy(() -> host(Network.defaults()))
                .isInstanceOf(MatchException.class)
                .hasMessageContainingAll("UDP port " + port, "another port");
        assertThatThrownBy(() -> Relay.open(port)).isInstanceOf(MatchException.class);
    }

    @Test
    void bulkCrossesABadLine() {
        Network bad = Network.defaults()
                .withAddedLatency(Duration.ofMillis(2))
                .withAddedJitter(Duration.ofMillis(3))
                .withAddedLoss(0.05);
        Player host = host(bad);
        Player guest = join("127.0.0.1:" + port, bad);
        await(() -> host.hears(guest));
        Player.seatTogether(players);

        BulkEnd bulk = BulkEnd.send(host, guest);

        await(() -> bulk.receivedBytes() > 3_000_000);
        assertThat(guest.from(host).ticks).isPositive();
    }

    @Test
    void junkIsCountedAndDrawsNoAnswer() throws IOException {
        Player host = host(Network.defaults());
        SplittableRandom random = new SplittableRandom(1);
        try (DatagramChannel stranger = DatagramChannel.open()) {
            for (int sent = 1; sent <= 2000; sent++) {
                byte[] junk = new byte[random.nextInt(3000)];
                random.nextBytes(junk);
                if (junk.length > 4 && random.nextBoolean()) {
                    junk[4] = (byte) random.nextInt(8);
                }
                stranger.send(ByteBuffer.wrap(junk), new InetSocketAddress(LOOPBACK, port));
                long expected = sent;
                await(() -> host.transport.rejectedPackets() == expected);
            }
            stranger.configureBlocking(false);
            assertThat(stranger.receive(ByteBuffer.allocate(100))).isNull();
        }
    }

    @Test
    void aReceiverMayCloseTheTransportWhileItHoldsAPacket() {
        Player host = host(Network.defaults());
        Player guest = join("127.0.0.1:" + port, Network.defaults());
        await(() -> host.hears(guest));
        Player.seatTogether(players);
        await(() -> host.from(guest).ticks > 20);
        List<Integer> lengths = new ArrayList<>();
        Transport.Receiver closing = new Transport.Receiver() {
            @Override
            public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
                host.transport.close();
                lengths.add(length);
            }

            @Override
            public void onFailure(Outcome.Kind kind, String message) {}
        };

        while (lengths.isEmpty()) {
            guest.poll(System.nanoTime() - startNs);
            host.transport.poll(System.nanoTime() - startNs, closing);
        }

        assertThat(lengths).containsExactly(Player.TICK_BYTES);
        Relay.open(port).close();
    }

    private Player host(Network network) {
        return add(Environments.host(network.withPort(port)));
    }

    private Player join(String address, Network network) {
        return add(Environments.join(address, network));
    }

    private Player add(Environment environment) {
        Transport transport =
                environment.transport() instanceof RoomTransport room ? room.inner() : environment.transport();
        players.add(new Player((MeshTransport) transport, environment.signer()));
        return players.get(players.size() - 1);
    }

    private void await(BooleanSupplier condition) {
        for (int polls = 0; !condition.getAsBoolean(); polls++) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(polls == 0 ? 0 : 200_000);
            relays.forEach(Relay::poll);
            players.forEach(player -> player.poll(System.nanoTime() - startNs));
        }
    }
}
