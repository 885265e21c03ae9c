package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In virtual time, at 50 ms round trip. */
class RoutingTest {
    private static final long WELL_UNDER_A_SECOND_MS = 600;

    private final Party party = new Party(1);

    @ParameterizedTest
    @CsvSource({
        "NONE,NONE,true",
        "CONE,CONE,true",
        "NONE,SYMMETRIC,true",
        "CONE,SYMMETRIC,false",
        "SYMMETRIC,SYMMETRIC,false"
    })
    void guestsGoDirectWhereAHoleCanBePunchedAndOtherwiseThroughTheHost(Nat first, Nat second, boolean isDirect) {
        List<Player> players = party.match(first, second);
        party.run(5000);

        assertThat(players.get(1).isDirectTo(players.get(2))).isEqualTo(isDirect);
        assertThat(players.get(2).isDirectTo(players.get(1))).isEqualTo(isDirect);
        assertThat(party.longestGapMs()).isLessThan(20);
        assertThat(players).allMatch(player -> player.transport.rejectedPackets() == 0);
    }

    @Test
    void aLinkIsUpWithinTwoForwardedRoundTrips() {
        Player host = party.start(NONE, new Way.Host());
        Player first = party.start(SYMMETRIC, party.through(host));
        Player second = party.start(SYMMETRIC, party.through(host));
        party.await(200, () -> host.hears(first) && host.hears(second));

        Player.seatTogether(party.running);

        party.await(220, party::isMeshed);
    }

    @Test
    void aLargeMatchThatStartsAtOnceDoesNotSwampTheHostsUplink() {
        Player host = party.start(NONE, new Way.Host());
        party.machine(host).uplinkBytesPerSecond = 400_000;
        IntStream.range(1, 24).forEach(i -> party.start(CONE, party.through(host)));
        party.running.forEach(player -> player.tickNs = MILLISECONDS.toNanos(250));
        party.await(3000, () -> party.running.stream().skip(1).allMatch(host::hears));

        Player.seatTogether(party.running);

        party.await(2000, party::isMeshed);
    }

    @Test
    void aGuestWaitsForAHostThatStartsLater() {
        VirtualInternet.Machine machine = party.internet.machine(NONE);
        machine.isOn = false;
        Player guest = party.start(CONE, new Way.Join(machine.destination()));
        party.run(10_000);
        assertThat(guest.transport.contact()).isEqualTo(Transport.NO_LINK);

        machine.isOn = true;
        Player host = party.start(machine, new Way.Host(), new Ed25519Signer(new byte[32]));

        party.await(500, () -> host.hears(guest));
        assertThat(guest.transport.key(guest.transport.contact())).isEqualTo(host.key());
    }

    @Test
    void theMatchOutlivesTheHostOnPunchedHoles() {
        party.kill(party.match(CONE, CONE, CONE).get(0));
        party.run(5000);

        assertThat(party.longestGapMs()).isLessThan(20);
    }

    @Test
    void anotherReachablePeerTakesOverFromADeadForwarder() {
        party.kill(party.match(SYMMETRIC, SYMMETRIC, CONE, CONE, CONE, NONE).get(0));
        party.run(3000);

        assertThat(party.longestGapMs()).isLessThan(WELL_UNDER_A_SECOND_MS);
    }

    @Test
    void aForwarderThatLeavesPolitelyIsReplacedWithoutWaitingForSilence() {
        Player host = party.match(SYMMETRIC, SYMMETRIC, NONE).get(0);
        host.transport.close();
        party.run(2000);
        party.running.remove(host);

        assertThat(party.longestGapMs()).isLessThan(150);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeadDirectPathIsBypassedAndTakenAgainWhenItHeals(boolean isOneWay) {
        List<Player> players = party.match(CONE, CONE);
        Player first = players.get(1);
        Player second = players.get(2);
        party.internet.block(party.machine(first), party.machine(second));
        if (!isOneWay) {
            party.internet.block(party.machine(second), party.machine(first));
        }
        party.run(3000);
        assertThat(first.isDirectTo(second)).isFalse();

        party.internet.unblockAll();
        party.await(3000, () -> first.isDirectTo(second) && second.isDirectTo(first));

        assertThat(party.longestGapMs()).isLessThan(WELL_UNDER_A_SECOND_MS);
    }

    @Test
    void aGuestCutOffFromTheHostReachesItThroughAnotherGuest() {
        List<Player> players = party.match(CONE, CONE);
        party.internet.block(party.machine(players.get(0)), party.machine(players.get(1)));
        party.run(3000);

        assertThat(party.longestGapMs()).isLessThan(WELL_UNDER_A_SECOND_MS);
    }

    @ParameterizedTest
    @EnumSource(names = {"CONE", "SYMMETRIC"})
    void linksFollowAGuestWhoseRouterForgetsItsMappings(Nat nat) {
        List<Player> players = party.match(nat, CONE);
        party.machine(players.get(1)).rebootRouter();
        party.run(3000);

        assertThat(party.longestGapMs()).isLessThan(WELL_UNDER_A_SECOND_MS);
        assertThat(players.get(1).isDirectTo(players.get(2))).isEqualTo(nat == CONE);
    }

    @Test
    void aRestartedPeerComesBackThroughAnyMemberOnTheSameLink() {
        List<Player> players = party.match(NONE, CONE, SYMMETRIC);
        Player old = players.get(2);
        party.kill(players.get(0));
        party.kill(old);
        party.run(20_000);
        int link = players.get(3).linkTo(old);

        Player restarted = party.start(party.internet.machine(CONE), party.through(players.get(1)), old.signer);
        party.await(200, () -> players.get(1).hears(restarted));
        Player.seatTogether(party.running);

        party.await(300, party::isMeshed);
        assertThat(players.get(3).linkTo(restarted)).isEqualTo(link);
    }

    @Test
    void ofTwoProcessesWithOneIdentityTheNewerKeepsTheLink() {
        List<Player> players = party.match(CONE);
        Player host = players.get(0);
        Player older = players.get(1);
        Player newer = party.start(party.internet.machine(CONE), party.through(host), older.signer);
        party.await(500, () -> newer.hears(host));
        newer.seat(host);
        newer.startMeasuring();
        party.run(10_000);

        assertThat(newer.longestGapMs(host)).isLessThan(20);
        assertThat(older.hears(host)).isFalse();
    }

    @Test
    void aPeerThatWasPausedForAMinuteIsHeardAgainAtOnce() {
        Player sleeper = party.match(CONE, SYMMETRIC).get(2);
        party.kill(sleeper);
        party.run(60_000);
        party.machine(sleeper).isOn = true;
        party.machine(sleeper).rebootRouter();
        party.running.add(sleeper);

        party.await(WELL_UNDER_A_SECOND_MS, party::isMeshed);
    }

    @Test
    void aMemberThatIsGoneForGoodCostsLittle() {
        List<Player> players = party.match(CONE, CONE);
        players.forEach(player -> player.tickNs = DAYS.toNanos(1));
        party.kill(players.get(2));
        party.run(60_000);
        long before = party.machine(players.get(1)).sentBytes;
        party.run(60_000);

        long keepAliveToHost = 430;
        assertThat((party.machine(players.get(1)).sentBytes - before) / 60).isLessThan(keepAliveToHost + 250);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void aMixedMeshFormsAndHoldsUnderLossAndJitter(long seed) {
        Party lossy = new Party(seed);
        lossy.internet.loss = 0.1;
        lossy.internet.jitterNs = MILLISECONDS.toNanos(10);
        lossy.match(CONE, SYMMETRIC, SYMMETRIC, CONE);
        lossy.run(10_000);

        assertThat(lossy.longestGapMs()).isLessThan(250);
    }
}
