package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import dev.lightcone.net.internal.relay.RelayNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Machines that sleep, with a clock that counts the sleep, as on Windows, and with one that doesn't. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
class SleepTest {
    private static final long NAP_MS = 45_000;

    private final Party party = new Party(1);
    private final Machine server = party.internet.machine(NONE);

    @Parameter
    boolean isCounted;

    @Test
    void aGuestWhoseNetworkGoesBeforeItAndComesBackAfterItIsSoonHeard() {
        Machine laptop = party.machine(party.match(CONE, SYMMETRIC).get(2));
        laptop.isOn = false;
        party.run(500);
        party.sleep(NAP_MS, isCounted, List.of(laptop));
        party.run(500);
        wake(laptop);

        party.await(800, party::isMeshed);
    }

    @Test
    void aHostThatForwardsForItsGuestsDoesSoAgain() {
        nap(party.machine(party.match(SYMMETRIC, SYMMETRIC).get(0)));

        party.await(800, party::isMeshed);
    }

    @Test
    void aMatchInWhichEveryoneSleptGoesOn() {
        nap(party.match(CONE, SYMMETRIC).stream().map(party::machine).toArray(Machine[]::new));

        party.await(1200, party::isMeshed);
    }

    @Test
    void aHandshakeThatEitherEndSleepsThroughAtAnyStepIsMadeGood() {
        Player host = party.start(NONE, new Way.Host());
        for (int stepMs = 10; stepMs < 140; stepMs += 26) {
            for (boolean isHost : new boolean[] {true, false}) {
                Player guest = party.start(CONE, party.through(host));
                party.run(stepMs);
                nap(party.machine(isHost ? host : guest));

                party.await(2000, () -> host.hears(guest));
                assertThat(guest.failures).isEmpty();
                party.kill(guest);
            }
        }
    }

    @Test
    void aPeerThatTheRelayHasForgottenEntersItsRoomAgain() {
        RelayNode relay = party.relay(server);
        Player host = host();
        party.start(SYMMETRIC, new Way.JoinRoom(server.destination(), "red"));
        party.seatAll();
        nap(party.machine(host));
        assertThat(relay.rooms().peers()).isOne();

        party.await(2000, party::isMeshed);
        assertThat(host.failures).isEmpty();
    }

    @Test
    void aRelayDoesNotTakeItsOwnSleepForItsPeersSilence() {
        RelayNode relay = party.relay(server);
        host();
        party.start(SYMMETRIC, new Way.JoinRoom(server.destination(), "red"));
        party.seatAll();
        nap(server);
        party.run(10);
        assertThat(relay.rooms().peers()).isEqualTo(2);

        party.await(1500, party::isMeshed);
    }

    @Test
    void aHostThatSleepsWhileItWaitsForARoomGetsItWhenItWakes() {
        party.relay(server);
        Player first = host();
        party.run(500);
        party.kill(first);
        Player second = host();
        party.run(400);
        nap(party.machine(second));
        Player guest = party.start(CONE, new Way.JoinRoom(server.destination(), "red"));

        party.await(3000, () -> second.hears(guest));
        assertThat(second.failures).isEmpty();
    }

    private Player host() {
        return party.start(SYMMETRIC, new Way.HostInRoom(server.destination(), "red"));
    }

    private void nap(Machine... machines) {
        party.sleep(NAP_MS, isCounted, List.of(machines));
        List.of(machines).forEach(SleepTest::wake);
        party.run(2);
    }

    private static void wake(Machine machine) {
        machine.isOn = true;
        machine.rebootRouter();
    }
}
