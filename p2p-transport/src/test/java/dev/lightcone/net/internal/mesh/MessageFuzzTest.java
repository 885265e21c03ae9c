package dev.lightcone.net.internal.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.internal.codecs.transport.EnvelopeEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.crypto.Session;
import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.port.DatagramPort;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;

/** A member of a match and of its relay's room seals whatever it likes. */
class MessageFuzzTest {
    // Handshakes for each input would be too slow, so all inputs meet the same match.
    private static final Party party = new Party(1);
    private static final Machine server = party.internet.machine(Nat.NONE);
    private static final Signer signer = new Ed25519Signer(new byte[Ed25519Signer.SECRET_BYTES]);
    private static final Node cheat =
            new Node(party.internet.machine(Nat.NONE), Service.PEER, signer, Password.NONE, new SplittableRandom(2));
    private static final Dial toHost = Dial.anyone(Service.PEER, Password.NONE);
    private static final Dial toRelay = Dial.anyone(Service.RELAY, Password.NONE);
    private static final List<Caller> callers = new ArrayList<>();
    private static final Player host;
    private static final Player guest;

    static {
        party.relay(server);
        host = party.start(Nat.NONE, new Way.HostInRoom(server.destination(), "red"));
        guest = party.start(Nat.SYMMETRIC, new Way.JoinRoom(server.destination(), "red"));
        party.seatAll();
        host.transport.link(signer.key());
        guest.transport.link(signer.key());
        callers.add(new Caller(cheat.dialler(), toHost, party.machine(host).destination()));
        callers.add(new Caller(cheat.dialler(), toRelay, server.destination()));
        cheat.listen(new Deaf());
        run(500);
    }

    @FuzzTest(maxDuration = "10m")
    void noMessageCrashesAPeerOrARelayOrDisturbsTheOthers(FuzzedDataProvider data) {
        while (data.remainingBytes() > 0) {
            Remote target = (data.consumeBoolean() ? toHost : toRelay).answered();
            byte[] message =
                    data.consumeBytes(data.consumeInt(0, DatagramPort.MAX_DATAGRAM_BYTES - Session.OVERHEAD_BYTES));
            cheat.courier().message().putBytes(0, message);
            if (data.consumeBoolean()) {
                byte[] name = (data.consumeBoolean() ? guest.key() : signer.key()).bytes();
                cheat.courier().message().putBytes(EnvelopeEncoder.nameEncodingOffset(), name, 0, Long.BYTES);
            }
            cheat.courier().send(target, target.route(), message.length, Courier.Carriage.PLAIN);
            run(2);
        }
        run(30);

        assertThat(party.longestGapMs()).isLessThan(100);
        assertThat(List.of(host, guest)).allMatch(player -> player.failures.isEmpty());
    }

    private static void run(long ms) {
        for (long i = 0; i < ms; i += 2) {
            party.run(2);
            cheat.poll(party.internet.nowNs());
        }
    }

    private static final class Deaf implements Node.Listener {
        @Override
        public boolean onMessage(Remote from, Route route, MessageKind kind, DirectBuffer message, int length) {
            return true;
        }

        @Override
        public boolean areTogether(Remote one, Remote other) {
            return false;
        }

        @Override
        public boolean isForwarder(Remote remote) {
            return false;
        }

        @Override
        public void upkeep(long nowNs) {
            callers.forEach(caller -> caller.upkeep(nowNs));
        }
    }
}
