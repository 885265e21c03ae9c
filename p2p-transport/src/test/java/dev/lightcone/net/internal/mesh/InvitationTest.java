package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.NONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.InvitationText;
import dev.lightcone.net.internal.mesh.VirtualMatches.Program;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InvitationTest {
    private final VirtualMatches net = new VirtualMatches();

    @Test
    void aMatchForTheInvitedRefusesWhoeverComesByAddress() {
        Program host = net.host(Password.ofInvitingHost(net.random));
        Program stranger = net.start(CONE, host.address(), Password.NONE);
        Program guesser = net.start(CONE, host.address(), Password.ofGuest("guess", Runnable::run, net.random));

        assertThat(net.awaitEnd(stranger)).contains("REFUSED", "only those with its invitation");
        assertThat(net.awaitEnd(guesser)).contains("REFUSED", "only those with its invitation");
        net.internet.loss = 0.2;
        net.awaitPlaying(host, net.join(SYMMETRIC, host.invitation()));
    }

    @Test
    void anInvitationStandsForThePasswordAndItsGuestAdmitsThoseWhoTypeThat() {
        Program host = net.host(Password.ofHost("sesame", net.random));
        Program invited = net.join(NONE, host.invitation());
        net.awaitPlaying(host, invited);

        Program typist = net.start(CONE, invited.address(), Password.ofGuest("sesame", Runnable::run, net.random));
        net.awaitPlaying(host, invited, typist);
        assertThat(InvitationText.read(typist.invitation()).secret())
                .isEqualTo(InvitationText.read(host.invitation()).secret());
    }

    @Test
    void anotherKeyAtTheHostsAddressIsNamedAnImpostorThoughItKnowsTheSecret() {
        Password password = Password.ofInvitingHost(net.random);
        Program host = net.host(password);
        String invitation = host.invitation();
        net.kill(host);
        Program impostor = net.start(host.machine(), new Way.Host(), password.copy(), net.identity());

        assertThat(net.awaitEnd(net.join(CONE, invitation))).contains("REFUSED", "impostor");
        assertThat(impostor.match().isPlaying()).isFalse();
    }

    @Test
    void anotherKeyInTheHostsRoomIsNamedAnImpostor() {
        Destination relay = net.relay();
        Program host = net.start(CONE, new Way.HostInRoom(relay, "red"), Password.NONE);
        String invitation = host.invitation();
        net.kill(host);
        Program impostor = net.start(CONE, new Way.HostInRoom(relay, "red"), Password.NONE);

        assertThat(net.awaitEnd(net.join(CONE, invitation))).contains("REFUSED", "impostor");
        assertThat(impostor.match().isPlaying()).isFalse();
    }

    @Test
    void anInvitationToTheSameHostsEarlierMatchSaysSo() {
        Program earlier = net.host(Password.NONE);
        String invitation = earlier.invitation();
        net.kill(earlier);
        net.start(earlier.machine(), new Way.Host(), Password.NONE, earlier.signer());

        assertThat(net.awaitEnd(net.join(CONE, invitation))).contains("REFUSED", "for another match");
    }

    @Test
    void aDeadAddressAndSomebodyElsesMatchArePassedOver() {
        Program other = net.host(Password.NONE);
        Program host = net.start(
                net.internet.machine(NONE),
                new Way.Host(),
                Password.NONE,
                net.identity(),
                other.machine(),
                net.internet.machine(CONE));

        net.awaitPlaying(host, net.join(CONE, host.invitation()));
        assertThat(other.match().isPlaying()).isFalse();
    }

    @Test
    void theInvitationOfAGuestInTheLobbyLeadsToTheHost() {
        net.players = 3;
        Program host = net.host(Password.NONE);
        Program first = net.start(SYMMETRIC, host.address(), Password.NONE);
        assertThat(first.match().invitation()).isEmpty();
        net.await(() -> first.match().invitation().isPresent());

        net.awaitPlaying(host, first, net.join(CONE, first.invitation()));
    }

    @Test
    void aPlayerRejoinsByItsOwnLastInvitationAfterTheHostHasGone() {
        net.players = 3;
        Program host = net.host(Password.ofInvitingHost(net.random));
        Program stayer = net.join(NONE, host.invitation());
        Program crasher = net.join(CONE, host.invitation());
        net.awaitPlaying(host, stayer, crasher);
        net.run(2000);
        String invitation = crasher.invitation();
        int seat = crasher.match().seat();
        host.match().close();
        net.run(1000);
        net.kill(crasher);
        net.run(3000);

        Program back = net.join(CONE, invitation, crasher.signer());
        net.awaitPlaying(stayer, back);
        assertThat(back.match().seat()).isEqualTo(seat);
    }

    @Test
    void theHostsInvitationToARoomStillAdmitsAfterTheHostHasGone() {
        net.players = 3;
        Program host =
                net.start(SYMMETRIC, new Way.HostInRoom(net.relay(), "red"), Password.ofInvitingHost(net.random));
        String invitation = host.invitation();
        assertThat(InvitationText.read(invitation).addresses())
                .as("the relay alone")
                .hasSize(1);
        Program one = net.join(SYMMETRIC, invitation);
        Program other = net.join(SYMMETRIC, invitation);
        net.awaitPlaying(host, one, other);
        net.run(1000);
        net.kill(host);
        net.run(3000);

        net.awaitPlaying(one, other, net.join(SYMMETRIC, invitation));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inARematchWithoutTheFirstHostAnInvitationLeadsToTheNewOne(boolean hasRelay) {
        net.players = 3;
        net.rules = net.rules.withLength(20);
        net.options = net.options.withRematch(true);
        Way way = hasRelay ? new Way.HostInRoom(net.relay(), "red") : new Way.Host();
        Program host = net.start(NONE, way, Password.ofInvitingHost(net.random));
        Program heir = net.join(NONE, host.invitation());
        net.run(1000);
        Program other = net.join(CONE, host.invitation());
        net.await(() ->
                Stream.of(host, heir, other).noneMatch(each -> each.match().isOpen()));
        host.match().close();
        Program newHost = net.rematch(heir);
        Program guest = net.rematch(other);
        newHost.match().lobby().setReady(false);
        net.run(3000);

        Program newcomer = net.join(CONE, guest.invitation());
        net.await(() -> newcomer.match().phase() == Match.Phase.LOBBY);
        newHost.match().lobby().setReady(true);
        net.awaitPlaying(newHost, guest, newcomer);
    }
}
