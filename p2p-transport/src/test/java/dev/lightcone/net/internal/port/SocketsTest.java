package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchException;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Real sockets in virtual time, on a machine whose addresses are some of loopback's. */
@DisabledOnOs(value = OS.MAC, disabledReason = "its loopback has one IPv4 address")
@Timeout(120)
class SocketsTest {
    private static final InetAddress FIRST = loopback(1);
    private static final InetAddress SECOND = loopback(2);
    private static final InetAddress THIRD = loopback(3);

    private final List<InetAddress> addresses = new ArrayList<>(List.of(FIRST, SECOND));
    private final ByteBuffer buffer = ByteBuffer.allocate(16);
    private final DatagramSocket caller = new DatagramSocket(0, FIRST);
    private final InetSocketAddress callerAddress = new InetSocketAddress(FIRST, caller.getLocalPort());
    private int listings;
    private long nowNs;
    private final Sockets sockets = Sockets.bind(new InetSocketAddress(0), () -> {
        listings++;
        return addresses;
    });

    SocketsTest() throws IOException {
        caller.setSoTimeout(60_000);
    }

    @AfterEach
    void closeAll() {
        sockets.close();
        caller.close();
    }

    @Test
    void aStrangerIsAnsweredFromTheAddressThatItDialled() throws IOException {
        for (InetAddress dialled : List.of(SECOND, FIRST, SECOND)) {
            dial(dialled);
            assertThat(source()).isEqualTo(dialled);
        }
    }

    @Test
    void anAddressThatAppearsLaterAnswersFromItsSecondDatagramOn() throws IOException {
        addresses.add(THIRD);
        dial(THIRD);
        dial(THIRD);

        assertThat(source()).isEqualTo(THIRD);
    }

    @Test
    void anAddressThatHasGoneIsNoLongerSentFrom() throws IOException {
        dial(SECOND);
        sockets.pin(callerAddress);
        addresses.remove(SECOND);
        try (DatagramSocket other = new DatagramSocket(0, FIRST)) {
            dial(other, THIRD);
        }
        pass(10);

        assertThat(List.of(source(), source())).containsOnly(FIRST);
    }

    @Test
    void datagramsToAnotherAddressDoNotMoveALinkThatIsInUse() throws IOException {
        dial(SECOND);
        sockets.pin(callerAddress);
        dial(FIRST);
        assertThat(source()).isEqualTo(SECOND);

        sockets.pin(callerAddress);
        assertThat(source()).isEqualTo(SECOND);
    }

    @Test
    void aSilentPeerIsTriedFromBothTheOldAddressAndTheSystemsUntilItChooses() throws IOException {
        dial(SECOND);
        sockets.pin(callerAddress);
        pass(500);
        assertThat(List.of(source(), source())).containsExactlyInAnyOrder(FIRST, SECOND);

        dial(FIRST);
        sockets.pin(callerAddress);
        assertThat(List.of(source(), source())).containsOnly(FIRST);
    }

    @Test
    void addressesAreListedOnlyForAnUnknownOneAndEverMoreRarely() throws IOException {
        for (int i = 0; i < 100; i++) {
            dial(SECOND);
            pass(100);
        }
        assertThat(listings).isOne();

        for (long endNs = nowNs + MILLISECONDS.toNanos(10_000); nowNs < endNs; pass(100)) {
            dial(THIRD);
        }
        assertThat(listings).isBetween(2, 6);
    }

    @Test
    void aSecondPeerCannotHaveThePort() {
        for (InetSocketAddress address :
                List.of(new InetSocketAddress(sockets.port()), new InetSocketAddress(SECOND, sockets.port()))) {
            assertThatThrownBy(() -> Sockets.bind(address, List::of))
                    .isInstanceOf(MatchException.class)
                    .hasMessageContaining("another port");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noOtherProgramCanShareThePort() {
        for (InetAddress address : List.of(SECOND, THIRD)) {
            assertThatThrownBy(() -> UdpSocket.bindShared(new InetSocketAddress(address, sockets.port())))
                    .isInstanceOf(BindException.class);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void neighboursWithSocketsOfTheirOwnTakeTurnsWithoutANewAddressAndLeaveThePortClosed() throws IOException {
        try (DatagramSocket other = new DatagramSocket(0, FIRST)) {
            sockets.dedicate(dial(caller, SECOND));
            sockets.dedicate(dial(other, SECOND));
            InetSocketAddress first = dial(caller, SECOND);

            assertThat(dial(other, SECOND).getPort()).isEqualTo(other.getLocalPort());
            assertThat(dial(caller, SECOND)).isSameAs(first);
            assertThat(source()).isEqualTo(SECOND);
            noOtherProgramCanShareThePort();
        }
    }

    @Test
    void aNeighbourIsHeardAfterItsOwnSocketHasBeenGivenUp() throws IOException {
        sockets.dedicate(dial(caller, SECOND));
        InetSocketAddress first = dial(caller, SECOND);
        pass(3000);
        assertThat(sockets.receive(buffer)).isNull();

        assertThat(dial(caller, SECOND)).isEqualTo(first);
        assertThat(source()).isEqualTo(SECOND);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void newsOfALostDatagramHidesNoneThatWaits() throws IOException {
        sockets.dedicate(dial(caller, SECOND));
        caller.send(new DatagramPacket(new byte[1], 1, SECOND, sockets.port()));
        caller.close();
        sockets.send(ByteBuffer.allocate(1), callerAddress);
        pass(10);

        assertThat(sockets.receive(buffer)).isEqualTo(callerAddress);
    }

    private void dial(InetAddress address) throws IOException {
        dial(caller, address);
    }

    private InetSocketAddress dial(DatagramSocket from, InetAddress address) throws IOException {
        pass(10);
        from.send(new DatagramPacket(new byte[1], 1, address, sockets.port()));
        InetSocketAddress sender;
        while ((sender = sockets.receive(buffer)) == null) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            pass(1);
        }
        return sender;
    }

    /** Sends the caller a datagram, and returns where it came from. */
    private InetAddress source() throws IOException {
        sockets.send(ByteBuffer.allocate(1), callerAddress);
        DatagramPacket packet = new DatagramPacket(new byte[1], 1);
        caller.receive(packet);
        assertThat(packet.getPort()).isEqualTo(sockets.port());
        return packet.getAddress();
    }

    private void pass(long ms) {
        nowNs += MILLISECONDS.toNanos(ms);
        sockets.advanceTo(nowNs);
    }

    private static InetAddress loopback(int number) {
        try {
            return InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) number});
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }
}
