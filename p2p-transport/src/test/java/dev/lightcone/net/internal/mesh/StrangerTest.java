package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.GreetingDecoder;
import dev.lightcone.internal.codecs.transport.GreetingEncoder;
import dev.lightcone.internal.codecs.transport.HeadDecoder;
import dev.lightcone.internal.codecs.transport.HelloDecoder;
import dev.lightcone.internal.codecs.transport.RefusalDecoder;
import dev.lightcone.internal.codecs.transport.RefusalEncoder;
import dev.lightcone.internal.codecs.transport.RefusalReason;
import dev.lightcone.internal.codecs.transport.RetryDecoder;
import dev.lightcone.internal.codecs.transport.WelcomeDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.mesh.VirtualInternet.Datagram;
import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrangerTest {
    private static final int KIND_OFFSET = HeadDecoder.kindEncodingOffset();

    private final Party party = new Party(1);
    private final List<Datagram> seen = new ArrayList<>();

    StrangerTest() {
        party.internet.tap = seen::add;
    }

    @Test
    void onlyTheRightPasswordGetsInAndTheOthersAreToldWhy() {
        party.password = "s\u00e9same";
        Player host = party.start(NONE, new Way.Host());
        party.password = "barley";
        Player wrong = party.start(CONE, party.through(host));
        party.password = null;
        Player without = party.start(CONE, party.through(host));
        party.password = "se\u0301same";
        Player right = party.start(CONE, party.through(host));
        party.run(1000);

        assertThat(wrong.failures).singleElement().asString().startsWith("REFUSED: Wrong password");
        assertThat(without.failures).singleElement().asString().contains("needs a password");
        assertThat(List.of(wrong, without, right)).filteredOn(host::hears).containsExactly(right);
        assertThat(host.failures).isEmpty();
    }

    @Test
    void aGuestWithTheHostsOwnIdentityIsToldSo() {
        Player host = party.start(NONE, new Way.Host());
        Player twin = party.start(party.internet.machine(CONE), party.through(host), host.signer);
        party.run(500);

        assertThat(twin.failures).singleElement().asString().contains("same identity");
    }

    @Test
    void anotherVersionIsRefusedAndBothAreNamed() {
        Machine old = party.internet.machine(NONE);
        Player guest = party.start(NONE, new Way.Join(old.destination()));
        party.run(10);
        party.internet.inject(refusalOf(seen.get(0)));
        party.run(10);

        assertThat(guest.failures)
                .singleElement()
                .asString()
                .contains("version 9", "this one has " + GreetingEncoder.SCHEMA_VERSION);
    }

    @ParameterizedTest
    @CsvSource({"2, 224", "9, 300"})
    void aHelloOfAnotherVersionIsAnsweredWithOurs(int version, int length) {
        Player host = party.start(NONE, new Way.Host());
        UnsafeBuffer hello = new UnsafeBuffer(new byte[length]);
        new GreetingEncoder().wrap(hello, 0).version(version).dialId(42).head().kind(DatagramKind.HELLO);
        party.internet.inject(new Datagram(
                party.internet.machine(NONE).address(), party.machine(host).address(), hello.byteArray()));
        party.run(10);

        assertThat(seen).hasSize(1);
        RefusalDecoder refusal =
                new RefusalDecoder().wrap(new UnsafeBuffer(seen.get(0).bytes()), 0, RefusalDecoder.BLOCK_LENGTH, 1);
        assertThat(List.of(refusal.reason(), refusal.version(), refusal.dialId()))
                .containsExactly(RefusalReason.OTHER_VERSION, GreetingEncoder.SCHEMA_VERSION, 42L);
    }

    @Test
    void aForgedRefusalNeverEndsARunningMatch() {
        List<Player> players = party.match(CONE);
        party.internet.block(party.machine(players.get(0)), party.machine(players.get(1)));
        seen.clear();
        party.run(3000);
        List<Datagram> hellos = ofKind(DatagramKind.HELLO);
        assertThat(hellos).isNotEmpty();
        hellos.forEach(hello -> party.internet.inject(refusalOf(hello)));
        party.run(100);
        party.internet.unblockAll();

        party.await(500, party::isMeshed);
        assertThat(players).allMatch(player -> player.failures.isEmpty());
    }

    @Test
    void replayedPacketsAreCountedAndNeverDelivered() {
        List<Player> players = party.match(NONE);
        Player host = players.get(0);
        party.kill(players.get(1));
        party.run(100);
        host.startMeasuring();
        List<Datagram> recorded = sealedTo(host);

        recorded.forEach(party.internet::inject);
        party.run(10);

        assertThat(host.from(players.get(1)).ticks).isZero();
        assertThat(host.transport.rejectedPackets()).isEqualTo(recorded.size()).isGreaterThan(60);
    }

    @Test
    void aPacketWithAnyBitFlippedIsRejectedAndTheRealOneStillArrives() {
        List<Player> players = party.match(NONE);
        Player host = players.get(0);
        party.internet.block(party.machine(players.get(1)), party.machine(host));
        seen.clear();
        party.run(100);
        host.startMeasuring();
        Datagram real = sealedTo(host).get(0);

        for (int bit = 0; bit < real.bytes().length * Byte.SIZE; bit++) {
            byte[] forged = real.bytes().clone();
            forged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            party.internet.inject(new Datagram(real.from(), real.to(), forged));
        }
        party.internet.inject(real);
        party.run(2);

        assertThat(host.transport.rejectedPackets()).isEqualTo((long) real.bytes().length * Byte.SIZE);
        assertThat(host.from(players.get(1)).ticks).isEqualTo(1);
        assertThat(real.bytes().length - Player.TICK_BYTES).as("overhead").isEqualTo(26);
    }

    @Test
    void racingAPeersPacketsFromAnotherAddressDoesNotDivertItsLink() {
        List<Player> players = party.match(NONE);
        InetSocketAddress host = party.machine(players.get(0)).address();
        InetSocketAddress thief = party.internet.machine(NONE).address();
        party.internet.tap = datagram -> {
            if (datagram.to().equals(host)) {
                party.internet.inject(new Datagram(thief, host, datagram.bytes()));
            }
        };
        party.run(3000);

        assertThat(players.get(1).longestGapMs(players.get(0))).isLessThan(20);
        assertThat(party.machine(players.get(0)).streams).doesNotContain(thief);
        assertThat(party.machine(players.get(0)).authentic)
                .containsExactly(party.machine(players.get(1)).address());
    }

    @Test
    void aRecordedHandshakeFromAnotherAddressDrawsOnlySmallerAnswersAndOpensNothing() {
        Player host = party.match(NONE).get(0);
        InetSocketAddress victim = party.internet.machine(NONE).address();
        List<Datagram> hellos = ofKind(DatagramKind.HELLO);
        seen.clear();

        hellos.forEach(hello -> party.internet.inject(new Datagram(victim, hello.to(), hello.bytes())));
        party.run(1000);

        assertThat(seen)
                .filteredOn(datagram -> datagram.to().equals(victim))
                .hasSameSizeAs(hellos)
                .allMatch(answer -> answer.bytes().length == RetryDecoder.BLOCK_LENGTH);
        assertThat(WelcomeDecoder.BLOCK_LENGTH).isLessThanOrEqualTo(HelloDecoder.BLOCK_LENGTH);
        assertThat(party.machine(host).streams).doesNotContain(victim);
    }

    @Test
    void aNewcomerGetsNoStreamAndIsNotForwardedFor() {
        List<Player> players = party.match(SYMMETRIC);
        Player host = players.get(0);
        Player newcomer = party.start(NONE, party.through(host));
        party.await(500, () -> host.hears(newcomer));
        newcomer.seat(host);
        newcomer.seat(players.get(1));
        party.run(2000);

        assertThat(players.get(1).hears(newcomer)).isFalse();
        assertThat(party.machine(host).streams)
                .doesNotContain(party.machine(newcomer).address());
    }

    @Test
    void aLobbyTakesSixtyThreeGuests() {
        Player host = party.start(NONE, new Way.Host());
        List<Player> guests = IntStream.range(1, Limits.SEATS)
                .mapToObj(i -> party.start(CONE, party.through(host)))
                .toList();
        party.run(2500);

        assertThat(guests).allMatch(host::hears);
    }

    @Test
    void aCrowdOfNewcomersIsLetInSlowlyAndLeavesEveryMemberALink() {
        Player host = party.match(CONE).get(0);
        List<Player> crowd = IntStream.range(0, 40)
                .mapToObj(i -> party.start(CONE, party.through(host)))
                .toList();
        party.run(500);
        assertThat(crowd.stream().filter(host::hears).count()).isBetween(8L, 28L);
        party.run(2000);

        assertThat(crowd).filteredOn(host::hears).hasSize(Links.MAX_NEWCOMERS);
        assertThat(IntStream.range(2, Limits.SEATS)
                        .map(i ->
                                host.transport.link(new Ed25519Signer(Arrays.copyOf(new byte[] {(byte) i}, 32)).key())))
                .doesNotContain(Transport.NO_LINK)
                .doesNotHaveDuplicates();
    }

    private List<Datagram> ofKind(DatagramKind kind) {
        return seen.stream()
                .filter(datagram -> datagram.bytes()[KIND_OFFSET] == kind.value())
                .toList();
    }

    private List<Datagram> sealedTo(Player player) {
        return ofKind(DatagramKind.SEALED).stream()
                .filter(datagram -> datagram.to().equals(party.machine(player).address()))
                .toList();
    }

    private static Datagram refusalOf(Datagram hello) {
        long dialId = new GreetingDecoder()
                .wrap(new UnsafeBuffer(hello.bytes()), 0, GreetingDecoder.BLOCK_LENGTH, 1)
                .dialId();
        UnsafeBuffer refusal = new UnsafeBuffer(new byte[RefusalEncoder.BLOCK_LENGTH]);
        new RefusalEncoder()
                .wrap(refusal, 0)
                .version(9)
                .dialId(dialId)
                .reason(RefusalReason.OTHER_VERSION)
                .head()
                .kind(DatagramKind.REFUSAL);
        return new Datagram(hello.to(), hello.from(), refusal.byteArray());
    }
}
